"""Keeps a picture to shapes and text, so that it loads nothing and runs nothing."""

import re
from math import isfinite
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring
from xml.parsers.expat import ErrorString

from modassist import limits

_NAMESPACE = "http://www.w3.org/2000/svg"
ELEMENTS = (
    *("svg", "g", "defs", "use", "symbol", "marker", "title", "desc", "text", "tspan", "textPath"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "clipPath", "mask"),
    *("linearGradient", "radialGradient", "stop", "pattern"),
)
MOST_ASPECT = 5
"""How many times as tall as wide a picture may be, or as wide as tall."""

# A backslash could spell "url" in a way that browsers read, and this would not.
_ELSEWHERE = re.compile(r"""url\((?!\s*['"]?#)|image-set|\\""", re.IGNORECASE)


class UnsafeError(Exception):
    """What is wrong with a template's SVG, and how to mend it."""


def self_contained(drawn: str, description: str) -> str:
    """The SVG written afresh from what was checked, with its size and its description."""
    root = _parsed(drawn.strip())
    _check(root, 0)
    if root.tag != "svg":
        raise UnsafeError("a picture must begin with <svg>.")
    width, height = _size(root)
    root.attrib |= {"xmlns": _NAMESPACE, "width": f"{width:g}", "height": f"{height:g}"}
    root.set("role", "img")
    described = Element("desc")
    described.text = description
    root.insert(0, described)
    return re.sub(r">\s*\n\s*<", ">\n<", tostring(root, encoding="unicode")) + "\n"


def _parsed(drawn: str) -> Element:
    if "<!DOCTYPE" in drawn:
        raise UnsafeError("a picture cannot have a <!DOCTYPE>. Take that line out.")
    try:
        return fromstring(drawn)
    except ParseError as error:
        line, column = error.position
        near = drawn.split("\n")[line - 1][max(column - 30, 0) : column + 30].strip()
        raise UnsafeError(
            f'what it draws is not valid SVG: {ErrorString(error.code)}, near "{near}".'
        ) from None


def _check(element: Element, depth: int) -> None:
    """Also drops the namespaces, so that each name means what it was checked as."""
    element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
    if element.tag not in ELEMENTS:
        raise UnsafeError(
            f"a picture cannot have <{element.tag}>. It can have {', '.join(ELEMENTS)}."
        )
    if depth > limits.NESTING:
        raise UnsafeError(f"its elements are nested more than {limits.NESTING} deep.")
    element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    for name, value in element.attrib.items():
        if name.lower().startswith("on"):
            raise UnsafeError(f'a picture cannot run a script. Take out "{name}".')
        if _ELSEWHERE.search(value) or (name == "href" and not value.startswith("#")):
            raise UnsafeError(
                f'{name}="{value[:60]}" points outside the picture. Only "#id" may be referred to.'
            )
    for child in element:
        _check(child, depth + 1)


def _size(root: Element) -> tuple[float, float]:
    try:
        _, _, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        raise UnsafeError('its <svg> needs a size, such as viewBox="0 0 400 500".') from None
    shorter, longer = sorted((width, height))
    if not (isfinite(width + height) and 0 < longer <= shorter * MOST_ASPECT):
        raise UnsafeError(
            f"its viewBox is {width:g} by {height:g}. Neither side may be more than"
            f" {MOST_ASPECT} times the other."
        )
    return width, height
