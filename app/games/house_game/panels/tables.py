"""A table of texts, numbers and players."""

import re
from collections.abc import Sequence
from itertools import chain

from markupsafe import Markup
from msgspec import Struct

from app.games.house_game.panels.changes import changed_cells
from app.web.markdown import markdown
from app.web.mentions import with_players
from engines.core.mentions import MENTION
from engines.house_game.panels import Pinned, TablePanel

_NUMBER = re.compile(r"\**[-+\N{MINUS SIGN}]?[$€£]?[0-9][0-9,.]*%?\**")
_NO_VALUE = frozenset(("", "-", "\N{EN DASH}", "—", "?"))
_MARKUP = re.compile(r"[*`]|https?://|/pictures/")
_LONGEST_ON_ONE_LINE = 24


class Cell(Struct, frozen=True):
    html: Markup
    classes: str


class Row(Struct, frozen=True):
    cells: tuple[Cell, ...]
    lacks: int
    """How many cells it is short of the widest row."""
    seat: int | None
    """The player whom it is about: the first that has a cell to themselves."""


class DrawnTable(Struct, frozen=True):
    head: Row | None
    rows: list[Row]


def drawn_table(pinned: Pinned, names: Sequence[str]) -> DrawnTable:
    panel, before = pinned.panel, pinned.before
    assert isinstance(panel, TablePanel)
    width = max(map(len, (panel.head or (), *panel.rows)))
    numeric = _numeric_columns(panel.rows)
    html_of = {text: _html(text, names) for text in {*(panel.head or ()), *chain(*panel.rows)}}

    def drawn(texts: Sequence[str], changed: set[int]) -> Row:
        cells = []
        for column, text in enumerate(texts):
            kind = "number" if column in numeric else "passage" if _may_wrap(text) else ""
            cells.append(Cell(html_of[text], f"{kind} changed".strip() if column in changed else kind))
        players = (int(found[1]) for found in map(MENTION.fullmatch, texts) if found)
        return Row(tuple(cells), width - len(texts), next(players, None))

    changes = changed_cells(before.rows if isinstance(before, TablePanel) else panel.rows, panel.rows)
    rows = [drawn(texts, changed) for texts, changed in zip(panel.rows, changes, strict=True)]
    return DrawnTable(drawn(panel.head, set()) if panel.head else None, rows)


def _numeric_columns(rows: Sequence[Sequence[str]]) -> set[int]:
    numbers, words = set(), set()
    for row in rows:
        for column, text in enumerate(row):
            if _NUMBER.fullmatch(text):
                numbers.add(column)
            elif text not in _NO_VALUE:
                words.add(column)
    return numbers - words


def _may_wrap(text: str) -> bool:
    """A mention is drawn far wider than it is typed, so a cell with more than one is never short."""
    return len(text) > _LONGEST_ON_ONE_LINE or text.count("<@") > 1


def _html(text: str, names: Sequence[str]) -> Markup:
    return with_players(markdown(text) if _MARKUP.search(text) else text, names)
