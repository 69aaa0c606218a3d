import pytest

from app.games.house_game.panels.changes import board_change, changed_cells, new_cards
from engines.house_game.panels import Piece


def pieces(labels):
    return tuple(Piece(label=label) for label in labels)


@pytest.mark.parametrize(
    ("before", "now", "gained", "lost", "moves"),
    [
        ({"a": "K", "b": "P"}, {"c": "K", "b": "P"}, "c", "a", ["ac"]),
        ({"a": "K", "b": "P"}, {"b": "K"}, "b", "ab", ["ab"]),
        ({"a": "K", "b": "P"}, {"a": "P", "b": "K"}, "ab", "ab", ["ba", "ab"]),
        ({"a": "PPP"}, {"a": "P", "b": "P", "c": "P"}, "bc", "a", ["ab", "ac"]),
        ({"a": "KP"}, {"a": "PK"}, "", "", []),
        ({"a": "P"}, {"a": "P", "b": "P"}, "b", "", []),
        ({"a": "P", "b": "P"}, {"c": "P", "d": "P"}, "cd", "ab", []),
        ({"a": "PP"}, {"b": "P"}, "b", "a", []),
    ],
    ids=["move", "capture", "swap", "scatter", "same pile", "placed", "either way", "unequal"],
)
def test_a_move_is_told_only_when_it_is_certain(before, now, gained, lost, moves):
    change = board_change(*({space: pieces(pile) for space, pile in board.items()} for board in (before, now)))
    assert (change.gained, change.lost) == (set(gained), set(lost))
    assert ["".join(move) for move in change.moves] == moves


@pytest.mark.parametrize(
    ("before", "now", "new"),
    [("123", "13", set()), ("123", "321", set()), ("12", "122", {2}), ("7XX", "XXX", {0}), ("", "12", {0, 1})],
)
def test_only_a_card_that_was_not_there_is_new(before, now, new):
    assert new_cards(pieces(before), pieces(now)) == new


def test_a_players_row_is_followed_through_a_ranking():
    before = [("1", "<@0>", "5"), ("2", "<@1>", "3")]
    assert changed_cells(before, [("1", "<@1>", "9"), ("2", "<@0>", "5")]) == [{0, 2}, {0}]


def test_a_row_that_is_put_on_top_leaves_the_others_unchanged():
    assert changed_cells([("R1", "4")], [("R2", "4"), ("R1", "4")]) == [{0, 1}, set()]


def test_rows_with_no_names_are_compared_by_position():
    assert changed_cells([("x", "1"), ("x", "2"), ()], [("x", "1"), ("x", "3", "", "4")]) == [set(), {1, 3}]
