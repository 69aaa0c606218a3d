"""The numbers on a card, and the stances that change them."""

from typing import Annotated, Final, Literal

from msgspec import Struct
from pydantic import BeforeValidator, Field, model_serializer

from engines.core.reading import Input

Pair = tuple[int, int]
"""A number for each seat."""

Stance = Literal["defensive", "upright", "offensive"]
STANCES: Final[tuple[Stance, ...]] = ("defensive", "upright", "offensive")
QUARTER_TURNS: Final[dict[Stance, tuple[Stance, ...]]] = {
    "defensive": ("upright",),
    "upright": ("defensive", "offensive"),
    "offensive": ("upright",),
}
MOST_POWER = 5
STAT_NAMES: Final = {"hand_speed": "Hand Speed", "power": "Power", "dodge": "Dodge", "chin": "Chin"}


class Stats(Struct, frozen=True, cache_hash=True):
    """Every stat but Heart, or a change to them."""

    hand_speed: int = 0
    power: int = 0
    dodge: int = 0
    chin: int = 0

    def plus(self, change: "Stats") -> "Stats":
        """As the stats count: none below 0, and Power never above 5."""
        return Stats(
            max(0, self.hand_speed + change.hand_speed),
            max(0, min(MOST_POWER, self.power + change.power)),
            max(0, self.dodge + change.dodge),
            max(0, self.chin + change.chin),
        )


def _no_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


# Files and forms may spell 8 as "8" or 8.0, but the same leniency would read true as 1.
NUMBER = BeforeValidator(_no_truth_value)
_Change = Annotated[int, Field(ge=-3, le=3), NUMBER]


class StatChange(Input):
    """What a stance or an ability adds to each stat."""

    hand_speed: _Change = 0
    power: _Change = 0
    dodge: _Change = 0
    chin: _Change = 0

    @model_serializer
    def changes(self) -> dict[str, int]:
        """Only the stats that change, which is how a card spells it."""
        return {stat: change for stat, change in self if change}
