"""One stat or one rule, over a range of its values."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.workshop.questions import (
    MOST_WORK,
    RANGES,
    TKO_RULES,
    Listed,
    Value,
    value_of,
    varied,
    work_of,
)

MOST_VALUES = 20
_HEART_EITHER_WAY = 10


@dataclass(frozen=True)
class Sweep(Listed):
    name: str

    @property
    def values(self) -> list[Value]:
        return [value_of(bout, self.name) for bout in self.bouts]

    @property
    def present(self) -> Value:
        return value_of(self.bout, self.name)


def sweep(bout: BoutOptions, name: str, low: int | None = None, high: int | None = None) -> Sweep:
    """An end that is not given is the last legal value, or for Heart, one near the card's own."""
    values = TKO_RULES if name == "tko" else _spread(bout, name, *_ends(bout, name, low, high))
    return Sweep(bout, tuple(varied(bout, name, value) for value in values), name)


def _ends(bout: BoutOptions, name: str, low: int | None, high: int | None) -> tuple[int, int]:
    first, last = RANGES[name][0], RANGES[name][-1]
    if name == "heart":
        near = [bout.fighters[0].heart, *(end for end in (low, high) if end is not None)]
        first, last = max(first, min(near) - _HEART_EITHER_WAY), min(last, max(near) + _HEART_EITHER_WAY)
    return first if low is None else low, last if high is None else high


def _spread(bout: BoutOptions, name: str, low: int, high: int) -> Sequence[Value]:
    """Every value if the limits allow, and otherwise every second or third, with both ends and the present one."""
    always = {low, high} | ({int(value_of(bout, name))} & set(range(low, high + 1)))
    for step in range(1, high - low + 1):
        values = sorted(always.union(range(low, high, step)))
        if len(values) <= MOST_VALUES and sum(work_of(varied(bout, name, each)) for each in values) <= MOST_WORK:
            return values
    return sorted(always)
