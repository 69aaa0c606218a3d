"""Cells as a dealer pastes or types them, and as they are written back into the box for editing."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from app.formats.spreadsheets import clipboard_text
from app.games.house_game.desk.cells import Row, read_cells
from app.games.house_game.desk.columns import rectangle
from engines.core.text import tidy

_NAMES_OF_MARKS = {"|": "bar", ";": "semicolon", ",": "comma"}
_NUMBER_WITH_COMMAS = re.compile(r"\W?\d+(,\d{3})*(,\d{1,2}|\.\d+)?")
_RULE_UNDER_HEADINGS = re.compile(r":?-{3,}:?")


def read_sheet(text: str, notes: list[str], marks: str = "|;,") -> list[Row]:
    """Returns rows that are all of one width. A phone has no tab key, so without tabs any of `marks` may part cells."""
    mark = "\t" if "\t" in text else _mark_between_cells(text, marks)
    if mark != "\t":
        notes.append(f"Each {_NAMES_OF_MARKS[mark]} was taken to start a new cell.")
    rows = [[_unguarded(cell.strip()) for cell in row] for row in rectangle(read_cells(text, mark))]
    return [row for row in rows if not (mark == "|" and any(map(_RULE_UNDER_HEADINGS.fullmatch, row)))]


def without_blank_lines(rows: list[Row]) -> list[Row]:
    """Drops every row and every column that is empty throughout."""
    used = [place for place, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return [[row[place] for place in used] for row in rows if any(row)]


def on_one_line(cell: str, between: str = " / ") -> str:
    """A cell of a panel has one line, so a mark shows where the pasted one had more."""
    return between.join(filter(None, map(tidy, cell.splitlines())))


def write_sheet(rows: Iterable[Sequence[str]]) -> str:
    """Returns the rows as a spreadsheet would copy them."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(row if len(row) > 1 else [*row, ""] for row in rows)
    return text.getvalue()


def _mark_between_cells(text: str, marks: str) -> str:
    """Returns the mark that is on most lines, or else a tab. The commas inside numbers do not count."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    worded = [line for line in lines if not _NUMBER_WITH_COMMAS.fullmatch(line)]
    if len(worded) == 1 and "," in worded[0]:
        # Headings with commas, over rows that only look like single numbers.
        worded = lines
    counts = {mark: sum(mark in line for line in worded) for mark in marks}
    mark = max(counts, key=counts.__getitem__, default="\t")
    return mark if counts.get(mark, 0) > len(lines) / 2 else "\t"


def _unguarded(cell: str) -> str:
    """Drops the apostrophe that "Copy for a spreadsheet" puts before what could pass for a formula or a number."""
    return cell[1:] if cell.startswith("'") and clipboard_text([[cell[1:]]]) == cell else cell
