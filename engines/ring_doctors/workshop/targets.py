"""What a designer wants of a bout, and how far some odds are from it."""

from dataclasses import dataclass
from typing import Literal

from engines.ring_doctors.solver.terms import ExactOdds

Measure = Literal["early", "distance", "wins", "knockdowns", "length"]
SHARES: tuple[Measure, ...] = ("early", "distance", "wins")


@dataclass(frozen=True)
class Target:
    """An end that is None is open. Two equal ends mean about that much: within one `unit` of it."""

    measure: Measure
    low: float | None
    high: float | None
    by_round: int = 3
    """What counts as `early`."""

    @property
    def is_share(self) -> bool:
        return self.measure in SHARES

    @property
    def unit(self) -> float:
        """A miss of one point in a share counts as much as a tenth of a knockdown, or of a round."""
        return 0.01 if self.is_share else 0.1

    def figure(self, odds: ExactOdds) -> float:
        match self.measure:
            case "early":
                return odds.stopped_by(self.by_round)
            case "distance":
                return odds.went_the_distance
            case "wins":
                return odds.wins[0]
            case "knockdowns":
                return odds.knockdowns_per_bout
            case "length":
                return odds.rounds_per_bout

    def off_by(self, figure: float) -> float:
        """0 if it is met, and otherwise how far the figure is over, or as a negative number, under."""
        under = 0 if self.low is None else min(0, figure - self.low)
        over = 0 if self.high is None else max(0, figure - self.high)
        return 0 if abs(under + over) <= self._slack else under + over

    def miss(self, figure: float) -> float:
        """In units."""
        return max(0, abs(self.off_by(figure)) - self._slack) / self.unit

    @property
    def _slack(self) -> float:
        return self.unit if self.low == self.high else 1e-9
