import pytest
from bs4 import BeautifulSoup

from app.games.house_game.desk.cells import as_table, read_cells
from app.refusals import Invalid
from app.web.markdown import markdown


def shown(text):
    table = BeautifulSoup(markdown(as_table(text)), "html.parser")
    return [[cell.get_text() for cell in row.select("th, td")] for row in table.select("tr")]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('Who\tWhy\r\nAda\t"Two\nlines"\r\nBo\t"Hush"\r\n', [["Who", "Why"], ["Ada", "Two lines"], ["Bo", '"Hush"']]),
        ('Who\tWhy\n"Spy" Bo\t6"\nAda\t"a ""b""\nc"', [["Who", "Why"], ['"Spy" Bo', '6"'], ["Ada", 'a "b" c']]),
        ("\t\nWho\tSum\n_Bo_\t2*3*4\na|b\tc\\\n\t\n", [["Who", "Sum"], ["_Bo_", "2*3*4"], ["a|b", "c\\"]]),
        ("\tOne\tTwo\nAda\t1\t2\nBo\t3", [["", "One", "Two"], ["Ada", "1", "2"], ["Bo", "3", ""]]),
    ],
)
def test_pasted_cells_are_drawn_as_the_same_table(text, rows):
    assert shown(text) == rows


@pytest.mark.parametrize("text", ["", "a\tb", "a\nb", "\tIndented\n\tprose", "a\tb\nThen prose", "Prose\na\tb\nc\td"])
def test_other_text_is_left_alone(text):
    assert as_table(text) is None


def test_quotes_that_never_close_lose_no_row():
    assert read_cells('a"\t"b\n' * 1000) == [['a"', '"b']] * 1000


@pytest.mark.parametrize("text", ["x" * 200_000, "x\n" * 10_001], ids=["cell", "column"])
def test_an_enormous_paste_is_refused(text):
    with pytest.raises(Invalid, match="too much"):
        read_cells(text)
