"""What Heart would make the Odd corner's card even with the other.

The search takes it that more Heart is better. An ability that waits for half Heart can bend that a little.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.workshop.questions import RANGES, Solved, varied

EVEN_WITHIN = 0.03
"""One Heart is worth about five points between Dubois and Parker, so a narrower band would often hold none."""
_HEARTS = RANGES["heart"]
_FIRST_STRIDE = 4


class Trial(NamedTuple):
    heart: int
    score: float

    @property
    def gap(self) -> float:
        """Rounded, so that a card against itself is exactly even."""
        return round(abs(self.score - 0.5), 9)


@dataclass(frozen=True)
class EvenHeart:
    bout: BoutOptions
    most_solves = None

    def next_bout(self, solved: Sequence[Solved]) -> BoutOptions | None:
        heart = _next_heart(self.trials(solved)) if solved else self.bout.fighters[0].heart
        return None if heart is None else varied(self.bout, "heart", heart)

    def trials(self, solved: Sequence[Solved]) -> list[Trial]:
        """From the least Heart to the most."""
        return sorted(Trial(bout.fighters[0].heart, odds.score) for bout, odds in solved)

    def nearest(self, solved: Sequence[Solved]) -> Trial:
        present = self.bout.fighters[0].heart
        return min(self.trials(solved), key=lambda trial: (trial.gap, abs(trial.heart - present)))

    def verdict(self, solved: Sequence[Solved]) -> Literal["even", "too-weak", "too-strong", "between"]:
        """Of a finished search. With `between`, one more Heart takes the card from behind to ahead."""
        if self.nearest(solved).gap <= EVEN_WITHIN:
            return "even"
        ahead = [odds.score > 0.5 for _, odds in solved]
        return "too-strong" if all(ahead) else "between" if any(ahead) else "too-weak"


def _next_heart(trials: Sequence[Trial]) -> int | None:
    """Strides that double until one passes even, and then closes in on it."""
    if any(trial.gap == 0 for trial in trials):
        return None
    behind = max((trial for trial in trials if trial.score < 0.5), default=None)
    ahead = min((trial for trial in trials if trial.score > 0.5), default=None)
    if behind and ahead:
        return _between(behind, ahead)
    stride = _FIRST_STRIDE << (len(trials) - 1)
    last = trials[-1 if behind else 0].heart
    heart = min(_HEARTS[-1], last + stride) if behind else max(_HEARTS[0], last - stride)
    return None if heart == last else heart


def _between(behind: Trial, ahead: Trial) -> int | None:
    width = ahead.heart - behind.heart
    if width <= 1:
        return None
    # Kept off the ends, where a curve that flattens would be crept along one Heart at a time.
    margin = max(1, width // 4)
    guess = round(width * behind.gap / (behind.gap + ahead.gap))
    return behind.heart + max(margin, min(width - margin, guess))
