import pytest

from engines.core.view import PUBLIC
from engines.oxing_ring import GAME
from tests.engines.oxing_ring.duel import NAMES, act, play, start


def last_told(match):
    return GAME.tell(match.view(PUBLIC).history[-1], NAMES)


@pytest.mark.parametrize(
    ("before", "turns", "words"),
    [
        ({}, "00", "Both bid 0. Nobody moves."),
        ({}, "--", "Both ran out of time and bid 0. Nobody moves."),
        ({}, "0-", "Ada bid 0, Bo ran out of time and bid 0. Nobody moves."),
        ({}, "13", "Ada bid 1, Bo bid 3. Bo pushes 2 spaces. Stamina: Ada -1, Bo -3."),
        ({"stamina": (38, 40)}, "10", "Ada bid 1, Bo bid 0. Ada pushes 1 space. Stamina: Ada +2."),
        (
            {"stamina": (1, 1)},
            "11",
            "Both bid 1. Nobody moves. Stamina: Ada -1, Bo -1. Both are spent, and get 10 back.",
        ),
        ({"position": -3}, "01", "Ada bid 0, Bo bid 1. Bo pushes Ada off the ring and wins round 1!"),
        ({"position": -1}, "00 00", "Both bid 0. Tie 2 of 3."),
        ({"position": -1}, "00 00 00", "Both bid 0. A third tie in a row: Bo is ahead and wins round 1!"),
        ({}, "30 03", "Ada bid 0, Bo bid 3. Foul by Bo! Nobody wins round 2. Stamina: Bo -3."),
        ({}, "30 30 30", "Bo wins the match: Ada fouled three times."),
        ({"stamina": (9, 2)}, "02", "Ada wins the match: Bo has no stamina left."),
        ({}, "02 02 " * 3, "Bo wins the match with three rounds."),
        ({}, "-- " * 5, "The match is abandoned, with no winner."),
    ],
)
def test_what_happened_in_words(before, turns, words):
    assert last_told(play(turns, **before)) == words


def test_a_resignation_in_words():
    assert last_told(act(start(), 0, type="resign")) == "Bo wins the match: Ada resigned."


def test_the_last_reveal_outlasts_the_ending_and_says_where_the_oxen_went():
    assert start().view(PUBLIC).last_reveal is None
    view = play("20", position=3, wins=(2, 0)).view(PUBLIC)
    assert (view.last_reveal.bids, view.last_reveal.reached, view.position) == ((2, 0), 5, 0)
