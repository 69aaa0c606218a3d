"""What a dealer types or pastes becomes the right panels, and comes back from them for editing."""

import pytest

from app.formats.spreadsheets import clipboard_text
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.editing import Entry, cells_of, entries, form_of
from app.games.house_game.desk.pinning.form import PinForm, pinning_actions, read_pins
from app.refusals import Invalid
from engines.house_game.panels import Pinned
from engines.house_game.view import Place
from tests.games.house_game.panels.drawing import panel

CAST = Cast(("Ada", "Bo Li", "X", "Red"))


def pins(kind, text, notes=None, **fields):
    return read_pins(PinForm(title="Title", kind=kind, text=text, **fields), CAST, [] if notes is None else notes)


def pinned(kind, text, **fields):
    ((only, _),) = pins(kind, text, **fields)
    return only


def labels(board):
    return board.columns, board.rows, {space: [piece.label for piece in pile] for space, pile in board.pieces.items()}


def test_a_table_keeps_quoted_blank_and_missing_cells_and_names_players():
    text = 'Who\t"Said\nlast"\tPoints\r\nada\t"Yes, ""no""\nmaybe"\t-5\r\n\r\nBo Li\t\t\'=1\r\nX\t@X wins\r\n'
    table = pinned("table", text)
    assert table.head == ("Who", "Said last", "Points")
    assert table.rows == (("<@0>", 'Yes, "no" / maybe', "-5"), ("<@1>", "", "=1"), ("X", "<@2> wins", ""))


@pytest.mark.parametrize(("cell", "count"), [("1 / 2", 0), ('"1\n2"', 1)])
def test_the_dealer_is_told_when_a_cells_lines_are_joined(cell, count):
    notes = []
    assert pinned("table", f"Good\tPrice\nFig\t{cell}", notes=notes).rows == (("Fig", "1 / 2"),)
    assert len(notes) == count


@pytest.mark.parametrize(
    "text",
    [
        "Good,Price\nFig,3",
        "Good;Price\nFig;3\n",
        "| Good | Price |\n| --- | --- |\n| Fig | 3 |",
        "\ufeff\t\t\n\tGood\tPrice\t\n\tFig\t3\t",
    ],
)
def test_a_table_can_be_typed_without_tabs_or_have_margins(text):
    assert pinned("table", text) == panel("table", head=["Good", "Price"], rows=[["Fig", "3"]])


def test_a_column_of_thousands_is_one_column():
    assert pinned("table", "Pot\n1,200\n13,000.50", headings=False).rows == (("Pot",), ("1,200",), ("13,000.50",))


@pytest.mark.parametrize(
    "text",
    [
        "\t\tK\nP\t\t\n",
        "\t\tK\r\nP",
        ". . K\nP . .",
        ",,K\nP,,",
        ";a;b;c\n2;;;K\n1;P;;",
        "\ta\tb\tc\n2\t\t\tK\n1\tP",
        "\tA\tB\tC\n1\tP\t\t\n2\t\t\tK\n",
        "2\t\t\tK\n1\tP\t\t\n\ta\tb\tc",
        "\t1\t2\nA\tP\t\nB\t\t\nC\t\tK",
        "The board\n\n\ta\tb\tc\t\n2\t\t\tK\t2\n1\tP\t\t\t1\n\ta\tb\tc\t",
    ],
)
def test_a_grid_is_read_as_it_looks_or_by_its_coordinates(text):
    assert labels(pinned("grid", text)) == (3, 2, {"a1": ["P"], "c2": ["K"]})


def test_a_grid_of_numbers_has_no_coordinates_and_keeps_its_blank_rows():
    assert labels(pinned("grid", "1\t2\n2\t1\n\t\n")) == (2, 3, {"a2": ["2"], "a3": ["1"], "b2": ["1"], "b3": ["2"]})
    assert labels(pinned("grid", "4 x 2")) == (4, 2, {})


def test_brackets_give_a_piece_its_owner_and_looks():
    cells = ["K (bo li, red, Star)", '"Ada\nGold (old)"', "9 (Red, hidden)", "X", "Ada (hidden)"]
    assert pinned("grid", "\t".join(cells)).model_dump()["pieces"] == {
        "a1": ({"label": "K", "owner": 1, "colour": "red", "shape": "star"},),
        "b1": ({"label": "<@0>", "owner": 0}, {"label": "Gold (old)"}),
        "c1": ({"label": "", "owner": 3, "hidden": True},),
        "d1": ({"label": "X"},),
        "e1": ({"label": "", "hidden": True},),
    }


