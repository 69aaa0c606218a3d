"""Reads a column of points, garnets or notes that a dealer pastes from a spreadsheet."""

import csv
import io
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from app.refusals import Invalid
from engines.core.text import counted, tidy, tidy_lines

Row = list[str]
_WHOLE = re.compile(r"([+-]?)[$€£₩]?(\d{1,3}(?:[, ]\d{3})+|\d{1,7})(?:[.,]0{1,2})?")
_NAME_AND_NUMBER = re.compile(r"(.{1,80}?)(?: ?[:,;=] ?| )([-+\u2212$€£₩\d][^ :;=]*)")
_NAME_AND_NOTE = re.compile(r"(.{1,80}?): (.+)")
_ABOVE_NAMES = ("player", "name")
_MOST_CELLS = 100_000


class Column(NamedTuple):
    values: list[str]
    """By seat, and blank for a seat that gets nothing."""
    problems: list[str]


def read_column(text: str, names: Sequence[str], numbers: bool, heading: str) -> Column:
    """Rows with a player's name go to that player, and others in seat order. Each gives its cell under `heading`, or
    else its last."""
    seats = {_plain(name): seat for seat, name in enumerate(names)}
    rows, problems = _rows(text), []
    if len(rows[0]) == 1 and (typed := _typed_rows(rows, seats, numbers)):
        rows = typed
        problems += [] if numbers else ["Each line was taken to start with the player whom it is for."]
    whose = _column_of_names(rows, seats, numbers)
    top, column = _find_heading(rows, heading, seats, whose)
    if whose:
        problems.append(f"Column {whose + 1} was taken to say whom each row is for.")
    if column is None:
        others = [place for place in range(len(rows[0])) if place != whose]
        column = others[-1]
        last = _plain(rows[top][column]) if top is not None else ""
        if len(others) > 1 and (last, heading) != ("score", "points"):
            problems.append(f'No column is headed "{heading.capitalize()}", so the last was taken.')
    lines = [(line, row) for line, row in enumerate(rows, 1) if top is None or line > top + 1]
    if whose is None:
        placed = _in_seat_order([row[column] for _, row in lines], len(names), numbers, top is not None, problems)
    else:
        placed = _by_name([(line, row[whose], row[column]) for line, row in lines], names, numbers, problems)
    values = [""] * len(names)
    for seat, cell in placed.items():
        values[seat] = _whole(cell) if numbers else tidy_lines(cell)
        if cell.strip() and not values[seat]:
            problems.append(f'{names[seat]}: "{tidy(cell)[:40]}" is not a whole number.')
    return Column(values, problems[:30])


def _rows(text: str) -> list[Row]:
    """At least one, all of one width, without any columns at either side that are empty throughout."""
    text = text.removeprefix("\ufeff").rstrip("\r\n")
    # A spreadsheet quotes a cell that holds a line break. Typed text may have quotes that mean nothing of the kind.
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), csv.excel_tab, strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    used = {place for row in rows for place, cell in enumerate(row) if cell.strip()} or {0}
    # Names beside an empty column must not pass for the column itself.
    kept = range(min(used), max(used) + 1 + (len(used) == 1 and max(map(len, rows), default=0) > max(used) + 1))
    if len(kept) * len(rows) > _MOST_CELLS:
        raise Invalid("That is too much to be a column. Copy only the names and the cells that you want.")
    return [[row[place] if place < len(row) else "" for place in kept] for row in rows or [[]]]


def _typed_rows(rows: list[Row], seats: Container[str], numbers: bool) -> list[Row] | None:
    """Lines such as "Ada: 5", as two cells each. A note may start with a name by chance, so then all of them must."""
    split = []
    for (line,) in rows:
        found = (_NAME_AND_NUMBER if numbers else _NAME_AND_NOTE).fullmatch(tidy(line))
        split.append([*found.groups()] if found and not _whole(line) else [line, ""])
    named = [bool(cell) and _plain(name) in seats for name, cell in split if name.strip()]
    return split if any(named) and (numbers or all(named)) else None


def _column_of_names(rows: list[Row], seats: Container[str], numbers: bool) -> int | None:
    """The first, or a later one in which nobody is named twice, as after a column of ranks."""
    # A last column of names may be the notes themselves.
    may_be_last = len(rows[0]) > 1 and (numbers or _plain(rows[0][-1]) in _ABOVE_NAMES)
    for place in range(len(rows[0]) - 1 + may_be_last):
        named = [name for row in rows if (name := _plain(row[place])) in seats]
        if named and (place == 0 or len({*named}) == len(named) > 1):
            return place
    return None


def _find_heading(
    rows: list[Row], heading: str, seats: Container[str], whose: int | None
) -> tuple[int | None, int | None]:
    """The row of headings, if one comes before every player's, and the column that has `heading`."""
    for top, row in enumerate(rows[:1] if whose is None else rows):
        if whose is not None and _plain(row[whose]) in seats:
            break
        words = [_plain(cell).removesuffix("s") for cell in row]
        if (wanted := heading.removesuffix("s")) in words:
            return top, words.index(wanted)
        if whose is not None and words[whose] in _ABOVE_NAMES:
            return top, None
    return None, None


def _by_name(
    lines: list[tuple[int, str, str]], names: Sequence[str], numbers: bool, problems: list[str]
) -> dict[int, str]:
    seats = {_plain(name): seat for seat, name in enumerate(names)}
    placed: dict[int, str] = {}
    for line, name, cell in lines:
        if (seat := seats.get(_plain(name))) is None:
            if name.strip():
                problems.append(f'Line {line}: nobody here is called "{tidy(name)[:40]}".')
            elif cell.strip():
                problems.append(f"Line {line} has no name.")
        elif seat not in placed:
            placed[seat] = cell
        elif numbers:
            problems.append(f"Line {line}: {names[seat]} is there twice. The first line counts.")
        else:
            placed[seat] += f"\n\n{cell}"
    return placed


def _in_seat_order(cells: list[str], seats: int, numbers: bool, headed: bool, problems: list[str]) -> dict[int, str]:
    if numbers and len(cells) == 1 and _whole(cells[0]):
        problems.append("That is one number, so it was given to everyone.")
        return dict.fromkeys(range(seats), cells[0])
    if not headed and len(cells) == seats + 1 and not (numbers and _whole(cells[0])):
        problems.append(f'Line 1, "{tidy(cells[0])[:40]}", was taken for a heading.')
        cells = cells[1:]
    if len(cells) != seats:
        lines = counted(len(cells), "line")
        problems.append(f"That is {lines} for {seats} players. Check that each is on the right one.")
    return dict(enumerate(cells[:seats]))


def _plain(name: str) -> str:
    return tidy(name).removeprefix("'").casefold()


def _whole(cell: str) -> str:
    found = _WHOLE.fullmatch(tidy(cell).replace("\u2212", "-"))
    return str(int(found[1] + re.sub("[, ]", "", found[2]))) if found else ""
