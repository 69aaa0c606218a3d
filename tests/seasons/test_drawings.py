"""What portraits are drawn from, and those that a cast begins with."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import astuple, replace

from app.seasons.drawings import CHOICES, NaturalSkin, first_drawing
from app.web.portraits import svg
from engines.season.progress import MOST_PLAYERS


def test_any_two_of_a_new_cast_differ_in_several_parts():
    cast = [first_drawing(number) for number in range(MOST_PLAYERS)]
    for one, other in combinations(cast, 2):
        assert sum(a != b for a, b in zip(astuple(one), astuple(other), strict=True)) >= 3
    assert len({drawing.hair for drawing in cast[:16]}) == 16
    assert not {drawing.skin for drawing in cast} & set(NaturalSkin.__args__)


def test_the_first_drawings_of_a_stored_season_never_change():
    assert [astuple(first_drawing(number)) for number in (0, 100)] == [
        ("sky", "short", "black", "smile", "none", "none", "none", "slate", "rose"),
        ("lilac", "braids", "black", "wink", "none", "none", "none", "slate", "leaf"),
    ]


@pytest.mark.parametrize("part", CHOICES)
def test_each_choice_draws_something_different(part):
    files = {svg(replace(first_drawing(0), **{part: choice})) for choice in CHOICES[part]}
    assert len(files) == len(CHOICES[part])
    assert {ElementTree.fromstring(file).tag for file in files} == {"{http://www.w3.org/2000/svg}svg"}
