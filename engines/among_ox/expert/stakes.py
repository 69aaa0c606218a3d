"""What a point, a sabotage and a failed task are each worth to a seat, found by sampling how the match may end."""

from collections.abc import Sequence
from math import comb, sqrt
from random import Random

from msgspec import Struct

from engines.among_ox.ending import TOKENS_OF_LIFE
from engines.among_ox.expert.suspicion import Mood, failure_chance, laze_chance, remembered_tasks
from engines.among_ox.view import SeatView

_POINTS_SPREAD = 2.2
"""The standard deviation of what one token adds to its owner's points."""
_SABOTAGE_SPREAD = 0.5
_SLOPE = 0.3
"""The chance of a top place that one standard deviation buys in an open race."""
_TRUST = 6
"""After this many tasks, the share that failed says as much of the rest as the guess at the lazing does."""


class Stakes(Struct, frozen=True):
    """What one more of each adds to this seat's chance of a top place. `point` and `sabotage` are by who gets it."""

    point: tuple[float, ...]
    sabotage: tuple[float, ...]
    failure: float
    """Of a task, for its part in a failed majority."""


class _Race:
    """One of the two rankings, over sampled endings."""

    def __init__(self, view: SeatView, spread: float) -> None:
        self._seat, self._spread = view.seat, spread
        self._rivals = [seat for seat in range(len(view.order)) if seat != view.seat]
        self._threats = [0] * len(view.order)
        self.wins = 0

    def run(self, totals: Sequence[float], mind: Random) -> None:
        ends = [mind.gauss(total, self._spread) for total in totals]
        leaders = sorted(self._rivals, key=ends.__getitem__, reverse=True)
        self.wins += ends[self._seat] > ends[leaders[TOKENS_OF_LIFE - 1]]
        # The rival to beat is the one in the last winning place, and those on either side may yet be.
        for rival in (*leaders[: TOKENS_OF_LIFE + 1], leaders[TOKENS_OF_LIFE - 1]):
            self._threats[rival] += 1

    def worth(self, chance_it_decides: float) -> tuple[float, ...]:
        mine, threats = chance_it_decides * _SLOPE / self._spread, sum(self._threats)
        return tuple(mine if seat == self._seat else -mine * each / threats for seat, each in enumerate(self._threats))


def stakes(view: SeatView, moods: Sequence[Mood], mind: Random) -> Stakes:
    seats, left = len(view.order), view.rules.tasks - view.tasks_completed
    difficulty = sum(territory.difficulty for territory in view.territories) / len(view.territories)
    unsettled = sqrt(1 + left * difficulty / seats)
    by_points, by_sabotage = _Race(view, _POINTS_SPREAD * unsettled), _Race(view, _SABOTAGE_SPREAD * unsettled)
    tasks = remembered_tasks(view)
    majority = pivotal = 0.0
    for mood in moods:
        points, sabotaged, failed = [0.0] * seats, [0.0] * seats, 0
        for task, tokens, chance in zip(view.completed, tasks, mood.failures, strict=True):
            if mind.random() < chance:
                failed += 1
                for token in tokens:
                    sabotaged[token.seat] += 1 - laze_chance(token, mood.lazing)
            else:
                for token, worth in zip(tokens, task.face_points, strict=True):
                    points[token.seat] += worth
        by_points.run(points, mind)
        by_sabotage.run(sabotaged, mind)

        rate = (_TRUST * failure_chance((), mood.lazing, round(difficulty)) + failed) / (_TRUST + len(tasks))
        needed = view.rules.tasks // 2 + 1 - failed
        majority += sum(_binomial(left, more, rate) for more in range(needed, left + 1)) / len(moods)
        pivotal += _binomial(left - 1, needed - 1, rate) / len(moods)
    preference = (by_sabotage.wins - by_points.wins) / len(moods)
    return Stakes(by_points.worth(1 - majority), by_sabotage.worth(majority), pivotal * preference)


def _binomial(tries: int, hits: int, chance: float) -> float:
    return comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits) if 0 <= hits <= tries else 0.0
