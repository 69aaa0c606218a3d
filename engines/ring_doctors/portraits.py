"""The parts that a fighter's portrait is drawn from. They have no effect on a bout."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, Literal, get_args

from pydantic import model_serializer

from engines.core.reading import Input, read_json

Skin = Literal["pale", "light", "tan", "bronze", "brown", "dark"]
Face = Literal["calm", "stern", "fierce", "grinning", "sly", "bright", "weary"]
Hair = Literal["bald", "crop", "flat-top", "curls", "quiff", "mohawk", "braids", "bun", "long", "receding"]
HairColour = Literal["black", "brown", "ginger", "blond", "grey", "pink"]
Beard = Literal["none", "stubble", "moustache", "goatee", "full"]
Mark = Literal["none", "scar", "plaster", "black-eye", "freckles", "headband"]
Robe = Literal["red", "orange", "gold", "green", "teal", "blue", "purple", "black", "white"]


class Portrait(Input):
    """The parts that a card has chosen. Those that it leaves out come from its name."""

    skin: Skin | None = None
    face: Face | None = None
    hair: Hair | None = None
    hair_colour: HairColour | None = None
    beard: Beard | None = None
    mark: Mark | None = None
    robe: Robe | None = None

    @model_serializer
    def chosen(self) -> dict[str, str]:
        return {part: choice for part, choice in self if choice}


def _choices(optional_literal: Any) -> tuple[str, ...]:
    return get_args(get_args(optional_literal)[0])


PARTS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {part: _choices(field.annotation) for part, field in Portrait.model_fields.items()}
)
"""The choices for each part."""

# Kept out of the roster's cards, which must stay equal to their copies in stored lobbies, bouts and files.
_ROSTER = {
    name: Portrait.model_validate(parts).chosen()
    for name, parts in read_json((files("engines.ring_doctors") / "portraits.json").read_bytes()).items()
}


@lru_cache(maxsize=1024)
def portrait_for(name: str) -> Mapping[str, str]:
    """Every part of the portrait that goes with a name. Adding to a part's choices would change what names get."""
    if name in _ROSTER:
        return MappingProxyType(_ROSTER[name])
    rolls = hashlib.sha256(name.encode()).digest()
    # About half of all faces have no beard, and half no mark.
    pools = {part: (*choices, *["none"] * 3) if "none" in choices else choices for part, choices in PARTS.items()}
    return MappingProxyType(
        {part: pool[roll % len(pool)] for (part, pool), roll in zip(pools.items(), rolls, strict=False)}
    )
