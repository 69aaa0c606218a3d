"""The two characters that stand for a name on a board."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import iter_graphemes

from app.people.initials import initials


@pytest.mark.parametrize(
    "expected",
    [
        {"Ada Lovelace": "AL", "bob": "Bo", "X": "X", "ßeta": "ße"},
        {"Maria": "Mi", "Marta": "Mt"},
        {"Samantha": "Sn", "Sam": "Sa"},
        {"Ada": "Ad", "Ada (2)": "A2"},
        {"Bramble Bot": "Br", "Biscuit Bot": "Bi", "Clover Bot": "CB"},
        {"Player 1": "P1", "Player 10": "10", "Player 11": "11"},
        {"Olga": "Ol", "Otto Ito": "Ot"},
        {"Дмитрий": "Дм", "李小龙": "李龙", "李小明": "李明", "\u2068שרה\u2069": "שר"},
        {"प्रिया": "प्रिया", "🇫🇷🇩🇪🇮🇹": "🇫🇷🇩🇪", "🐂 Ox": "Ox", "...": ".."},
    ],
)
def test_initials(expected):
    assert initials(tuple(expected)) == tuple(expected.values())


@given(st.lists(st.text("aA1l ", max_size=4) | st.text(max_size=24), max_size=24))
def test_nobody_shares_initials(names):
    assert len(set(initials(tuple(names)))) == len(names)


def test_twelve_namesakes_still_have_two_characters_each():
    assert {len([*iter_graphemes(each)]) for each in initials(("Former player",) * 12)} == {2}
