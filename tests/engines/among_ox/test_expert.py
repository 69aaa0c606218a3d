from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from engines.among_ox.expert import expert
from engines.among_ox.expert.stakes import stakes
from engines.among_ox.expert.suspicion import failure_chance, laze_chance, moods, remembered_tasks
from engines.among_ox.tokens import FACES, Token, TrueToken, fails
from engines.core.match import Act
from tests.engines.among_ox.polus import Polus

SEEDS = range(20)
IDLE = "MULTIPLY5 MULTIPLY5 MULTIPLY5"


def choices(polus, hand=""):
    """What the mover does under each seed, once it has drawn `hand` if that is given."""
    if hand:
        polus.send("draw", hand.split())
    view = polus.match.view(polus.public.to_move)
    return [expert(view, Random(seed)) for seed in SEEDS]


def mostly(findings):
    """It samples, so it may now and then miss the best move."""
    return sum(findings) >= 0.8 * len(SEEDS)


def penniless(*difficulties, **options):
    return Polus(*difficulties, garnets=[0] * 4, **options)


def landed(place, territory):
    return ["LAZE" if each.disguise else each.token for each in place.tokens if each.territory == territory]


def results(polus, hand):
    """The dealer's view after each of the mover's choices."""
    places, mover = choices(polus, hand), polus.public.to_move
    return [polus.match.replayed(Act(mover, place), ()).view("dealer") for place in places]


def test_it_mulligans_a_bad_hand_and_keeps_a_good_one():
    assert mostly(action.type == "mulligan" for action in choices(Polus(), "REBUKE MULTIPLY REBUKE"))
    assert mostly(action.type == "place" for action in choices(Polus(), "HUG SEIZE HUG"))


def test_a_hand_is_good_or_bad_by_the_board():
    polus = Polus(9).play(*["MULTIPLY0 MULTIPLY0 MULTIPLY0"] * 2)
    assert mostly(action.type == "place" for action in choices(polus, "MULTIPLY MULTIPLY MULTIPLY"))


def test_it_stops_taking_mulligans_however_rich_it_is():
    bad = ["REBUKE", "MULTIPLY", "REBUKE"]
    polus = Polus(garnets=[999] * 4).send("draw", bad)
    for _ in range(3):
        polus.send("mulligan", bad)
    assert {action.type for action in choices(polus)} == {"place"}


def last_of_eight(tasks):
    """Seven turns have left every territory about half full, and completed nothing."""
    polus = Polus(7, 7, 7, 7, 7, 7, seats=8, tasks=tasks)
    return polus.play(*(["HUG0 HUG1 HUG2", "HUG3 HUG4 HUG5"] * 4)[:7])


def test_it_swaps_to_the_front_when_the_match_would_end_before_its_next_turn():
    assert mostly(action.as_json() == {"type": "swap", "seats": [7, 0]} for action in choices(last_of_eight(3)))


def test_it_keeps_its_token_when_the_end_is_far_off():
    assert {action.type for action in choices(last_of_eight(17))} == {"draw"}


def test_it_lazes_a_task_that_would_make_its_rivals_rich():
    polus = penniless(7).play("SEIZE0 HUG0 HUG0", "HUG0 HUG0 HUG0", "HUG1 HUG2 HUG3")
    assert mostly(view.tasks_failed == 1 for view in results(polus, "MULTIPLY HUG INVEST"))


def test_it_does_not_laze_where_a_rebuke_would_catch_it():
    polus = penniless(7).play("SEIZE0 HUG0 HUG0", "REBUKE0 REBUKE0 HUG0", "HUG1 HUG2 HUG3")
    assert mostly("LAZE" not in landed(place, 0) for place in choices(polus, "MULTIPLY HUG INVEST"))


def test_it_rebukes_to_guard_the_task_where_it_has_most_to_lose():
    polus = penniless(9, 9).play("SEIZE0 SEIZE0 SEIZE0", *["MULTIPLY1 MULTIPLY1 ASSORT0"] * 3)
    assert mostly("REBUKE" in landed(place, 0) for place in choices(polus, "REBUKE SEIZE SEIZE"))


