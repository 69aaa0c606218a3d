"""The last task, the ranking and its prizes."""

import pytest

from engines.among_ox import GAME
from engines.among_ox.ending import rank
from engines.core.match import Abandon
from tests.engines.among_ox.polus import Polus

HUGS, SEIZES, FAILS = "HUG0 HUG0 HUG0", "SEIZE0 SEIZE0 SEIZE0", "HUG0 HUG0 HUG0>HUG"


def ranked(failed, points, sabotaged, order=(0, 1, 2, 3), **options):
    return rank(GAME.read_options(options, 4), order, failed, points, sabotaged, (6, 6, 6, 6))


@pytest.mark.parametrize(("options", "tasks"), [({}, 17), ({"tasks": 3}, 3), ({"tasks": 49}, 49)])
def test_the_match_ends_with_its_last_task_failed_ones_included(options, tasks):
    polus = Polus(3, **options).play(*[FAILS] * (tasks - 1))
    assert polus.match.outcome is None
    assert (polus.play(FAILS).match.outcome.tasks_failed, polus.public.to_move) == (tasks, None)


@pytest.mark.parametrize(("completion", "left"), [("each-token", ["HUG"]), ("end-of-turn", ["HUG", "SEIZE", "SEIZE"])])
def test_nothing_counts_after_the_last_task(completion, left):
    polus = Polus(2, 2, 3, tasks=3, completion=completion)
    polus.play("HUG2 HUG2 HUG2", "HUG2 HUG2 HUG2", "HUG0 HUG1 HUG5", "HUG0 SEIZE1 SEIZE1")
    assert (polus.match.outcome.points, polus.faces(1)) == ((3, 3, 2, 2), left)


def test_points_decide_unless_most_tasks_failed():
    eight, nine = (ranked(failed, (9, 5, 7, 1), (0, 4, 2, 8)) for failed in (8, 9))
    assert (eight.reason, eight.ranking, eight.winners) == ("points", (0, 2, 1, 3), (0, 2))
    assert (nine.reason, nine.ranking, nine.winners) == ("sabotage", (3, 1, 2, 0), (3, 1))
    assert eight.tie_breaks == nine.tie_breaks == (None,) * 4


@pytest.mark.parametrize(
    ("failed", "points", "sabotaged", "other"),
    [(0, (5, 5, 5, 1), (2, 1, 1, 9), "sabotage"), (9, (2, 1, 1, 9), (5, 5, 5, 1), "points")],
)
def test_a_tie_goes_to_the_other_measure_and_then_the_later_mover(failed, points, sabotaged, other):
    outcome = ranked(failed, points, sabotaged, order=(0, 2, 1, 3))
    assert (outcome.ranking, outcome.tie_breaks) == ((0, 1, 2, 3), (other, "order", None, None))


def test_a_swap_does_not_change_who_wins_a_tie():
    polus = Polus(3, tasks=3).send("swap", seats=[1, 2]).play("HUG5 HUG5", HUGS, HUGS, "HUG4 HUG4 HUG4", SEIZES)
    assert (polus.public.order, polus.match.outcome.ranking) == ((0, 2, 1, 3), (0, 2, 1, 3))


@pytest.mark.parametrize(
    ("guests", "candidate", "garnets"), [([], 3, (11, 11, 6, 6)), ([3], 2, (11, 11, 6, 6)), ([0], 3, (6, 11, 6, 6))]
)
def test_a_guest_can_win_but_gets_no_garnets_and_is_never_the_candidate(guests, candidate, garnets):
    outcome = ranked(0, (4, 3, 2, 1), (0, 0, 0, 0), guests=guests)
    assert (outcome.winners, outcome.candidate, outcome.garnets) == ((0, 1), candidate, garnets)


@pytest.mark.parametrize("reveal", [False, True])
def test_reveal(reveal):
    polus = Polus(3, tasks=3, reveal=reveal).send("give", to=1, garnets=2).play(FAILS, SEIZES)
    assert polus.public.truth is None
    public = polus.play(HUGS).public
    assert [task.failed for task in public.true_tasks] == ([True, False, False] if reveal else [])
    assert len(public.true_gifts) == reveal
    assert GAME.is_sealed(polus.match.options) is not reveal
    assert (public.outcome.garnets, polus.match.view(1).my_garnets) == ((4, 13, 11, 6), 13)


def test_an_abandoned_match_stays_sealed():
    public = Polus(3).play(FAILS).match.replayed(Abandon(), ()).view("public")
    assert (public.outcome.winners, public.truth) == ((), None)
