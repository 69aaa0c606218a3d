import pytest

from app.games.house_game.columns import read_column
from app.spreadsheets import clipboard_text

NAMES = ("Ada", "Bo", "=Cy")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3\n-1\n0\n", ["3", "-1", "0"]),
        ("\ufeff3\r\n\r\n+2\r\n", ["3", "", "2"]),
        ("\n1\n2", ["", "1", "2"]),
        ("1,200\n\u22124\n 3.00 ", ["1200", "-4", "3"]),
        ("bo\t5\n'=Cy\t6", ["", "5", "6"]),
        ("Player\tPick\tScore\n=Cy\t9\t1\nAda\t4\t2\nBo\t\t", ["2", "", "1"]),
    ],
)
def test_numbers_are_read_as_spreadsheets_copy_them(text, values):
    assert read_column(text, NAMES, numbers=True) == (values, [])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('"Two\nlines"\nSay "hi"\n"A ""quote"""', ["Two\nlines", 'Say "hi"', 'A "quote"']),
        ('"Spy" is you\nb\nc', ['"Spy" is you', "b", "c"]),
        ('"open\nb\nc', ['"open', "b", "c"]),
        ("Bo\nAda\nBo", ["Bo", "Ada", "Bo"]),
    ],
)
def test_notes_keep_their_lines_and_quotes(text, values):
    assert read_column(text, NAMES, numbers=False) == (values, [])


@pytest.mark.parametrize(
    ("text", "values", "problem"),
    [
        ("Points\n1\n2\n3", ["1", "2", "3"], 'Line 1, "Points", was taken for a heading.'),
        ("1\n2", ["1", "2", ""], "That is 2 lines for 3 players. Check that each is on the right one."),
        ("1\n2\n3\n4", ["1", "2", "3"], "That is 4 lines for 3 players. Check that each is on the right one."),
        ("1\n2.5\n3", ["1", "", "3"], 'Bo: "2.5" is not a whole number.'),
        ("Ada\t1\nBob\t2", ["1", "", ""], 'Line 2: nobody here is called "Bob".'),
        ("Bob\t2\nAda\t1", ["1", "", ""], 'Line 1: nobody here is called "Bob".'),
        ("Ada\t1\nada\t2", ["1", "", ""], "Line 2: Ada is there twice. The first line counts."),
    ],
)
def test_a_doubt_is_named(text, values, problem):
    assert read_column(text, NAMES, numbers=True) == (values, [problem])


def test_what_the_desk_copies_can_be_pasted_back_sorted():
    rows = [["Player", "Why", "Score"], ["=Cy", "a\tb\nc", 3], ["Ada", '"No', -1], ["Bo", None, 0]]
    assert read_column(clipboard_text(rows), NAMES, numbers=True) == (["-1", "0", "3"], [])
