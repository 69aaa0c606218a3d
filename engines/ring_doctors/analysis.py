"""A bout against best play: what each choice gave away, and what the dice did. Scores are the Odd corner's."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engines.core.view import StoryLine
from engines.ring_doctors.corner import SEGMENTS, Blow, Corner, after_blow, rested
from engines.ring_doctors.history import Attacked, Bell, Rotated
from engines.ring_doctors.solver.terms import Move, Position
from engines.ring_doctors.view import BoutView

MISTAKE = 0.01
TURNING_POINTS = 3
_SCORES: dict[tuple[int, ...], float] = {(0,): 1.0, (1,): 0.0, (): 0.5}


class BestPlay(Struct, frozen=True):
    score: float
    moves: tuple[tuple[Move, float], ...]
    """The mover's own score after each, the best first."""


class Step(Struct, frozen=True):
    """A choice, and whatever the dice then did until the next one."""

    round: int
    seat: int
    event: int
    """The place in the history of this turn's latest event."""
    move: Move
    best: Move
    gave_away: float
    """Of the chooser's own score."""
    dice: float
    after: float


class Total(NamedTuple):
    seat: int
    name: str
    gave_away: float


class Analysis(Struct, frozen=True):
    start: float
    """Before the first bell's die."""
    steps: tuple[Step, ...]
    end: float
    """The result, or of a bout that was given up or cut short, the score at that moment."""

    @property
    def dice(self) -> float:
        """All that the choices do not explain, which includes the die of each bell."""
        return self.end - self.start - sum(step.gave_away * (1 if step.seat else -1) for step in self.steps)

    @property
    def mistakes(self) -> list[Step]:
        return [step for step in self.steps if step.gave_away >= MISTAKE]

    @property
    def turning_points(self) -> list[Step]:
        """The attacks whose dice mattered most, in the bout's order."""
        attacks = [step for step in self.steps if step.move == "attack" and abs(step.dice) >= MISTAKE]
        return sorted(sorted(attacks, key=lambda step: -abs(step.dice))[:TURNING_POINTS], key=lambda step: step.event)

    def totals(self, events: Sequence[StoryLine]) -> list[Total]:
        """For each who made a choice, since a seat can change hands."""
        steps: dict[tuple[int, str], list[Step]] = {}
        for step in sorted(self.steps, key=lambda step: step.seat):
            steps.setdefault((step.seat, events[step.event].names[step.seat]), []).append(step)
        return [Total(*who, sum(step.gave_away for step in own)) for who, own in steps.items()]


def best_play(view: BoutView) -> BestPlay | None:
    """None once the bout is over, or if its cards are too large."""
    if view.to_move is None or not (position := Position.of(view, view.to_move)).matchup.is_quick:
        return None
    return _best_play(position)


def analyse(view: BoutView) -> Analysis | None:
    """None if its cards are too large."""
    *choices, (last, _, _) = _choices(view)
    if not last.matchup.is_quick:
        return None
    # Not at the top, or every server would load NumPy.
    from engines.ring_doctors.solver.values import score

    was_fought_out = view.outcome is not None and view.outcome.reason not in ("resigned", "abandoned")
    plays = [_best_play(position) for position, _, _ in choices]
    end = _SCORES[view.outcome.winners] if view.outcome and was_fought_out else _best_play(last).score
    steps = []
    for (position, move, event), (play, following) in zip(choices, pairwise([*plays, BestPlay(end, ())]), strict=True):
        (best, most), chosen = play.moves[0], dict(play.moves)[move]
        dice = following.score - (1 - chosen if position.mover else chosen)
        steps.append(
            Step(position.round, position.mover, event, move, best, max(0, most - chosen), dice, following.score)
        )
    return Analysis(score(last.matchup), tuple(steps), end)


def _best_play(position: Position) -> BestPlay:
    from engines.ring_doctors.solver.moves import best_move, move_scores

    scores, best = move_scores(position), best_move(position)
    moves = sorted(scores.items(), key=lambda each: (each[0] != best, -each[1]))
    return BestPlay(1 - scores[best] if position.mover else scores[best], tuple(moves))


def _choices(view: BoutView) -> Iterator[tuple[Position, Move, int]]:
    """Each position with the move made in it, and last of all the one that the bout stands in.

    The history has no event for holding a stance: it shows in the next event being of another segment.
    """
    odd, even = (Corner(corner.fighter, corner.fighter.heart) for corner in view.corners)
    at = Position((odd, even), view.rules, 0, 1, 0, has_attacked=False, has_rotated=False)
    for place, event in enumerate([*view.history, view]):
        if isinstance(event, Bell):
            odd, even = map(rested, at.corners)
            at = Position((odd, even), at.rules, event.round, 1, event.first, has_attacked=False, has_rotated=False)
        elif isinstance(event, Rotated | Attacked | BoutView) and event.segment != at.segment:
            if not at.has_rotated and at.segment < SEGMENTS:
                yield at, "hold", place - 1 - (event is view and view.ending is not None)
            at = replace(at, segment=event.segment, mover=1 - at.mover, has_attacked=False, has_rotated=False)
        own, other = at.corners[at.mover], at.corners[1 - at.mover]
        if isinstance(event, Rotated):
            yield at, event.stance, place
            own, at = replace(own, stance=event.stance), replace(at, has_rotated=True)
        elif isinstance(event, Attacked):
            yield at, "attack", place
            own, other = after_blow(own, other, Blow(event.hits, event.damage, event.knockdown))
            at = replace(at, has_attacked=True)
        at = replace(at, corners=(other, own) if at.mover else (own, other))
    yield at, "hold", len(view.history)
