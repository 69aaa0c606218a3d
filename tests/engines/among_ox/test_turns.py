"""Swapping, drawing, mulligans, placing, gifts and forced moves."""

from collections import Counter

import pytest

from engines.among_ox import GAME
from engines.among_ox.tokens import FACES
from engines.core.chance import SeededChance
from engines.core.errors import IllegalActionError
from engines.core.match import Act, Match
from tests.engines.among_ox.polus import Polus, read_plan

HAND = ("HUG", "SEIZE", "ASSORT")
QUIET = ("HUG0 HUG1 HUG2", "HUG3 HUG4 HUG5")


def refuses(reason):
    return pytest.raises(IllegalActionError, match=reason)


def test_the_first_order_is_random_and_repeats_each_cycle():
    options = GAME.read_options({}, 4)
    assert len({Match.start(GAME, options, 4, SeededChance(str(n))).view(0).order for n in range(200)}) == 24
    polus = Polus(order=[2, 0, 3, 1])
    assert [polus.play(plan).public.to_move for plan in QUIET * 3] == [0, 3, 1, 2, 0, 3]


def test_the_seven_faces_are_equally_likely():
    match, draw = Polus().match, Act(0, GAME.read_action({"type": "draw"}))
    drawn = Counter(face for n in range(2100) for face in match.after(draw, SeededChance(str(n))).view(0).my_hand)
    assert drawn.keys() == set(FACES)
    assert all(800 < count < 1000 for count in drawn.values())


def test_a_swap_costs_a_token_and_changes_every_later_cycle():
    polus = Polus(12).send("swap", seats=[0, 3])
    assert (polus.public.order, polus.public.next_order) == ((0, 1, 2, 3), (3, 1, 2, 0))
    assert polus.public.swappable == (1, 2)
    assert "A gave up a token to swap A and D" in GAME.tell(polus.public.history[-1], "ABCD")
    polus.play("HUG0 HUG1", *QUIET, QUIET[0])
    assert (polus.public.cycle, polus.public.order, polus.public.swapped) == (2, (3, 1, 2, 0), ())
    assert polus.play(*QUIET * 2).public.order == (3, 1, 2, 0)


def test_the_last_mover_can_swap_into_moving_twice():
    polus = Polus(12).play(*QUIET, QUIET[0]).send("swap", seats=[3, 0]).play("HUG0 HUG1")
    assert polus.public.to_move == 3
    assert polus.send("swap", seats=[3, 0]).public.next_order == (0, 1, 2, 3)


def test_swaps_that_are_refused():
    for pair in ([1, 1], [0, 4], [-1, 0]):
        with refuses("two different people"):
            Polus().send("swap", seats=pair)
    with refuses("too late"):
        Polus().send("draw", HAND).send("swap", seats=[0, 1])
    with refuses("once a turn"):
        Polus().send("swap", seats=[0, 1]).send("swap", seats=[2, 3])
    for pair in ([1, 2], [2, 1]):
        with refuses("already been swapped"):
            Polus().send("swap", seats=[0, 1]).play("HUG0 HUG1").send("swap", seats=pair)


def test_no_swap_is_offered_with_one_person_left_to_swap():
    polus = Polus(seats=5).send("swap", seats=[0, 1]).play("HUG0 HUG1")
    assert polus.match.view(1).can_swap
    assert not polus.send("swap", seats=[2, 3]).play("HUG0 HUG1").match.view(2).can_swap


def test_a_mulligan_costs_a_garnet_each_time():
    polus = Polus(garnets=[2, 6, 6, 6]).send("swap", seats=[1, 2]).send("draw", ["HUG", "HUG"])
    for hand, left in ((("SEIZE", "ASSORT"), 1), (("REBUKE", "HUG"), 0)):
        view = polus.send("mulligan", hand).match.view(0)
        assert (view.my_hand, view.my_garnets) == (hand, left)
    with refuses("you have none"):
        polus.send("mulligan")


def test_steps_come_in_order_and_in_turn():
    with refuses("Draw a hand"):
        Polus().send("mulligan")
    with refuses("Draw a hand"):
        Polus().send("place", tokens=[])
    with refuses("already drawn"):
        Polus().send("draw", HAND).send("draw")
    with refuses("not your turn"):
        Polus().send("draw", by=1)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("HUG0 SEIZE0", "whole hand"),
        ("HUG0 HUG0 SEIZE0", "whole hand"),
        ("HUG0>HUG SEIZE0>HUG ASSORT0", "only one token"),
        ("HUG6 SEIZE0 ASSORT0", "territory"),
        ("HUG0>LAZE SEIZE0 ASSORT0", "disguise"),
    ],
)
def test_placements_that_are_refused(plan, reason):
    with refuses(reason):
        Polus().send("draw", HAND).send("place", tokens=read_plan(plan))


def test_tokens_land_in_the_chosen_order_and_only_their_owner_knows_a_laze():
    polus = Polus().send("draw", HAND).send("place", tokens=read_plan("ASSORT2 HUG2>INVEST SEIZE2"))
    assert polus.faces(2) == ["ASSORT", "INVEST", "SEIZE"]
    kinds = [polus.match.view(viewer).territories[2].tokens[1].kind for viewer in (0, "dealer", 1, "public")]
    assert kinds == ["LAZE", "LAZE", "INVEST", "INVEST"]


def test_a_gift_at_any_time_is_known_to_its_two_players():
    polus = Polus().send("give", by=2, to=1, garnets=6)
    views = [polus.match.view(seat) for seat in range(4)]
    assert [(view.my_garnets, len(view.my_gifts)) for view in views] == [(6, 0), (12, 1), (0, 1), (6, 0)]
    assert [view.can_give_to for view in views] == [(1, 2), (0, 2), (0, 1), ()]


@pytest.mark.parametrize(
    ("by", "to", "garnets", "reason"),
    [
        (3, 0, 1, "Guests cannot give"),
        (0, 3, 1, "another player"),
        (0, 0, 1, "another player"),
        (0, -2, 1, "another player"),
        (0, 1, 7, "only 6 garnets"),
        (0, 1, 0, "garnets"),
        (0, 1, -1, "garnets"),
    ],
)
def test_gifts_that_are_refused(by, to, garnets, reason):
    with refuses(reason):
        Polus().send("give", by=by, to=to, garnets=garnets)


def test_each_player_has_200_gifts_whatever_the_others_give():
    polus = Polus()
    for _ in range(200):
        polus = polus.send("give", by=0, to=1, garnets=1).send("give", by=1, to=0, garnets=1)
    with refuses("200 gifts"):
        polus.send("give", by=0, to=1, garnets=1)
    assert polus.send("give", by=2, to=0, garnets=1).match.view(0).my_garnets == 7


def test_a_forced_move_goes_in_drawn_order_to_the_most_free_spaces():
    drawn, undrawn = Polus().send("draw", HAND).time_out(), Polus().time_out(*HAND)
    assert (drawn.faces(5), drawn.faces(4)) == (["HUG", "ASSORT"], ["SEIZE"])
    assert drawn.dealer == undrawn.dealer
    assert drawn.match.view(0).my_lazes == ()


def test_a_forced_move_after_a_swap_has_two_tokens():
    polus = Polus().send("swap", seats=[1, 2]).time_out("HUG", "SEIZE")
    assert (polus.faces(5), polus.faces(4), polus.public.to_move) == (["HUG"], ["SEIZE"], 1)
