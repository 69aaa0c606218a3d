"""Draws a season's portraits from the shapes in static/art/portraits.svg, and makes the stylesheets that show them."""

import re
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup
from msgspec.structs import asdict

from app.paths import STATIC
from app.seasons.drawings import Drawing
from app.seasons.gallery import Portrait
from engines.core.pictures import UNDER

_SKINS = {
    "porcelain": "#fbe3d3", "fair": "#f3c9a8", "beige": "#e5b58a", "olive": "#cfa571", "tan": "#c98f5e",
    "bronze": "#ad7346", "brown": "#8f5b39", "deep": "#70462f", "sky": "#7fb8ff", "mint": "#7fdca4",
    "lilac": "#c6a4f7", "coral": "#ff8f94", "lime": "#d3e85f", "silver": "#d5d9e2", "aqua": "#5fdde3",
}  # fmt: skip
_HAIR = {
    "black": "#342a33", "ginger": "#dd6420", "blue": "#2f5fd0", "blond": "#f2c94c", "pink": "#e8499d",
    "brown": "#6b4226", "grey": "#9c99a3", "white": "#f4f1f6", "red": "#c22a3c", "green": "#2c8a57",
    "purple": "#7646bd",
}  # fmt: skip
_COLOURS = {
    "rose": "#f7b3cb", "teal": "#1fa3a0", "gold": "#f0b429", "violet": "#9169dd", "leaf": "#8cc653",
    "orange": "#f58a4b", "navy": "#41609f", "cream": "#f8ecd2", "garnet": "#cf3a58", "ice": "#b5e0f7",
    "slate": "#6f6b7d", "pine": "#37805a",
}  # fmt: skip
PAINTS = {"skin": _SKINS, "hair_colour": _HAIR, "top": _COLOURS, "backdrop": _COLOURS}
"""For each part that is a colour, the colour of each choice."""
OUTLINE = 'viewBox="2 0 96 96" stroke="#241a1f" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
"""The attributes of a portrait's `svg` element."""


class Layer(NamedTuple):
    shape: str
    """The id of a shape, with a part's name in braces for its choice. One that has no shape draws nothing."""
    paint: str = "skin"
    """The part whose colour fills it."""


class CssImages(NamedTuple):
    """A portrait, as values for `background-image`."""

    small: Markup
    large: Markup | None
    """A sharper upload, to lay over that where it is shown large."""


LAYERS = (
    Layer("backdrop", "backdrop"),
    Layer("top", "top"),
    Layer("behind-{hair}", "hair_colour"),
    Layer("head"),
    Layer("beard-{beard}", "hair_colour"),
    Layer("expression-{expression}"),
    Layer("hair-{hair}", "hair_colour"),
    Layer("extra-{extra}"),
    Layer("glasses-{glasses}"),
)
"""From back to front. static/js/portrait-picker.js is given these, and draws by them too."""


@lru_cache(1024)
def svg(drawing: Drawing) -> str:
    """Returns a whole SVG file."""
    choices, layers = asdict(drawing), []
    for layer in LAYERS:
        if shape := _shapes().get(layer.shape.format_map(choices)):
            layers.append(f'<g fill="{PAINTS[layer.paint][choices[layer.paint]]}">{shape}</g>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" {OUTLINE}>{"".join(layers)}</svg>'


def css_images(portrait: Portrait) -> CssImages:
    """An upload covers the drawing, which shows if that cannot be loaded."""
    drawn = _data_url(portrait.drawing)
    if portrait.picture is None:
        return CssImages(Markup(drawn), None)
    address = UNDER + portrait.picture
    return CssImages(Markup(f'url("{address}?small=1"), {drawn}'), Markup(f'url("{address}")'))


@lru_cache(1024)
def _data_url(drawing: Drawing) -> str:
    escaped = quote(svg(drawing).replace('"', "'"), safe=" '<>=/:")
    return f'url("data:image/svg+xml,{escaped}")'


@cache
def _shapes() -> dict[str, str]:
    """By id. The file has one to a line."""
    return dict(
        re.findall(r'^<g id="([\w-]+)">(.*)</g>$', (STATIC / "art/portraits.svg").read_text("utf-8"), re.MULTILINE)
    )
