"""A question that is answered with all of its options in order."""

import pytest

from engines.core.errors import IllegalActionError
from engines.core.view import PUBLIC, as_json
from engines.house_game import GAME
from tests.engines.house_game.test_rules import answer, asking, closed

RANKING = {"key": "n", "label": "Doors", "kind": "ranking", "options": ["Red", "Blue", "Green"]}


def sent(play, given):
    """As a room takes it, from a form or from the API."""
    action = GAME.read_action({"type": "submit", "answers": {"n": given}})
    play.send(0, GAME.as_meant(play.match.state, 0, action).model_dump())
    return play.match.view(0).my_answers["n"]


def test_it_is_a_list_of_the_options():
    assert sent(asking(RANKING), ["Green", " Red ", "Blue"]) == ("Green", "Red", "Blue")


def test_options_that_are_numbers_are_not_taken_for_places():
    play = asking(RANKING | {"options": ["1", "2", "3"]})
    assert sent(play, ["2", "3", "1"]) == ("2", "3", "1")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["Red", "Blue"], '"Green" is missing'),
        (["Red", "Blue", "Red"], '"Red" is there twice'),
        (["Red", "Blue", "Green", "Pink"], '"Pink" is not one of the options'),
        ("Red", "a list"),
        ([None, 1.5, []], "as text"),
    ],
)
def test_a_bad_ranking_is_refused_with_its_cause(given, cause):
    with pytest.raises(IllegalActionError, match=cause):
        sent(asking(RANKING), given)


def test_an_anonymous_reveal_keeps_each_rankings_order_and_not_the_seats():
    first, second = ["Red", "Green", "Blue"], ["Green", "Red", "Blue"]
    view = closed(answer(asking(RANKING, reveal="anonymous"), first, second)).view(PUBLIC)
    assert as_json(view)["results"][0]["anonymous"] == [[second, first]]
    told = GAME.tell(view.history[-1], ["Ada", "Bo", "Cy"])
    assert "1. Green, 2. Red, 3. Blue; 1. Red, 2. Green, 3. Blue" in told
