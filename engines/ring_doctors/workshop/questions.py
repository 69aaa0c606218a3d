"""What every question has in common. One keeps no state: it is shown what has been solved, and names the next bout."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.solver.terms import ExactOdds, Matchup

MOST_WORK = 600_000
"""For a sweep or a search of the rules, as `work_of` counts it. Dubois against Parker is 7,200."""
RANGES = {
    "hand_speed": range(1, 16),
    "power": range(1, 6),
    "dodge": range(11),
    "chin": range(11),
    "heart": range(1, 100),
    "rounds": range(1, 13),
    "knockdown_hits": range(2, 11),
    "ko_heart": range(19),
}
TKO_RULES = ("two-each", "one-each")
STATS = ("hand_speed", "power", "dodge", "chin", "heart")
RULES = ("rounds", "knockdown_hits", "ko_heart", "tko")

Value = int | str


class Solved(NamedTuple):
    bout: BoutOptions
    odds: ExactOdds


class Question(Protocol):
    @property
    def bout(self) -> BoutOptions:
        """The cards and rules that it starts from."""

    @property
    def most_solves(self) -> int | None:
        """None if that cannot be told beforehand."""

    def next_bout(self, solved: Sequence[Solved]) -> BoutOptions | None:
        """None once it is answered."""


@dataclass(frozen=True)
class Listed:
    """A question whose bouts are known from the start."""

    bout: BoutOptions
    bouts: tuple[BoutOptions, ...]

    @property
    def most_solves(self) -> int:
        return len(self.bouts)

    def next_bout(self, solved: Sequence[Solved]) -> BoutOptions | None:
        return self.bouts[len(solved)] if len(solved) < len(self.bouts) else None


def solve(matchup: Matchup) -> ExactOdds:
    """For a worker. A server can name this function without loading NumPy."""
    from engines.ring_doctors.solver.chances import exact_odds

    return exact_odds(matchup)


def work_of(bout: BoutOptions) -> int:
    """What the time of a solve grows with."""
    return bout.fighters[0].heart * bout.fighters[1].heart * bout.rounds


def value_of(bout: BoutOptions, name: str) -> Value:
    """A rule, or a stat of the Odd corner's card."""
    value: Value = getattr(bout if name in RULES else bout.fighters[0], name)
    return value


def varied(bout: BoutOptions, name: str, value: Value) -> BoutOptions:
    """`bout` with another legal value of a rule, or of a stat of the Odd corner's card."""
    if name in RULES:
        return bout.model_copy(update={name: value})
    odd, even = bout.fighters
    return bout.model_copy(update={"fighters": (odd.model_copy(update={name: value}), even)})
