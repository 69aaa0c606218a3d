"""Reads a column of points, garnets or notes that a dealer pastes from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from engines.core.text import counted, tidy, tidy_lines

_WHOLE = re.compile(r"([+-]?)(\d{1,3}(?:[, ]\d{3})+|\d{1,7})(?:[.,]0{1,2})?")


class Column(NamedTuple):
    values: list[str]
    """By seat, and blank for a seat that gets nothing."""
    problems: list[str]


def read_column(text: str, names: Sequence[str], numbers: bool) -> Column:
    """Rows that start with a player's name go to that player, and give their last cell. Others go in seat order."""
    rows = _rows(text)
    seats = {_plain(name): seat for seat, name in enumerate(names)}
    values, problems = [""] * len(names), []
    if any(len(row) > 1 and _plain(row[0]) in seats for row in rows):
        placed: dict[int, str] = {}
        for line, row in enumerate(rows, 1):
            if (seat := seats.get(_plain(row[0]))) is None:
                # The first row may be a heading.
                if any(row) and (line > 1 or _plain(row[0]) not in ("player", "name", "")):
                    problems.append(f'Line {line}: nobody here is called "{tidy(row[0])[:40]}".')
            elif seat in placed:
                problems.append(f"Line {line}: {names[seat]} is there twice. The first line counts.")
            else:
                placed[seat] = row[-1] if len(row) > 1 else ""
    else:
        cells = [row[-1] for row in rows]
        heading = len(cells) == len(names) + 1 and not (numbers and _whole(cells[0]))
        if heading:
            problems.append(f'Line 1, "{tidy(cells[0])[:40]}", was taken for a heading.')
        if len(cells) - heading != len(names):
            lines = counted(len(cells), "line")
            problems.append(f"That is {lines} for {len(names)} players. Check that each is on the right one.")
        placed = dict(enumerate(cells[heading:][: len(names)]))
    for seat, cell in placed.items():
        values[seat] = _whole(cell) if numbers else tidy_lines(cell)
        if cell.strip() and not values[seat]:
            problems.append(f'{names[seat]}: "{tidy(cell)[:40]}" is not a whole number.')
    return Column(values, problems[:30])


def _rows(text: str) -> list[list[str]]:
    """A spreadsheet quotes a cell that holds a line break. Typed text may have quotes that mean nothing of the kind."""
    text = text.removeprefix("\ufeff").rstrip("\r\n")
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), csv.excel_tab, strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    return [row or [""] for row in rows]


def _plain(name: str) -> str:
    return tidy(name).removeprefix("'").casefold()


def _whole(cell: str) -> str:
    found = _WHOLE.fullmatch(tidy(cell).replace("\u2212", "-"))
    return str(int(found[1] + re.sub("[, ]", "", found[2]))) if found else ""
