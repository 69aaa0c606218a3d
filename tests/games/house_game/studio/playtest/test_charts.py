from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.house_game.studio.playtest.charts import length_chart, scores_chart, wins_chart
from app.games.house_game.studio.playtest.columns import HEIGHT, binned, histogram
from app.games.house_game.studio.playtest.luck import FALSE_ALARMS, margin_of_luck
from app.games.house_game.studio.playtest.wording import spans
from app.scripts.findings import Findings, Finished


def findings_of(seats, finished):
    return Findings("", seats, list(finished), matches=len(finished))


def won_by(seats, winners):
    return findings_of(seats, [Finished(each, 1) for each in winners])


def test_the_margin_of_luck_is_the_binomials():
    # A fair coin gives at most 38 heads in 100 with chance 0.0105, and at most 39 with 0.0176.
    assert margin_of_luck([50, 50], 100, tables=1) == (50, 39, 61)


@pytest.mark.parametrize(("seats", "winners"), [(2, 1), (13, 1), (13, 4), (24, 1)])
def test_a_fair_game_is_seldom_called_uneven(seats, winners):
    dice = Random(1)
    tests = [won_by(seats, [tuple(dice.sample(range(seats), winners)) for _ in range(100)]) for _ in range(200)]
    assert sum(wins_chart(each, tables=1).is_alarming for each in tests) <= FALSE_ALARMS * len(tests)


def test_a_seat_with_an_edge_is_named_and_marked_by_more_than_colour():
    chart = wins_chart(won_by(4, [(2,)] * 55 + [(0,), (1,)] * 20 + [(3,)] * 5), tables=3)
    assert chart.sentence == "Seat 3 wins more, and seat 4 wins less, than luck explains."
    assert [column.sign for column in chart.drawing.columns] == ["", "", "▲", "▼"]
    assert [row[1] for row in chart.rows] == ["20", "20", "55", "5"]


def test_the_fair_share_allows_for_teams_and_draws():
    chart = wins_chart(won_by(4, [(0, 1), (2, 3)] * 40 + [()] * 20), tables=1)
    assert (chart.is_alarming, chart.legend[0], chart.rows[-1]) == (False, "Fair share: 40%", ("Nobody", "20", "20%"))


@pytest.mark.parametrize("winners", [(), (0, 1)])
def test_nobody_stands_out_if_all_fare_alike_every_time(winners):
    assert not wins_chart(won_by(2, [winners] * 50), tables=1).is_alarming


def test_the_length_tells_the_usual_and_the_longest():
    chart = length_chart(findings_of(2, [Finished((), turns) for turns in [1, *range(4, 12), 40]]))
    assert chart.sentence == "Most matches take 4 to 11 turns, and the longest took 40."
    assert chart.rows == [
        ("0 to 4", "2", "20%"),
        ("5 to 9", "5", "50%"),
        ("10 to 14", "2", "20%"),
        ("40 to 44", "1", "10%"),
    ]


@pytest.mark.parametrize(
    ("points", "garnets", "sentence"),
    [
        ((-3, 8), (6, 6), "Most players end with -3 to 8 points, and winners average 8."),
        ((0, 0), (2, 10), "Most players end with 2 to 10 garnets, and winners average 10."),
        ((0, 0), (6, 6), "Nobody scores any points."),
    ],
)
def test_scores_are_points_or_else_garnets(points, garnets, sentence):
    assert scores_chart(findings_of(2, [Finished((1,), 1, points, garnets)]), is_script=False).sentence == sentence


@given(st.lists(st.integers(-(10**12), 10**12) | st.integers(0, 30), min_size=1, max_size=40))
def test_a_histogram_counts_every_value_once_and_stays_in_its_frame(values):
    bins = binned(values)
    assert [each.size for each in bins] == [sum(each.first <= value <= each.last for value in values) for each in bins]
    assert (sum(each.size for each in bins), 5 <= len(bins) <= 14) == (len(values), True)
    for column, each in zip(histogram(bins).columns, bins, strict=True):
        assert 0 <= column.left < column.left + column.width <= 100
        assert (0 < column.height <= HEIGHT) == bool(each.size)


def test_numbers_in_a_row_are_told_as_a_span():
    assert spans([13, 2, 3, 5, 6, 7]) == "2, 3, 5 to 7 and 13"
