"""Defaults and limits. What each option does is tested beside the rule that it changes."""

import pytest

from engines.among_ox import GAME
from engines.core.errors import OptionsError
from engines.core.view import as_json
from tests.engines.among_ox.polus import map_of


def test_the_defaults():
    options = as_json(GAME.read_options({}, GAME.default_seats))
    assert [f"{land['name']} {land['difficulty']}" for land in options.pop("map")] == (
        ["Dropship 5", "Storage 6", "Electrical 6", "Office 7", "O2 8", "Laboratory 9"]
    )
    assert options == {
        "guests": [4, 5, 6, 7],
        "garnets": [6] * 8,
        "tasks": 17,
        "turn_seconds": 180,
        "completion": "each-token",
        "seize": "every-token",
        "gatekeep_counts_own": False,
        "announce": False,
        "reveal": False,
        "secret_garnets": False,
    }


@pytest.mark.parametrize(("seats", "players"), [(4, 3), (5, 3), (6, 3), (7, 4), (12, 6)])
def test_guests_are_the_last_half_but_leave_three_players(seats, players):
    assert GAME.read_options({}, seats).guests == tuple(range(players, seats))


@pytest.mark.parametrize("seats", [3, 13])
def test_the_seat_count_is_limited(seats):
    with pytest.raises(OptionsError, match=r"4.*12"):
        GAME.read_options({}, seats)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("guests", [[0, 1], [4], [-1], [3, 3]]),
        ("garnets", [[6] * 3, [6] * 5, [-1, 6, 6, 6], [1000, 6, 6, 6]]),
        ("map", [map_of(1), map_of(13), map_of()[:5], [*map_of()[:5], {"name": "a", "difficulty": 5}]]),
        ("tasks", [1, 4, 51]),
        ("completion", ["never"]),
        ("seize", ["first-token"]),
    ],
)
def test_a_bad_value_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(OptionsError, match=name):
            GAME.read_options({name: value}, 4)


def test_the_map_names_the_side_rooms_and_flags_solitaire():
    options = GAME.read_options({"map": map_of(2, 3, 4)}, 4)
    assert (GAME.side_rooms(options), options.solitaire) == (tuple("ABCDEF"), ["A", "B"])
