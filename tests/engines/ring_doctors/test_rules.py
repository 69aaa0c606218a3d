import pytest

from engines.core.errors import IllegalActionError, OptionsError
from engines.core.view import ABANDONED, Outcome, as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.history import Count, RoundScore
from engines.ring_doctors.stats import Stats
from tests.engines.ring_doctors.bout import Bout, card

SIX_DICE = {"hand_speed": 8}


def test_the_defaults():
    options = as_json(GAME.read_options({}, 2))
    assert [fighter["name"] for fighter in options.pop("fighters")] == ["Daniel Dubois", "Joseph Parker"]
    assert options == {"turn_seconds": 30, "rounds": 12, "knockdown_hits": 5, "ko_heart": 18, "tko": "two-each"}


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("rounds", [0, 13]),
        ("knockdown_hits", [1, 11]),
        ("ko_heart", [-1, 19]),
        ("tko", ["never"]),
        ("fighters", [[card()], [card()] * 3, ["dubois", "parker"]]),
    ],
)
def test_an_impossible_option_is_named(option, values):
    for value in values:
        with pytest.raises(OptionsError, match=option):
            GAME.read_options({option: value}, 2)


@pytest.mark.parametrize(("die", "first"), [(1, 0), (2, 1), (3, 0), (4, 1), (5, 0), (6, 1)])
def test_the_bell_picks_the_odd_or_even_corner(die, first):
    assert Bout(bell=die).view.to_move == first


def test_a_round_is_six_attacks_and_the_bell_stands_both_cards_up():
    bout = Bout().rotate("offensive").swing().rotate("defensive").swings(0, 0, 0, 0)
    assert (bout.view.segment, bout.view.to_move, bout.view.stance) == (6, 1, ("offensive", "defensive"))
    view = bout.send("attack", 6, 6, 4).view
    assert (view.round, view.segment, view.to_move, view.stance) == (2, 1, 1, ("upright", "upright"))


def test_a_turn_ends_once_the_boxer_has_attacked_and_rotated_in_either_order():
    bout = Bout().send("attack", 6, 6)
    assert (bout.view.to_move, bout.view.has_attacked) == (0, True)
    assert bout.rotate("defensive").view.to_move == 1
    assert (bout.rotate("offensive").view.has_rotated, bout.view.to_move) == (True, 1)
    assert bout.send("attack", 6, 6).view.to_move == 0


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (lambda bout: bout.send("attack", seat=1), "not your turn"),
        (lambda bout: bout.send("hold"), "must attack"),
        (lambda bout: bout.send("attack", 6, 6).send("attack"), "already attacked"),
        (lambda bout: bout.rotate("upright"), "already upright"),
        (lambda bout: bout.rotate("offensive").rotate("upright"), "already rotated"),
        (lambda bout: bout.rotate("offensive").swings(0, 0).rotate("defensive"), "one step"),
    ],
)
def test_illegal_moves(move, refusal):
    with pytest.raises(IllegalActionError, match=refusal):
        move(Bout())


def test_dice_at_or_under_power_hit_and_the_chin_soaks_them():
    view = Bout(SIX_DICE, {"chin": 2}).attack(1, 2, 3, 4, 5, 6).view
    attack = view.last_attack
    assert (attack.power, attack.hits, attack.soaked, attack.damage, view.heart) == (3, 3, 2, 1, (60, 59))


def test_dodge_can_leave_no_dice():
    assert Bout(even={"dodge": 9}).attack().view.last_attack.dice == ()


def test_a_stance_takes_no_stat_below_0_nor_power_above_5():
    bout = Bout({"power": 4, "offensive": {"power": 3, "dodge": -3, "chin": -1}}).rotate("offensive")
    assert bout.view.stats[0] == Stats(hand_speed=4, power=5, dodge=0, chin=0)


@pytest.mark.parametrize(
    ("dice", "hits", "chin", "needed", "down"),
    [
        (6, 5, 0, 5, True),
        (6, 5, 1, 5, False),
        (5, 5, 9, 5, True),
        (4, 4, 0, 5, False),
        (5, 5, 0, 6, False),
        (7, 6, 0, 6, True),
        (2, 2, 9, 2, True),
    ],
)
def test_knockdowns(dice, hits, chin, needed, down):
    bout = Bout({"hand_speed": dice + 2}, {"chin": chin}, knockdown_hits=needed).swing(hits)
    assert bout.view.knockdowns == (0, int(down))


