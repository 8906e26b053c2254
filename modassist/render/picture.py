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
_COLOURS = 40
"""With 32, the pale chips of the Cash 'n Guns picture all turn grey."""

# Layouts are measured for Arial, which Windows and macOS have. The next two are equally wide.
FONTS = (
    *("Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans", "Roboto"),
    *("Open Sans", "Ubuntu", "Cantarell", "FreeSans", "Nimbus Sans"),
)

# While a template runs, each of XML's special characters is replaced by one control character,
# and it is escaped afterwards. So a template can cut a name anywhere without making markup of it.
_STAND_INS = "\x80\x81\x82\x83\x84"
_AS_STAND_INS = str.maketrans("<>&\"'", _STAND_INS)
_AS_ENTITIES = dict(
    zip(map(ord, _STAND_INS), ("&lt;", "&gt;", "&amp;", "&#34;", "&#39;"), strict=True)
)
# Two characters that XML forbids, and those that would reverse the text after a name.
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
        values = {**_with_stand_ins(context), **HELPERS, "fonts": ", ".join([*FONTS, "sans-serif"])}
        drawn = without_controls(self._run(TEMPLATE, values).translate(_AS_ENTITIES))
        try:
            return Picture(self_contained(_UNDRAWABLE.sub("", drawn), alt), alt)
        except UnsafeError as error:
            raise TemplateError(f"{self._finder()(TEMPLATE)}: {error}") from None


def _with_stand_ins(value: Any) -> Any:
    if isinstance(value, str):
        return without_controls(value).translate(_AS_STAND_INS)
    if isinstance(value, list | tuple):
        return [_with_stand_ins(each) for each in value]
    if isinstance(value, Mapping):
        return {_with_stand_ins(key): _with_stand_ins(each) for key, each in value.items()}
    return value


def _rasterise(svg: str, font: str, width: int) -> bytes:
    """`font` stands in for any that is missing, in which resvg would draw nothing."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(
        svg_string=svg,
        width=width,
        background="white",
        font_family=font,
        serif_family=font,
        sans_serif_family=font,
    )


def _small(png: bytes) -> bytes:
    """With few colours and, if that is not enough, fewer pixels."""
    from PIL import Image

    with Image.open(BytesIO(png), formats=["PNG"]) as drawn:
        image = drawn.convert("RGB")
    while True:
        few = image.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        for level in (6, 9):  # the second saves a tenth of the bytes, and takes five times as long
            few.save(smaller := BytesIO(), "PNG", compress_level=level)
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
