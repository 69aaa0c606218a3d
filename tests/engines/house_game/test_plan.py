"""A dealer's planned rounds are known by their place."""

import pytest

from engines.core.catalogue import find_game
from engines.core.errors import IllegalActionError
from engines.core.view import DEALER
from tests.engines.house_game.test_rules import NUMBER, table
from tests.engines.plays import Play

VOTE = {"title": "Vote", "questions": [NUMBER]}


def run(play, round, **fields):
    """Opens and closes a round, and returns the place that it was known by."""
    play.deal({"type": "open", "round": round, **fields})
    place = play.match.view(0).round.planned
    play.deal({"type": "close"})
    return place


def test_rounds_that_are_alike_are_played_one_at_a_time():
    play = table(rounds=[VOTE, VOTE])
    assert [run(play, VOTE) for _ in range(3)] == [0, 1, None]


def test_an_edited_round_keeps_its_place_and_an_extra_one_takes_none():
    play = table(rounds=[VOTE, VOTE, VOTE])
    places = run(play, VOTE, extra=True), run(play, VOTE | {"title": "Edited"}, planned=1)
    assert (places, play.match.view(DEALER).plan_played) == ((None, 1), (1,))


def test_the_first_version_knows_an_edited_round_by_its_title():
    game = find_game("house-game", 1)
    play = Play(game, game.read_options({"rounds": [VOTE, VOTE]}, 3), ["random"] * 3, "seed")
    assert run(play, VOTE | {"text": "Edited"}) == 0


@pytest.mark.parametrize("fields", [{"planned": 1}, {"planned": 0, "extra": True}])
def test_a_place_that_makes_no_sense_is_refused(fields):
    with pytest.raises(IllegalActionError, match="planned"):
        run(table(rounds=[VOTE]), VOTE, **fields)


def test_a_side_round_takes_no_number():
    play = table()
    run(play, VOTE | {"title": "Round 1"})
    run(play, VOTE)
    assert play.match.view(DEALER).next_title == "Round 2"