@pytest.mark.parametrize("hits", [4, 6])
def test_no_heart_is_a_knockout_with_no_count_and_the_damage_counts_in_full(hits):
    view = Bout(SIX_DICE, {"heart": 3}).swing(hits, then=[4]).view
    assert (view.outcome, view.heart, view.damage_dealt) == (Outcome((0,), "ko"), (60, 0), (hits, 0))
    assert (view.ending.finish, view.to_move) == ("uppercut", None)


def test_the_count():
    assert Bout(SIX_DICE, {"heart": 24}).swing(5).view.last_attack.count is None
    assert Bout(SIX_DICE, {"heart": 23}, ko_heart=17).swing(5).view.last_attack.count is None
    up = Bout(SIX_DICE, {"heart": 23}).swing(5, then=[6, 6, 5]).view
    assert (up.outcome, up.last_attack.count) == (None, Count((6, 6, 5), 17, 18, out=False))
    assert Bout(SIX_DICE, {"heart": 23}).swing(5, then=[6, 6, 6, 1]).view.outcome == Outcome((0,), "ko")


@pytest.mark.parametrize(("count", "reason"), [([1, 1, 1], "tko"), ([6, 6, 6], "ko")])
def test_the_count_comes_before_a_third_knockdown_stops_the_bout(count, reason):
    bout = Bout(SIX_DICE, {"heart": 30}).swings(5, 0, 5, 0).swing(5, then=[*count, 1])
    assert bout.view.outcome == Outcome((0,), reason)


ROUND = {0: (0,) * 6, 1: (5, 0, 0, 0, 0, 0), 2: (5, 0, 5, 0, 0, 0)}


@pytest.mark.parametrize(("tko", "before"), [("two-each", (*ROUND[2], 5, 0)), ("one-each", ROUND[1])])
def test_knockdowns_in_two_rounds_running_stop_the_bout(tko, before):
    assert Bout(SIX_DICE, tko=tko).swings(*before).swing(5, then=[1]).view.outcome == Outcome((0,), "tko")


@pytest.mark.parametrize(("tko", "rounds"), [("two-each", (1, 2, 1, 2, 0, 2)), ("one-each", (2, 0, 1))])
def test_other_runs_of_knockdowns_do_not(tko, rounds):
    bout = Bout(SIX_DICE, {"heart": 99}, tko=tko).swings(*(hits for downs in rounds for hits in ROUND[downs]))
    assert bout.view.outcome is None
    assert [score.knockdowns[1] for score in bout.view.scorecard[:-1]] == list(rounds)


def test_the_decision_goes_by_damage_and_not_by_heart_left():
    view = Bout(even={"heart": 9}, rounds=2).swings(1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0).view
    assert view.outcome == Outcome((1,), "decision")
    assert view.scorecard == (RoundScore(1, (1, 0)), RoundScore(2, (0, 2)))


def test_equal_damage_is_a_draw():
    assert Bout(rounds=1).swings(1, 0, 0, 0, 0, 1).view.outcome == Outcome((), "draw")


def test_the_towel_may_come_in_out_of_turn():
    assert Bout().send("resign", seat=1).view.outcome == Outcome((0,), "resigned")


def test_the_clock_attacks_only_for_a_boxer_who_has_not():
    bout = Bout().time_out(1, 6).send("attack", 1, 1).time_out()
    assert (bout.view.heart, bout.view.segment) == ((58, 59), 3)


def idle(bout, turns):
    for _ in range(turns):
        view = bout.view
        bout.time_out(*[1] * (view.segment == 6 and view.round < view.rules.rounds))
    return bout


NO_DICE = ({"dodge": 10}, {"dodge": 10})


def test_twelve_timeouts_with_no_action_between_abandon_the_bout_after_the_bell():
    view = idle(Bout(*NO_DICE), 12).view
    assert (view.outcome, view.round) == (ABANDONED, 3)
    bout = idle(idle(Bout(*NO_DICE), 11).rotate("offensive"), 11)
    assert bout.view.outcome is None
    assert idle(bout, 1).view.outcome == ABANDONED


def test_a_twelfth_timeout_that_ends_the_bout_leaves_its_result():
    assert idle(Bout(*NO_DICE, rounds=2), 12).view.outcome == Outcome((), "draw")
