import pytest
from pytest import approx  # noqa: PT013

from engines.core.match import Abandon
from engines.core.view import PUBLIC
from engines.oxing_ring import GAME, strategy
from engines.oxing_ring.analysis import analyse, best_mix
from tests.engines.bot_match import bot_match
from tests.engines.oxing_ring.duel import act, bid, play


def analysed(match):
    return analyse(match.view(PUBLIC))


def test_an_unplayed_match_is_even():
    analysis = analysed(play(""))
    assert (analysis.chances, analysis.win_chance, analysis.turns, analysis.turning_points) == ((0.5,), 0.5, (), ())


@pytest.mark.parametrize("seed", "abcde")
def test_costs_and_luck_add_up_to_the_result(seed):
    match = bot_match(GAME, GAME.read_options({}, 2), ["random", "casual"], seed)[1]
    analysis = analysed(match)
    first, second = analysis.totals
    assert analysis.win_chance == analysis.chances[-1] == (match.outcome.winners == (0,))
    assert 0.5 - first.gave_away + second.gave_away + first.luck == approx(analysis.win_chance)
    assert first.luck == -second.luck
    assert [turn.after for turn in analysis.turns] == list(analysis.chances[1:])
    assert isinstance(hash(analysis), int)
    for turn in analysis.turns:
        assert all(choice.gave_away == 0 for choice in turn.choices if choice.best_mix[choice.bid])


def test_luck_averages_to_nothing_against_the_best_mix():
    mix = best_mix(play("21").view(PUBLIC), 1)
    for force in range(4):
        lucks = [analysed(play(f"21 {force}{other}")).turns[-1].choices[0].luck for other in range(4)]
        assert sum(share * luck for share, luck in zip(mix, lucks, strict=True)) == approx(0, abs=1e-5)


@pytest.mark.parametrize(("turn", "seat"), [("3{}", 0), ("{}3", 1)])
def test_a_bid_costs_the_same_however_it_turns_out(turn, seat):
    analyses = [analysed(play(turn.format(other))) for other in range(3)]
    chances = [1 - each.win_chance if seat else each.win_chance for each in analyses]
    cost = 0.5 - (0.757 * chances[0] + 0.032 * chances[1] + 0.211 * chances[2])
    assert cost > 0.001
    assert [each.totals[seat].gave_away for each in analyses] == approx([cost] * 3, abs=0.0002)
    assert [each.totals[1 - seat].gave_away for each in analyses] == [0] * 3


def test_a_third_foul_is_a_mistake_and_a_turning_point():
    analysis = analysed(play("30 30 30"))
    assert analysis.turns[-1].choices[0].is_mistake
    assert analysis.turning_points[-1] == analysis.turns[-1]


def test_turning_points_are_the_three_largest_swings_in_order_of_play():
    analysis = analysed(play("20 20 02 02 02 02 20 20 20 20"))
    swings = sorted(abs(turn.swing) for turn in analysis.turns)
    numbers = [turn.reveal.turn for turn in analysis.turning_points]
    assert sorted(abs(turn.swing) for turn in analysis.turning_points) == swings[-3:]
    assert numbers == sorted(numbers)
    assert analysed(play("00 11")).turning_points == ()


def test_a_timeout_is_judged_as_a_bid_of_0():
    late, prompt = analysed(play("2- --")), analysed(play("20 00"))
    assert late.chances == prompt.chances
    assert [totals.timeouts for totals in late.totals] == [1, 2]
    assert [totals.gave_away for totals in late.totals] == [totals.gave_away for totals in prompt.totals]


def test_a_pending_bid_changes_nothing():
    match = play("21")
    assert analyse(bid(match, 0, 3).view(0)) == analysed(match)
    assert best_mix(bid(match, 0, 3).view(1), 1) == strategy.mix(match.state.standing, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_gives_up_what_chance_was_left(seat):
    going = analysed(play("21"))
    ended = act(play("21"), seat, type="resign")
    analysis = analysed(ended)
    assert (analysis.win_chance, analysis.chances, analysis.totals) == (seat, going.chances, going.totals)
    assert analysis.resignation.seat == seat
    assert analysis.resignation.gave_up == (1 - going.win_chance if seat else going.win_chance)
    assert best_mix(ended.view(PUBLIC), 0) is None


def test_an_abandoned_match_keeps_the_chance_of_its_last_standing():
    analysis = analysed(play("21").replayed(Abandon(), []))
    assert analysis.win_chance == analysed(play("21")).win_chance > 0.5
    assert (analysis.outcome.reason, analysis.resignation) == ("abandoned", None)
