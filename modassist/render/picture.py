"""The public table as a picture: a template draws the SVG, and resvg turns it into a PNG."""

import re
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from modassist.errors import ModassistError, TemplateError
from modassist.render.document import without_controls
from modassist.render.picture_layout import HELPERS
from modassist.render.picture_safety import UnsafeError, self_contained
from modassist.render.renderer import Renderer

TEMPLATE, ALT_TEMPLATE = "table.svg.j2", "alt.j2"
PNG_WIDTH = 1000
PNG_BYTES = 60_000
_COLOURS = 32

# Windows and macOS have the first. It is as wide as the next two, which layouts are measured for.
FONTS = (
    *("Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans", "Roboto"),
    *("Open Sans", "Ubuntu", "Cantarell", "FreeSans", "Nimbus Sans"),
)

# While a template runs, XML's special characters in the context are control characters, which no
# text can hold. So a name keeps its length and can be cut anywhere, yet is never markup.
_STAND_INS = "\x80\x81\x82\x83\x84"
_VEIL = str.maketrans("<>&\"'", _STAND_INS)
_UNVEIL = dict(zip(map(ord, _STAND_INS), ("&lt;", "&gt;", "&amp;", "&#34;", "&#39;"), strict=True))
# Two that XML forbids, and those that would turn round the text after a name.
_UNDRAWABLE = re.compile("[\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


class Picture(NamedTuple):
    svg: str
    alt: str

    def png(self, width: int = PNG_WIDTH) -> bytes:
        try:
            return _small(_rasterise(self.svg, _installed_font(), width))
        except ValueError as error:
            raise TemplateError(f"{TEMPLATE}: the picture cannot be drawn: {error}.") from None


class Painter(Renderer):
    def paint(self, context: Mapping[str, Any]) -> Picture:
        """Raises TemplateError if a template is broken, or draws more than a picture may."""
        alt = " ".join(_UNDRAWABLE.sub("", self.render(ALT_TEMPLATE, context, "text")).split())
        values = {**_veiled(context), **HELPERS, "fonts": ", ".join([*FONTS, "sans-serif"])}
        drawn = without_controls(self._run(TEMPLATE, values).translate(_UNVEIL))
        try:
            return Picture(self_contained(_UNDRAWABLE.sub("", drawn), alt), alt)
        except UnsafeError as error:
            raise TemplateError(f"{self._finder()(TEMPLATE)}: {error}") from None


def _veiled(value: Any) -> Any:
    if isinstance(value, str):
        return without_controls(value).translate(_VEIL)
    if isinstance(value, list | tuple):
        return [_veiled(each) for each in value]
    if isinstance(value, Mapping):
        return {_veiled(key): _veiled(each) for key, each in value.items()}
    return value


def _rasterise(svg: str, font: str, width: int) -> bytes:
    """`font` stands in for any that is missing, in which resvg would draw nothing."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(
        svg_string=svg, width=width, font_family=font, serif_family=font, sans_serif_family=font
    )


def _small(png: bytes) -> bytes:
    """With few colours and, if that is not enough, fewer pixels."""
    from PIL import Image

    with Image.open(BytesIO(png)) as drawn:
        image = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn.convert("RGBA"))
    while True:
        few = image.convert("RGB").quantize(
            _COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
        )
        few.save(smaller := BytesIO(), "PNG", optimize=True)
        if smaller.tell() <= PNG_BYTES:
            return smaller.getvalue()
        image = image.resize((image.width * 4 // 5 + 1, image.height * 4 // 5 + 1))


@cache
def _installed_font() -> str:
    """The first of FONTS that leaves a mark."""
    probe = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{}</svg>'
    blank = _rasterise(probe.format(""), FONTS[0], 20)
    for font in FONTS:
        if _rasterise(probe.format('<text y="16">A</text>'), font, 20) != blank:
            return font
    raise ModassistError(
        "This computer has no font to draw the picture's text in. Install Liberation Sans (the"
        " package fonts-liberation on Debian and Ubuntu), or DejaVu Sans."
    )
