"""A row for each player, typed or pasted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.house_game.desk.by_hand.own_rows import read_own_rows, write_own_rows

NAMES = ("Ada", "Bo: Jr", "Cy")


@pytest.mark.parametrize(
    "text",
    [
        "ada: Red, Blue\n\nBo: Jr: Green\nCy:",
        "Ada: Red; Blue\nBo: Jr:Green",
        "Player\tFirst\tSecond\r\nBo: Jr\tGreen\t\r\nAda\tRed\tBlue\r\nCy\t\t\r\n",
        "Ada\tRed, Blue\nBo: Jr\tGreen",
    ],
)
def test_rows_are_read_however_they_come(text):
    assert read_own_rows(text, NAMES) == {0: ["Red", "Blue"], 1: ["Green"]}


@pytest.mark.parametrize("text", ["Ada: Red\nZed: Blue", "Ada: Red\nAda: Blue", "Ada\tRed\n\tBlue", "Ada: Red\nBlue"])
def test_a_row_that_is_not_clearly_one_players_is_refused_by_its_line(text):
    with pytest.raises(ValueError, match="line 2"):
        read_own_rows(text, NAMES)


VALUES = st.lists(st.sampled_from(["Ox", "0,0", "a; b", '"Hi"', 'say "x", then', "a: b"]), min_size=1, max_size=3)


@given(st.dictionaries(st.integers(0, 2), VALUES))
def test_what_is_written_reads_back(values):
    assert read_own_rows(write_own_rows(values, NAMES), NAMES) == values
