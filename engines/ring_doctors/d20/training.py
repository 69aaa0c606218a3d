"""What a class puts on a card, before a character's scores count."""

from collections.abc import Iterator

from msgspec import Struct

from engines.core.text import listed
from engines.ring_doctors.designs import Design
from engines.ring_doctors.stats import STAT_NAMES, Stats

_NO_CHANGE = Stats()


class Training(Struct, frozen=True):
    """Or what one level adds to that. A new ability replaces the last."""

    upright: Stats = _NO_CHANGE
    heart: int = 0
    offensive: Stats = _NO_CHANGE
    defensive: Stats = _NO_CHANGE
    ability: Design | None = None

    def plus(self, more: "Training") -> "Training":
        return Training(
            _sum(self.upright, more.upright),
            self.heart + more.heart,
            _sum(self.offensive, more.offensive),
            _sum(self.defensive, more.defensive),
            more.ability or self.ability,
        )

    def sentences(self, *, added: bool) -> Iterator[str]:
        """In words, as a whole or as `added` by a level."""
        sign = "+" if added else ""
        gains = [*_changes(self.upright, sign), *[f"{self.heart:{sign}} Heart"] * bool(self.heart)]
        if gains:
            yield f"{listed(gains)}."
        for stance, change in (("offensive", self.offensive), ("defensive", self.defensive)):
            if words := listed(_changes(change, "+")):
                yield f"Your {stance} stance improves by {words}." if added else f"{stance.title()}: {words}."
        if self.ability:
            yield self.ability.sentence


def _sum(one: Stats, other: Stats) -> Stats:
    """Not `Stats.plus`, since a stance's change may be below 0."""
    return Stats(*(getattr(one, stat) + getattr(other, stat) for stat in STAT_NAMES))


def _changes(stats: Stats, sign: str) -> list[str]:
    return [f"{amount:{sign}} {name}" for stat, name in STAT_NAMES.items() if (amount := getattr(stats, stat))]
