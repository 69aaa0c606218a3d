"""The items that a dealer types or pastes."""

import pytest

from app.games.house_game.desk.item_forms import giving_actions
from app.games.house_game.desk.pinning.cast import Cast
from app.refusals import Invalid

CAST = Cast(("Ada", "Bo"))


def given(text, seats=None):
    actions = giving_actions(text, seats, False, CAST)
    return [(action["seats"], {lot["item"]: lot["count"] for lot in action["items"]}) for action in actions]


@pytest.mark.parametrize("text", ["Chip x20\n\nClue: red\nKey x0", "Chip\t20\r\nClue: red\t\r\n"])
def test_the_same_items_go_to_all_who_are_ticked(text):
    assert given(text, [1]) == [([1], {"Chip": 20, "Clue: red": 1})]


@pytest.mark.parametrize("text", ["Player\tChip\tCard\nBo\t0\tKey\nAda\t20\t7", "Ada: Chip x20; 7\nBo: Key"])
def test_rows_give_each_player_their_own(text):
    assert given(text) == [([0], {"Chip": 20, "7": 1}), ([1], {"Key": 1})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada\tKey\nBoo\tMap", '"Boo"'),
        ("Ada: Key\nBoo: Map", '"Boo"'),
        ("Adda\tKey", "several cells"),
        ("Chip x1.5", "Line 1"),
        (" ", "at least one"),
    ],
)
def test_a_doubtful_line_gives_nothing(text, cause):
    with pytest.raises(Invalid, match=cause):
        given(text)
