"""Finds a character's fields in a sheet, however its maker spelled and nested them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engines.core.errors import RulesError
from engines.core.numbers import NumberError, read_whole

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

Sheet = Mapping[str, Any]
Values = Mapping[str, Sequence[Any]]
"""A sheet's values by the `letters` of their names. There are several where names differ only in spelling."""

# Each field's names, the best first. A maximum comes before "hp", which beside it is what is left after a fight.
_NAMES: Mapping[str, Sequence[str]] = {
    "name": ("name", "character name"),
    "class": ("class", "class name", "character class"),
    "level": ("level", "lvl", "character level"),
    **{score: (score, score[:3], f"{score} score") for score in SCORES},
    "hit_points": ("hit points", "max hit points", "hit points max", "hit point maximum", "max hp", "hp max", "hp"),
    "style": ("style",),
}
_WRAPPERS = ("build", "character", "data")
_SECTIONS = ("abilities", "ability scores", "scores", "stats", "attributes")
# Where a field is an object, such as {"current": 30, "max": 44}, the part that is wanted.
_PARTS = ("max", "maximum", "score", "total", "value", "name")


def letters(text: str) -> str:
    """`text` without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def fields_of(raw: Sheet) -> dict[str, object]:
    """The fields that a `Character` has, under its own names for them. Raises RulesError if one is given twice."""
    sheet, values_of_sheet = _unwrapped(raw)
    places = [values_of_sheet, *map(_by_letters, _objects(values_of_sheet, _SECTIONS))]
    fields: dict[str, object] = {}
    for field, names in _NAMES.items():
        # A section, such as a list of special abilities, may have a name and a level that are not the character's.
        searched = places if field in (*SCORES, "hit_points") else places[:1]
        found = (place[letters(name)] for place in searched for name in names if letters(name) in place)
        values = [sheet[field]] if field in sheet else next(found, [])
        if any(value != values[0] for value in values):
            raise RulesError(f"{field}: it is given twice, with different values")
        if values:
            fields[field] = _wanted_part(values[0])
    hit_points = fields.get("hit_points")
    if isinstance(hit_points, str):
        # Such as "30/44".
        fields["hit_points"] = hit_points.rpartition("/")[2]
    elif hit_points is None:
        fields["hit_points"] = _pathbuilder_hit_points(sheet, fields)
    return fields


def _unwrapped(raw: Sheet) -> tuple[Sheet, Values]:
    """The character, which an export may hold one level down, as Pathbuilder's does under "build"."""
    class_names = {letters(name) for name in _NAMES["class"]}
    outer = _by_letters(raw)
    if class_names.isdisjoint(outer):
        for sheet in _objects(outer, _WRAPPERS):
            inner = _by_letters(sheet)
            if not class_names.isdisjoint(inner):
                return sheet, inner
    return raw, outer


def _by_letters(sheet: Sheet) -> Values:
    values: dict[str, list[Any]] = {}
    for key, value in sheet.items():
        values.setdefault(letters(key), []).append(value)
    return values


def _objects(values: Values, names: Sequence[str]) -> Iterator[Sheet]:
    return (value for name in names for value in values.get(letters(name), ()) if isinstance(value, dict))


def _wanted_part(value: object) -> object:
    if not isinstance(value, dict):
        return value
    parts = _by_letters(value)
    return next((parts[part][0] for part in _PARTS if part in parts), value)


def _pathbuilder_hit_points(sheet: Sheet, fields: Mapping[str, object]) -> int | None:
    """Pathbuilder exports no total, but the parts from which Pathfinder's second edition works it out."""
    attributes = sheet.get("attributes")
    if not isinstance(attributes, dict) or "classhp" not in attributes:
        return None
    parts = [attributes.get(key, 0) for key in ("ancestryhp", "bonushp", "classhp", "bonushpPerLevel")]
    try:
        numbers = [read_whole(str(part)) for part in (*parts, fields.get("level"), fields.get("constitution"))]
    except NumberError:
        return None
    ancestry, bonus, for_class, bonus_a_level, level, constitution = numbers
    return max(1, ancestry + bonus + level * (for_class + bonus_a_level + (constitution - 10) // 2))
