"""The numbers on a card, and the stances that change them."""

from typing import Final, Literal

from msgspec import Struct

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
