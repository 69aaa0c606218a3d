"""A match measured against best play, from its public history alone. Chances are shares of 1.

Each turn's swing in seat 0's win chance has three parts: what seat 1's bid gave away, less what seat 0's did, and luck.
"""

from collections.abc import Sequence

from msgspec import Struct

from engines.core.view import Outcome, StoryLine
from engines.oxing_ring import strategy
from engines.oxing_ring.history import Reveal
from engines.oxing_ring.matrix import Mix
from engines.oxing_ring.ring import Standing, legal_forces, shove
from engines.oxing_ring.view import PublicView

MISTAKE = 0.01
"""A bid that gives away this much is a mistake."""
TURNING_SWING = 0.05
MOST_TURNING_POINTS = 3
# Less than this is the rounding of the stored values.
_NOISE = 1e-6


class Choice(Struct, frozen=True):
    """One seat's bid in one turn. Chances here are that seat's own."""

    bid: int
    timed_out: bool
    """The clock bid 0. It is judged like any other 0."""
    best_mix: Mix
    gave_away: float
    """The chance that the bid lost, on average, against the opponent's best mix. No bid of the best mix loses any."""
    luck: float
    """The part of the swing that neither bid's cost explains: how the two bids happened to meet."""

    @property
    def is_mistake(self) -> bool:
        return self.gave_away >= MISTAKE


class TurnAnalysis(Struct, frozen=True):
    """`before` and `after` are seat 0's win chance, and `standing` is where the turn began."""

    reveal: Reveal
    standing: Standing
    before: float
    after: float
    choices: tuple[Choice, Choice]

    @property
    def swing(self) -> float:
        return self.after - self.before


class Totals(Struct, frozen=True):
    """One seat's sums over all turns."""

    gave_away: float
    luck: float
    mistakes: int
    timeouts: int


class Resignation(Struct, frozen=True):
    """`gave_up` is the chance that the seat still had. It is in no turn and no total."""

    seat: int
    gave_up: float


class Analysis(Struct, frozen=True):
    chances: tuple[float, ...]
    """Seat 0's win chance at the start and after each turn, so `chances[n]` follows turn n."""
    win_chance: float
    """Seat 0's now: 1 or 0 if there is a winner, even by resignation, and otherwise the last of `chances`."""
    turns: tuple[TurnAnalysis, ...]
    totals: tuple[Totals, Totals]
    turning_points: tuple[TurnAnalysis, ...]
    """The turns with the largest swings, in order of play. A quiet match has none."""
    resignation: Resignation | None
    outcome: Outcome | None

    def totals_by_player(self, events: Sequence[StoryLine]) -> list[tuple[int, str, Totals]]:
        """Each seat and name that bid, with their own sums. `events` are the story's lines for the history."""
        turns: dict[tuple[int, str], list[TurnAnalysis]] = {}
        for seat in (0, 1):
            for turn, line in zip(self.turns, events, strict=False):
                turns.setdefault((seat, line.names[seat]), []).append(turn)
        return [(seat, name, _totals(theirs, seat)) for (seat, name), theirs in turns.items()]


def analyse(view: PublicView) -> Analysis:
    """The analysis of a match, finished or not. A pending bid plays no part."""
    standing = Standing()
    chances = [strategy.win_chance(standing)]
    turns = []
    for reveal in view.history:
        if isinstance(reveal, Reveal):
            result = shove(standing, reveal.bids)
            chances.append(strategy.chance_after(result))
            turns.append(_judge(reveal, standing, chances[-2], chances[-1]))
            standing = result.standing

    win_chance, resignation = chances[-1], None
    if view.outcome and view.outcome.winners:
        win_chance = float(0 in view.outcome.winners)
        if view.outcome.reason == "resigned":
            resignation = Resignation(1 - view.outcome.winners[0], abs(win_chance - chances[-1]))
    totals = (_totals(turns, 0), _totals(turns, 1))
    return Analysis(tuple(chances), win_chance, tuple(turns), totals, _turning_points(turns), resignation, view.outcome)


def best_mix(view: PublicView, seat: int) -> Mix | None:
    """The chance with which `seat` should bid each force this turn, or None once the match has ended."""
    return None if view.outcome else strategy.mix(view.standing, seat)


def _judge(reveal: Reveal, standing: Standing, before: float, after: float) -> TurnAnalysis:
    mixes = (strategy.mix(standing, 0), strategy.mix(standing, 1))
    costs = [_cost(standing, seat, reveal.bids[seat], mixes[1 - seat]) for seat in (0, 1)]
    luck = after - before + costs[0] - costs[1]
    first, second = (
        Choice(reveal.bids[seat], reveal.timed_out[seat], mixes[seat], costs[seat], -luck if seat else luck)
        for seat in (0, 1)
    )
    return TurnAnalysis(reveal, standing, before, after, (first, second))


def _cost(standing: Standing, seat: int, bid: int, against: Mix) -> float:
    """How much worse `bid` does than the best bid against the opponent's mix."""

    def worth(force: int) -> float:
        chance = sum(
            share * strategy.chance_after(shove(standing, (other, force) if seat else (force, other)))
            for other, share in enumerate(against)
            if share
        )
        return 1 - chance if seat else chance

    worths = [worth(force) for force in legal_forces(standing.stamina[seat])]
    cost = max(worths) - worths[bid]
    return cost if cost > _NOISE else 0.0


def _totals(turns: list[TurnAnalysis], seat: int) -> Totals:
    choices = [turn.choices[seat] for turn in turns]
    return Totals(
        gave_away=sum((choice.gave_away for choice in choices), 0.0),
        luck=sum((choice.luck for choice in choices), 0.0),
        mistakes=sum(choice.is_mistake for choice in choices),
        timeouts=sum(choice.timed_out for choice in choices),
    )


def _turning_points(turns: list[TurnAnalysis]) -> tuple[TurnAnalysis, ...]:
    largest = sorted(turns, key=lambda turn: -abs(turn.swing))[:MOST_TURNING_POINTS]
    return tuple(turn for turn in turns if turn in largest and abs(turn.swing) >= TURNING_SWING)
