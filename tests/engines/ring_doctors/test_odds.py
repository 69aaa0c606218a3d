from itertools import product

import pytest

from engines.ring_doctors.odds import Odds
from tests.engines.ring_doctors.bout import Bout

STANCES = ["defensive", "upright", "offensive"]


def rolls(bout):
    """Every roll of the mover's dice, all equally likely at Power 2 or 4: faces 2, 4 and 6 stand for a third each."""
    view = bout.view
    return product([2, 4, 6], repeat=view.stats[view.to_move].hand_speed - view.stats[1 - view.to_move].dodge)


def mean(values):
    values = list(values)
    return sum(values) / len(values)


@pytest.mark.parametrize("stance", STANCES)
@pytest.mark.parametrize("abilities", [("stick-and-move", "rolling-thunder"), ("cover-up", "off-the-stool")])
def test_a_forecast_equals_the_mean_over_every_roll_on_the_engine(stance, abilities):
    odd = {"power": 4, "chin": 1, "ability": abilities[0]}
    bout = Bout(odd, {"power": 2, "chin": 1, "ability": abilities[1]}, knockdown_hits=2)
    forecast = bout.view.forecasts[STANCES.index(stance)]
    start = (bout if stance == "upright" else bout.rotate(stance)).match
    attacks, replies = [], []
    for dice in list(rolls(bout)):
        bout.match = start
        attacks.append(bout.attack(*dice).view.last_attack)
        middle, answers = bout.match, []
        for answer in list(rolls(bout)):
            bout.match = middle
            answers.append(bout.attack(*answer).view.last_attack)
        replies.append(answers)
    for figure in ("damage", "knockdown"):
        assert getattr(forecast.attack, figure) == pytest.approx(mean(getattr(each, figure) for each in attacks))
        expected = mean(mean(getattr(each, figure) for each in answers) for answers in replies)
        assert getattr(forecast.reply, figure) == pytest.approx(expected)


def test_the_reply_weighs_the_counter_that_a_miss_would_prime():
    reply = Bout(even={"ability": "well-timed-counter"}).view.forecasts[1].reply
    assert reply.damage == pytest.approx(1 / 4 * 3 * 4 / 6 + 3 / 4 * 2 * 3 / 6)


def test_the_chance_of_a_stoppage_includes_the_count_and_the_third_knockdown():
    five_dice = {"hand_speed": 7}
    assert Bout(five_dice, {"heart": 16}).view.forecasts[1].attack == Odds(2.5, 1 / 32, 1 / 32 * 1 / 2)
    assert Bout(five_dice).swings(5, 0, 5, 0).view.forecasts[1].attack.stoppage == 1 / 32


def test_only_what_is_still_to_come_is_forecast():
    bout = Bout().send("attack", 6, 6)
    assert [(each.attack, each.reply.damage) for each in bout.view.forecasts] == [(None, 0.5), (None, 1), (None, 1.5)]
    assert [each.stance for each in bout.rotate("defensive").swing().view.forecasts] == STANCES[:2]
    assert [each.stance for each in bout.rotate("upright").view.forecasts] == ["upright"]
    assert [each.reply for each in bout.swings(0, 0, 0).view.forecasts] == [None] * 3
    assert bout.send("resign").view.forecasts == ()
