"""The picker, in which a player draws their portrait."""

from typing import NamedTuple

from msgspec.structs import asdict

from app.seasons.drawings import CHOICES
from app.seasons.gallery import Portrait
from app.web.portraits import PAINTS

_TABS = {
    "Skin": {"skin": "Skin"},
    "Hair": {"hair_colour": "Colour", "hair": "Hair or headwear"},
    "Face": {"expression": "Expression", "beard": "Beard"},
    "Extras": {"glasses": "Glasses", "extra": "One more thing"},
    "Colours": {"backdrop": "Backdrop", "top": "Top"},
}
"""The parts on each tab, with their headings."""


class Choice(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    paint: str | None
    """Set if it is a colour."""


class Part(NamedTuple):
    name: str
    heading: str
    choices: list[Choice]


def tabs(portrait: Portrait) -> dict[str, list[Part]]:
    """Returns the parts by the title of their tab."""
    chosen = asdict(portrait.drawing)
    return {
        title: [Part(name, heading, _choices(name, chosen[name])) for name, heading in headings.items()]
        for title, headings in _TABS.items()
    }


def _choices(part: str, chosen: str) -> list[Choice]:
    paints = PAINTS.get(part, {})
    return [
        Choice(value, value.replace("-", " ").capitalize(), value == chosen, paints.get(value))
        for value in CHOICES[part]
    ]