def three_tasks_in(laze):
    """Of five, with each verdict announced. The mover, seat 3, has three tokens in B, which three more complete."""
    polus = penniless(3, 6, tasks=5, announce=True)
    polus.play(*[f"MULTIPLY0 ASSORT0 GATEKEEP0{laze}"] * 3, "HUG1 HUG1 HUG1")
    return polus.play(IDLE, IDLE, IDLE)


def test_it_sabotages_its_own_tokens_once_most_tasks_have_failed():
    hand = "SEIZE SEIZE HUG"
    assert mostly(view.sabotaged[3] == 5 for view in results(three_tasks_in(">HUG"), hand))
    assert mostly(set(landed(place, 1)) - {"HUG"} == {"SEIZE"} for place in choices(three_tasks_in(""), hand))


@pytest.mark.parametrize(("laze", "sabotage_counts"), [(">HUG", True), ("", False)])
def test_it_sees_a_failed_majority_coming_with_nothing_announced(laze, sabotage_counts):
    """Its own LAZEs have failed three tasks of seven, which is not yet a majority."""
    polus, mine = Polus(3, tasks=7), f"HUG0 HUG0 HUG0{laze}"
    polus.play(*[mine, *["HUG1 HUG2 HUG3"] * 3] * 2, mine)
    view, mind = polus.match.view(0), Random(0)
    worth = stakes(view, moods(view, mind, 200), mind)
    assert (worth.sabotage[0] > worth.point[0]) == sabotage_counts


def test_announced_failures_make_it_expect_more_lazing():
    views = [three_tasks_in(laze).match.view(3) for laze in (">HUG", "")]
    wary, calm = (sum(mood.lazing for mood in moods(view, Random(0), 200)) for view in views)
    assert wary > 2 * calm


def test_it_remembers_its_own_lazes_and_knows_nobody_elses():
    polus = Polus(2).play("HUG0 SEIZE0 HUG0>INVEST", "HUG0>ASSORT HUG1 HUG1")
    assert remembered_tasks(polus.match.view(0)) == [
        [TrueToken(0, "HUG", False), TrueToken(0, "SEIZE", False)],
        [TrueToken(0, "INVEST", True), Token(1, "ASSORT")],
    ]


@pytest.mark.parametrize("faces", [(), ("HUG", "SEIZE"), ("HUG", "REBUKE")])
def test_its_odds_of_failure_agree_with_the_rules(faces):
    seen = [Token(1, face) for face in faces]
    ways = [
        {
            TrueToken(1, each.face, True): laze_chance(each, 0.2),
            TrueToken(1, each.face, False): 1 - laze_chance(each, 0.2),
        }
        for each in seen
    ]
    unseen = {TrueToken(2, "HUG", True): 0.2} | {TrueToken(2, face, False): 0.8 / 7 for face in FACES}
    odds = Counter()
    for truth in product(*(way.items() for way in (*ways, unseen, unseen))):
        odds[fails([token for token, _ in truth])] += prod(chance for _, chance in truth)
    assert failure_chance(seen, 0.2, unseen=2) == pytest.approx(odds[True])


@pytest.mark.parametrize(("completion", "points"), [("each-token", 10), ("end-of-turn", 15)])
def test_it_overfills_a_task_where_the_rules_let_it(completion, points):
    polus = penniless(2, tasks=3, completion=completion).play("REBUKE0 REBUKE0 REBUKE2", "REBUKE0 REBUKE0 REBUKE2")
    assert mostly(view.points[2] == points for view in results(polus, "SEIZE SEIZE SEIZE"))


@pytest.mark.parametrize(("seize", "points"), [("every-token", 10), ("last-token", 7)])
def test_it_wastes_no_seize_when_only_the_last_scores(seize, points):
    """Two tokens complete the last task, beside one of another seat's."""
    polus = penniless(3, tasks=3, seize=seize).play(*["REBUKE0 REBUKE0 REBUKE0"] * 2, "REBUKE0 REBUKE1 REBUKE2")
    assert mostly(view.points[3] == points for view in results(polus, "SEIZE SEIZE HUG"))