@pytest.mark.parametrize(
    ("kind", "text", "fields", "cause"),
    [
        ("grid", "27x2", {}, "27 by 2"),
        ("grid", "a\n" * 5000, {}, "1 by 5000"),
        ("grid", "9 (Adda, hidden)\t", {}, "brackets"),
        ("cards", "a;" * 5000, {}, "too many"),
        ("table", "a\t" * 51, {}, "50 columns"),
        ("table", "\t".join("a" * 30) + "\n" + "a\n" * 1500, {}, "64 KB"),
        ("text", "Hush", {"seats": ()}, "Tick the players"),
        ("rows", "Spy\nGuard", {}, "name of its player"),
    ],
    ids=range(8),
)
def test_what_cannot_be_pinned_as_meant_is_refused_with_its_cause(kind, text, fields, cause):
    with pytest.raises(Invalid, match=cause):
        pins(kind, text, **fields)


@pytest.mark.parametrize(
    "text",
    [
        'Player\tRole\nbo li\t"Spy\nfor now"\nAda\tGuard\nX\t\n',
        'Role\tName\nGuard\tAda\n"Spy\nfor now"\tBo Li',
        '\tAda\tBo Li\nRole\tGuard\t"Spy\nfor now"',
    ],
)
def test_one_cell_for_each_player_is_a_text_of_their_own(text):
    assert [(pin.seats, pin.panel.text) for pin in pins("rows", text)] == [((0,), "Guard"), ((1,), "Spy\nfor now")]


def test_a_row_goes_to_the_player_who_is_headed_as_such_and_not_to_their_target():
    (only,) = pins("rows", "Target\tPlayer\tPay\nBo Li\tAda\t3")
    assert (only.seats, only.panel.head, only.panel.rows) == ((0,), ("Target", "Pay"), (("<@1>", "3"),))


def test_a_row_with_no_name_does_not_replace_the_headings():
    assert pins("rows", "Player\tRole\tPay\n\tSpy\t9\nAda\tGuard\t3")[0].panel.head == ("Role", "Pay")


def test_the_row_of_someone_who_is_not_here_is_not_shown_as_headings():
    notes = []
    (only,) = pins("rows", "Zed\tSpy\t9\nAda\tGuard\t3", notes)
    assert (only.panel.head, '"Zed"' in notes[0]) == (None, True)


PILE = [{"label": "a; b (red)", "owner": 3, "arrows": [[0, 1]]}, {"hidden": True, "colour": "red"}, {"label": "<@2>"}]


@pytest.mark.parametrize(
    "original",
    [
        panel("text", "<@0>'s clue", text="<@1> leads,\n<@0>s follow"),
        panel("table", head=["Who", "+/-"], rows=[["<@2>", '"5", or so'], ["<@1> and <@0>", "-1"]]),
        panel("table", rows=[["a, b"], ["c, d"]]),
        panel("cards", items=[*PILE, {"label": ""}]),
        panel("grid", columns=2, rows=2, pieces={"a1": PILE, "b2": PILE[:1]}, walls=[["a1", "a2"]], flipped=True),
        panel("grid", columns=1, rows=1),
        panel("grid", columns=2, rows=1, trays=[["hand"]], pieces={"hand": PILE}),
        panel("hexes", radius=1, pieces={"-1,0": PILE}),
        panel("board", spaces={"Home": [0, 0], "Far away": [1, 1]}, pieces={"Far away": PILE}),
    ],
    ids=lambda original: original.kind,
)
def test_a_scripts_panel_comes_back_from_the_form_unchanged(original):
    assert read_pins(form_of(Entry((1,), (original,)), CAST), CAST, []) == [(original, (1,))]


def test_a_grid_that_is_copied_for_a_spreadsheet_pastes_back():
    board = pinned("grid", "=1\t7\n\u265e (Ada)\t@X")
    copied = clipboard_text(cells_of(board, CAST))
    assert "\t=" not in copied
    assert pinned("grid", copied) == board


@pytest.mark.parametrize("text", ["Ada\tSpy\nX\tGuard", "Who\tRole\tPay\nAda\tSpy\t1\nAda\tCook\t2\nX\tGuard\t3"])
def test_each_players_own_rows_are_edited_together(text):
    given = pins("rows", text)
    (entry,) = entries((), [Place(pin.seats[0], (Pinned(pin.panel),), (), ()) for pin in given])
    assert read_pins(form_of(entry, CAST), CAST, []) == given


@pytest.mark.parametrize(
    ("old", "new", "hidden"),
    [
        (("Title", None), None, []),
        (("Title", None), (0,), [("Title", None)]),
        (("Old", None), None, [("Old", None)]),
        (("Title", (0, 1)), (1, 2), [("Title", [0])]),
        (("Title", (0, 1)), None, [("Title", [0, 1])]),
        (("@Ada", (0,)), (0,), [("<@0>", [0])]),
    ],
)
def test_an_edit_takes_the_old_panel_from_whoever_does_not_get_the_new(old, new, hidden):
    form = PinForm(title="Title", kind="text", text="Hi", seats=new, replaces={"title": old[0], "seats": old[1]})
    *hides, show = pinning_actions(form, CAST)
    assert ([(hide["title"], hide["seats"]) for hide in hides], show["seats"]) == (hidden, new)
