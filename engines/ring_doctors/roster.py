"""The ready-made fighters: a card file each in `fighters/`, listed with their styles in `roster.json`."""

from collections.abc import Mapping
from importlib.resources import files
from types import MappingProxyType

from msgspec import Struct

from engines.core.reading import read_json
from engines.ring_doctors.cards import Card, read_card


class RosterFighter(Struct, frozen=True):
    key: str
    style: str
    card: Card


_DATA = files("engines.ring_doctors")
_LIST = read_json((_DATA / "roster.json").read_bytes())

NUMBERS_NOTE: str = _LIST["numbers"]
"""To be shown wherever the roster is."""
ROSTER: Mapping[str, RosterFighter] = MappingProxyType(
    {
        key: RosterFighter(key, style, read_card((_DATA / "fighters" / f"{key}.json").read_bytes()))
        for key, style in _LIST["styles"].items()
    }
)
