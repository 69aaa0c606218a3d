"""The fight lab: many bouts on the real engine, with `expert` in both corners.

Bout number n of a seed is always the same bout, so a run can be cut into chunks whose tallies are added up.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import add
from random import Random

from msgspec import Struct

from engines.core.chance import Chance, Drawn
from engines.core.estimates import Z_95, Estimate, wilson
from engines.core.match import Act
from engines.core.record import Record, Step
from engines.core.view import PUBLIC
from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.bots import expert
from engines.ring_doctors.view import BoutView

REASONS = ("ko", "tko", "decision", "draw")


class Tally(Struct, frozen=True):
    """Counts over some bouts under the same options. The properties give them as shares."""

    bouts: int
    won: tuple[int, ...]
    """By corner."""
    ended: tuple[int, ...]
    """In the order of `REASONS`."""
    stopped: tuple[int, ...]
    """By round, from round 1."""
    knockdowns: int
    knockdowns_squared: int
    """Summed over the bouts, for the spread."""
    rounds_begun: int

    @classmethod
    def empty(cls, options: BoutOptions) -> Tally:
        return cls(0, (0, 0), (0,) * len(REASONS), (0,) * options.rounds, 0, 0, 0)

    def __add__(self, other: Tally) -> Tally:
        if len(self.stopped) != len(other.stopped):
            raise ValueError("These tallies are of bouts of different lengths.")
        return Tally(
            self.bouts + other.bouts,
            tuple(map(add, self.won, other.won)),
            tuple(map(add, self.ended, other.ended)),
            tuple(map(add, self.stopped, other.stopped)),
            self.knockdowns + other.knockdowns,
            self.knockdowns_squared + other.knockdowns_squared,
            self.rounds_begun + other.rounds_begun,
        )

    @property
    def wins(self) -> list[Estimate]:
        return [wilson(count, self.bouts) for count in self.won]

    @property
    def draws(self) -> Estimate:
        return self.reasons["draw"]

    @property
    def reasons(self) -> dict[str, Estimate]:
        return {reason: wilson(count, self.bouts) for reason, count in zip(REASONS, self.ended, strict=True)}

    @property
    def stopped_in_round(self) -> list[Estimate]:
        """Shares of all bouts, so they add up to the share of KOs and TKOs."""
        return [wilson(count, self.bouts) for count in self.stopped]

    @property
    def stopped_early(self) -> Estimate:
        """Within three rounds."""
        return wilson(sum(self.stopped[:3]), self.bouts)

    @property
    def went_the_distance(self) -> Estimate:
        return wilson(self.bouts - sum(self.stopped), self.bouts)

    @property
    def rounds_per_bout(self) -> float:
        return self.rounds_begun / max(1, self.bouts)

    @property
    def knockdowns_per_bout(self) -> Estimate:
        """The mean, with a normal interval. Under two bouts there is no spread to measure, and it has no width."""
        mean = self.knockdowns / max(1, self.bouts)
        if self.bouts < 2:
            return Estimate(mean, mean, mean)
        variance = (self.bouts * self.knockdowns_squared - self.knockdowns**2) / (self.bouts * (self.bouts - 1))
        reach = Z_95 * sqrt(variance / self.bouts)
        return Estimate(mean, max(0.0, mean - reach), mean + reach)


class _Dice(Chance):
    """Cheaper than live chance, which must also be unguessable."""

    def __init__(self, mind: Random) -> None:
        super().__init__()
        self._random = mind.random

    def _choose(self, values: Sequence[Drawn]) -> int:
        return int(self._random() * len(values))

    def take(self) -> tuple[Drawn, ...]:
        """What has been rolled since the last call."""
        rolled, self.drawn = tuple(self.drawn), []
        return rolled


def run_bouts(options: BoutOptions, seed: str, numbers: Iterable[int]) -> Tally:
    """Fights the bouts of `seed` that have these numbers, such as `range(200, 300)`."""
    return sum((_tally(_fight(options, seed, number)[0]) for number in numbers), Tally.empty(options))


def sample_bout(options: BoutOptions, seed: str, number: int = 0) -> Record:
    """The record of the very bout that `run_bouts` counts under that number."""
    return _fight(options, seed, number)[1]


def _fight(options: BoutOptions, seed: str, number: int) -> tuple[BoutView, Record]:
    mind = Random(f"{seed}/bout {number}")
    dice = _Dice(mind)
    state = GAME.set_up(options, 2, dice)
    first_bell, steps = dice.take(), []
    while (view := GAME.view(state, PUBLIC)).to_move is not None:
        action = expert(view, mind)
        state = GAME.act(state, view.to_move, action, dice)
        steps.append(Step(Act(view.to_move, action), dice.take()))
    return view, Record(GAME, options, ("Odd corner", "Even corner"), first_bell, tuple(steps))


def _tally(view: BoutView) -> Tally:
    assert view.outcome is not None
    winners, reason, knockdowns = view.outcome.winners, view.outcome.reason, sum(view.knockdowns)
    stopped_in = view.round if reason in ("ko", "tko") else None
    return Tally(
        bouts=1,
        won=(int(0 in winners), int(1 in winners)),
        ended=tuple(int(reason == known) for known in REASONS),
        stopped=tuple(int(stopped_in == number) for number in range(1, view.rules.rounds + 1)),
        knockdowns=knockdowns,
        knockdowns_squared=knockdowns**2,
        rounds_begun=view.round,
    )
