import pytest

from app.formats.spreadsheets import clipboard_text
from app.games.house_game.desk import columns
from app.refusals import Invalid

NAMES = ("Ada", "Bo", "=Cy")
FOUR = (*NAMES, "Di")


def read_column(*arguments):
    return columns.read_column(*arguments)[:2]


def as_copied(*cells):
    """Excel ends every row, and Google Sheets only separates them. A text box then makes each break a line feed."""
    return ["\r\n".join(cells) + "\r\n", "\n".join(cells) + "\n", "\n".join(cells), "\t".join(cells)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3\n-1\n0\n", ["3", "-1", "0"]),
        ("\ufeff3\r\n\r\n+2\r\n", ["3", "", "2"]),
        ("\n1\n2", ["", "1", "2"]),
        ("1 200\n\u22124\n 3.00 ", ["1200", "-4", "3"]),
        ("bo\t5\n'=Cy\t6", ["", "5", "6"]),
        ("Player\tPick\tScore\n=Cy\t9\t1\nAda\t4\t2\nBo\t\t", ["2", "", "1"]),
        ("Player\tPick\tScore\nAda\t4\t2\nBo\t7", ["2", "", ""]),
        ("Round 3\n\nName\tPoints\nBo\t5", ["", "5", ""]),
        ("\tBo\t5\t\n\tAda\t4\t", ["4", "5", ""]),
        ("Points\n1\n2\n3", ["1", "2", "3"]),
        ('Round 3\n\nPoints\n"1"\n""\n3', ["1", "", "3"]),
        ('"Name"\t"Points"\n"Bo"\t"5"', ["", "5", ""]),
        ("Points\n1\n2\n\n", ["1", "2", ""]),
        ("Bo\uff1a\uff15\nAda \u2013\u06f3", ["-3", "5", ""]),
        ("$100\n-$5\n€1,000.00", ["100", "-5", "1000"]),
        ("Bo: 5\n\n=Cy, -1\nada +2", ["2", "5", "-1"]),
    ],
)
def test_numbers_are_read_as_spreadsheets_copy_them(text, values):
    assert read_column(text, NAMES, True, "points") == (values, [])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('"Two\nlines"\nSay "hi"\n"A ""quote"""', ["Two\nlines", 'Say "hi"', 'A "quote"']),
        ('"Spy" is you\nb\nc', ['"Spy" is you', "b", "c"]),
        ('"Spy" is you\n"Two\nlines"\n"Hush"', ['"Spy" is you', "Two\nlines", '"Hush"']),
        ('Player,Notes\nBo,"Guard, first"\nAda,Spy', ["Spy", "Guard, first", ""]),
        ("Name;Note\nBo;Guard, first", ["", "Guard, first", ""]),
        ('"open\nb\nc', ['"open', "b", "c"]),
        ("Bo\nAda\nBo", ["Bo", "Ada", "Bo"]),
        ("Bo: yes\nb\nc", ["Bo: yes", "b", "c"]),
        ("Ada\tYes\nBo\tNo\nAda\tMaybe", ["Yes\n\nMaybe", "No", ""]),
        ("Ada\t\nBo\t\n=Cy\t", ["", "", ""]),
    ],
)
def test_notes_keep_their_lines_and_quotes(text, values):
    assert read_column(text, NAMES, False, "notes") == (values, [])


