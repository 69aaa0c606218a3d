"""What the solver is asked, and what it answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from engines.ring_doctors.abilities import Abilities
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.corner import Corner, Fighter, Rules
from engines.ring_doctors.stats import Stance

if TYPE_CHECKING:
    from engines.ring_doctors.rules import State
    from engines.ring_doctors.view import BoutView

MOST_LIVE_HEARTS = 2500
"""The two cards' Hearts, multiplied. Past this, solving them for a room would keep other rooms waiting."""
Move = Literal["attack", "hold"] | Stance
"""A stance stands for rotating to it."""


class Matchup(Struct, frozen=True, cache_hash=True):
    """All that the odds of a bout depend on."""

    fighters: tuple[Fighter, Fighter]
    rules: Rules

    @classmethod
    def of(cls, options: BoutOptions, abilities: Abilities) -> Matchup:
        odd, even = (card.fighter_under(abilities) for card in options.fighters)
        return cls((odd, even), options.rules)

    @property
    def is_quick(self) -> bool:
        return self.fighters[0].heart * self.fighters[1].heart <= MOST_LIVE_HEARTS


class Position(Struct, frozen=True, cache_hash=True):
    """A moment of a bout that is still going."""

    corners: tuple[Corner, Corner]
    rules: Rules
    round: int
    segment: int
    mover: int
    has_attacked: bool
    has_rotated: bool

    @classmethod
    def of(cls, bout: BoutView | State, mover: int) -> Position:
        return cls(bout.corners, bout.rules, bout.round, bout.segment, mover, bout.has_attacked, bout.has_rotated)

    @property
    def matchup(self) -> Matchup:
        return Matchup((self.corners[0].fighter, self.corners[1].fighter), self.rules)


class ExactOdds(Struct, frozen=True):
    """The chances of a bout in which both corners play best."""

    wins: tuple[float, float]
    reasons: dict[str, float]
    """`ko`, `tko`, `decision` and `draw`."""
    stopped_in_round: tuple[float, ...]
    knockdowns_per_bout: float
    rounds_per_bout: float

    @property
    def score(self) -> float:
        """The Odd corner's, with a draw as one half."""
        return self.wins[0] + self.reasons["draw"] / 2

    @property
    def went_the_distance(self) -> float:
        return self.reasons["decision"] + self.reasons["draw"]

    def stopped_by(self, round: int) -> float:
        return sum(self.stopped_in_round[:round])
