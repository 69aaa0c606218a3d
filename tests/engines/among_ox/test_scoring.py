"""Tasks, and what their tokens score. Territory 0 is the one that completes, and 5 takes spare tokens."""

import pytest

from engines.among_ox import GAME
from tests.engines.among_ox.polus import Polus

FAILS = "HUG0 HUG0 HUG0>HUG"


@pytest.mark.parametrize(
    ("first", "second", "points"),
    [
        ("ASSORT0 GATEKEEP0 HUG0", "INVEST0 MULTIPLY0 REBUKE0", [6, 10, 2, 1, 0, 0]),
        ("ASSORT0 ASSORT0 SEIZE0", "MULTIPLY0 MULTIPLY0 HUG0", [2, 2, 5, 1, 1, 2]),
        ("MULTIPLY0 MULTIPLY0 REBUKE0", "MULTIPLY0 MULTIPLY0>MULTIPLY ASSORT0", [2, 2, 3, 2, -3, 3]),
        ("SEIZE0 HUG0 HUG0", "SEIZE0 SEIZE0 HUG0", [0, 2, 2, 5, 5, 2]),
        ("SEIZE0 SEIZE0 REBUKE0", "HUG0 HUG0 SEIZE0>SEIZE", [5, 5, 3, 2, 2, -3]),
        ("REBUKE0 REBUKE0 HUG0>SEIZE", "ASSORT0 HUG0 HUG0>INVEST", [3, 3, -3, 2, 2, -3]),
        ("REBUKE0 HUG0 HUG0>SEIZE", "HUG0 HUG0 HUG0>INVEST", [3, 2, -3, 2, 2, -3]),
    ],
)
def test_each_token_scores_as_what_it_really_is(first, second, points):
    polus = Polus(6).play(first, second)
    assert polus.scored == points
    assert polus.dealer.points == (sum(points[:3]), sum(points[3:]), 0, 0)
    assert (polus.faces(0), polus.dealer.sabotaged) == ([], (0, 0, 0, 0))


def test_a_hug_counts_someone_whose_only_token_is_a_laze_and_a_total_can_be_negative():
    polus = Polus(3).play("HUG0 REBUKE0 HUG5", "HUG0>HUG HUG5 HUG5")
    assert polus.dealer.points == (5, -3, 0, 0)


def test_a_laze_with_no_real_rebuke_fails_the_task():
    polus = Polus(6).play("SEIZE0 HUG0 HUG0", "HUG0 REBUKE0>REBUKE HUG0")
    assert (polus.dealer.points, polus.dealer.sabotaged) == ((0, 0, 0, 0), (3, 2, 0, 0))
    assert (polus.dealer.tasks_failed, polus.public.tasks_completed, polus.faces(0)) == (1, 1, [])


def test_invest_counts_successes_with_its_own_and_rounds_up():
    polus, invests = Polus(3), "INVEST0 INVEST0 INVEST0"
    assert [polus.play(plan).scored[0] for plan in (invests, FAILS, invests, invests, invests)] == [1, 0, 1, 2, 2]


def test_the_public_scoreboard_takes_every_face_as_true():
    polus = Polus(3).play(FAILS, "HUG0 HUG0 HUG0", "INVEST0 REBUKE0 HUG0>SEIZE")
    assert (polus.public.if_nobody_lazed, polus.dealer.points) == ((3, 3, 7, 0), (0, 3, 1, 0))


@pytest.mark.parametrize(("own", "points"), [(False, 8), (True, 10)])
def test_gatekeep_counts_own(own, points):
    assert Polus(2, gatekeep_counts_own=own).play("HUG5 GATEKEEP0 HUG0").scored[0] == points


@pytest.mark.parametrize(("seize", "points"), [("every-token", [5, 5, 1]), ("last-token", [0, 5, 1])])
def test_seize(seize, points):
    assert Polus(3, seize=seize).play("SEIZE0 SEIZE0 HUG0").scored == points


@pytest.mark.parametrize(
    ("completion", "points", "left"), [("each-token", [1, 1], ["MULTIPLY"]), ("end-of-turn", [2, 2, 2], [])]
)
def test_completion(completion, points, left):
    polus = Polus(2, completion=completion).play("MULTIPLY0 MULTIPLY0 MULTIPLY0")
    assert (polus.scored, polus.faces(0)) == (points, left)


def test_at_the_end_of_a_turn_territories_resolve_and_empty_in_the_order_they_filled():
    polus = Polus(2, 2, completion="end-of-turn").play("GATEKEEP0 GATEKEEP1 HUG5", "HUG1 HUG0 HUG4")
    assert [(task.where, task.points[0]) for task in polus.dealer.true_tasks] == [("B", 4), ("A", 6)]


@pytest.mark.parametrize(
    ("announce", "verdicts"), [(False, ["is complete", "is complete"]), (True, ["has failed", "has succeeded"])]
)
def test_announce(announce, verdicts):
    tasks = Polus(3, announce=announce).play(FAILS, "HUG0 HUG0 HUG0").public.completed
    for number, (task, verdict) in enumerate(zip(tasks, verdicts, strict=True), 1):
        assert GAME.tell(task, "ABCD").startswith(f"Task {number} of 17 {verdict}")