@pytest.mark.parametrize(
    ("text", "values", "problem"),
    [
        ("Total\n1\n2\n3", ["1", "2", "3"], 'Line 1, "Total", was taken for a heading.'),
        ("Points\n1\n2\n", ["1", "2", ""], "That is 2 lines for 3 players. Check that each is on the right one."),
        ("Points\n7", ["7", "", ""], "That is 1 line for 3 players. Check that each is on the right one."),
        ("Bo\tAda\n1\t2", ["2", "1", ""], "The players were taken to run from left to right."),
        ("7\n", ["7", "7", "7"], "That is one number, so it was given to everyone."),
        ("Ada\t1\t2", ["2", "", ""], 'No column is headed "Points", so the last was taken.'),
        ("#\tName\tPoints\n1\tBo\t9\n2\tAda\t8", ["8", "9", ""], "Column 2 was taken to say whom each row is for."),
        ("9\tBo\n8\tAda\n7\t=Cy", ["8", "9", "7"], "Column 2 was taken to say whom each row is for."),
        ("Ada\t1\n\t2", ["1", "", ""], "Line 2 has no name."),
        ("1\n2", ["1", "2", ""], "That is 2 lines for 3 players. Check that each is on the right one."),
        ("1\n2\n3\n4", ["1", "2", "3"], "That is 4 lines for 3 players. Check that each is on the right one."),
        ("1\n2.5\n3", ["1", "2.5", "3"], 'Bo: "2.5" is not a whole number.'),
        ("Ada\t1\nBob\t2", ["1", "", ""], 'Line 2: nobody here is called "Bob".'),
        ("Bob\t2\nAda\t1", ["1", "", ""], 'Line 1: nobody here is called "Bob".'),
        ("Ada\t1\nada\t2", ["1", "", ""], "Line 2: Ada is there twice. The first line counts."),
    ],
)
def test_a_doubt_is_named(text, values, problem):
    assert read_column(text, NAMES, True, "points") == (values, [problem])


def test_what_the_desk_copies_can_be_pasted_back_sorted():
    rows = [["Player", "Why", "Score"], ["=Cy", "a\tb\nc", 3], ["Ada", '"No', -1], ["Bo", None, 0]]
    assert read_column(clipboard_text(rows), NAMES, True, "points") == (["-1", "0", "3"], [])


@pytest.mark.parametrize(
    ("heading", "values"), [("points", ["10", "20", ""]), ("garnets", ["1", "2", ""]), ("notes", ["a", "b", ""])]
)
def test_one_table_fills_each_column_by_its_heading(heading, values):
    text = "Player\tScore\tNote\tpoints\tGarnets\nBo\t0\tb\t20\t2\nAda\t0\ta\t10\t1"
    assert read_column(text, NAMES, heading != "notes", heading) == (values, [])


def test_typed_notes_go_to_the_names_that_start_them():
    doubt = "Each line was taken to start with the player whom it is for."
    assert read_column("Bo: a\n=Cy: b: c\nAda: d", NAMES, False, "notes") == (["d", "a", "b: c"], [doubt])


def test_a_typed_name_may_have_spaces():
    assert read_column("Bo Li,2\nBo 3", ("Bo", "Bo Li"), True, "points") == (["3", "2"], [])


def test_a_whole_sheet_is_refused():
    with pytest.raises(Invalid, match="too much"):
        read_column("1\t" * 400 + "\n1" * 400, NAMES, True, "points")


@pytest.mark.parametrize("text", as_copied("Role", "Spy", "Guard", "Doctor", ""))
def test_a_blank_last_cell_does_not_move_each_secret_one_seat(text):
    assert read_column(text, FOUR, False, "notes")[0] == ["Spy", "Guard", "Doctor", ""]


def test_a_first_note_that_could_be_a_heading_is_named():
    values, (doubt,) = read_column("Rolle\nSpy\nGuard\nDoctor\n", FOUR, False, "notes")
    assert values[0] == "Rolle"
    assert '"Rolle"' in doubt
    assert read_column("Rolle\nSpy\nGuard\nDoctor\n\n", FOUR, False, "notes")[0] == ["Spy", "Guard", "Doctor", ""]


@pytest.mark.parametrize("heading", [(), ("Points",), ("Total",)])
@pytest.mark.parametrize("cells", [("5", "", "", ""), ("", "5", "", ""), ("", "", "", "5"), ("5", "")])
def test_one_number_among_blank_cells_goes_to_one_player(heading, cells):
    for text in as_copied(*heading, *cells):
        assert read_column(text, FOUR[: len(cells)], True, "points")[0] == list(cells), text


def test_ambiguous_numbers_wait_for_the_dealer_to_say_what_they_mean():
    text = "1,200\n25.000\n3"
    column = columns.read_column(text, NAMES, True, "points")
    assert (column.values, len(column.problems), column.is_ambiguous) == (["1,200", "25.000", "3"], 2, True)
    assert columns.read_column(text, NAMES, True, "points", grouped=True) == (["1200", "25000", "3"], [], False)


def test_problems_that_are_not_shown_are_counted():
    assert read_column("Ada\t1\n" + "Zed\t2\n" * 35, NAMES, True, "points")[1][-1] == "And 5 more."
