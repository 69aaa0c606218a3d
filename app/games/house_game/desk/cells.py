"""Reads cells that were copied from a spreadsheet."""

import csv
import io

from app.refusals import Invalid
from engines.core.text import tidy

Row = list[str]
TOO_MUCH = "That is too much to paste. Copy only the names and the cells that you want."
_MOST_LINES = 10_000


def read_cells(text: str, delimiter: str = "\t") -> list[Row]:
    """Returns every row, blank ones included. Raises Invalid.

    A spreadsheet quotes a cell that holds a line break or the delimiter, and some files quote every cell. Any other
    quotes are part of what someone wrote.
    """
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="").readlines()
    if len(lines) > _MOST_LINES:
        raise Invalid(TOO_MUCH)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    rows: list[Row] = []
    while reader.line_num < len(lines):
        start = reader.line_num
        try:
            row = next(reader)
        except csv.Error:
            row = []
        as_written = _with_their_quotes(lines[start : reader.line_num], delimiter)
        needs_quotes = row == [""] or any(mark in cell for cell in row for mark in ("\r", "\n", '"', delimiter))
        is_all_quoted = len(row) > 1 and all(cell.startswith('"') for cell in as_written[0])
        rows += [row] if needs_quotes or is_all_quoted else as_written
    return rows


def as_table(text: str) -> str | None:
    """Returns a table in the site's markup, or None unless `text` is two or more rows of two or more cells."""
    rows = [row for row in read_cells(text) if any(cell.strip() for cell in row)]
    if len(rows) < 2:
        return None
    head, *body = rows
    # Blank cells at the very end are lost wherever the text has been trimmed.
    are_cells = all(len(row) == len(head) for row in body[:-1]) and len(body[-1]) <= len(head) > 1
    is_indented_prose = all(row[0] == "" and len(row) == 2 for row in rows)
    if not are_cells or is_indented_prose or (len(body) == 1 and len(body[0]) == 1):
        return None
    body[-1] += [""] * (len(head) - len(body[-1]))
    return table_markup([head, *body])


def table_markup(rows: list[Row]) -> str:
    """Returns a table in the site's markup. The first row is its head."""
    head, *body = rows
    return "\n".join(map(_table_line, [head, ["---"] * len(head), *body]))


def _with_their_quotes(lines: list[str], delimiter: str) -> list[Row]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE))
    except csv.Error:
        raise Invalid(TOO_MUCH) from None


def _table_line(cells: Row) -> str:
    """A cell of the markup has one line, and a bar would end it."""
    return "| " + " | ".join(tidy(cell).replace("|", "\\|") for cell in cells) + " |"
