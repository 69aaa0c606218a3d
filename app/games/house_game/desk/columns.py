"""Reads a column of points, garnets or notes that a dealer pastes from a spreadsheet."""

import re
from collections.abc import Collection, Container, Sequence
from itertools import zip_longest
from typing import NamedTuple

from app.games.house_game.desk.cells import TOO_MUCH, Row, read_cells
from app.refusals import Invalid
from engines.core.numbers import AmbiguousNumberError, NumberError, read_decimal, read_whole
from engines.core.text import counted, tidy, tidy_lines

_NAME_AND_NUMBER = re.compile(r"(.{1,80}?)(?: ?[:\uff1a,;=] ?| )([^\w\s,]{0,2}\d[^ :;=]*)")
_NAME_AND_NOTE = re.compile(r"(.{1,80}?): (.+)")
_ABOVE_NAMES = ("player", "name")
_CSV_HEADING = re.compile(r'\ufeff?"?(?:player|name)s?"?([,;])', re.IGNORECASE)
_ABOVE_NOTES = ("role", "secret", "clue", "hint", "message", "item", "card", "team", "word")
_MOST_CELLS = 100_000
_MOST_PROBLEMS = 30


class Column(NamedTuple):
    values: list[str]
    """By seat, and blank for a seat that gets nothing. A number that cannot be read is left as it was pasted."""
    problems: list[str]
    is_ambiguous: bool
    """Whether a number such as 1,200 would be read if the dealer said that its mark separates thousands."""


def read_column(text: str, names: Sequence[str], numbers: bool, heading: str, *, grouped: bool = False) -> Column:
    """Rows with a player's name go to that player, and others in seat order. Each gives its cell under `heading`, or
    else its last. With `grouped`, a point or a comma before three digits separates thousands."""
    seats = {plain_name(name): seat for seat, name in enumerate(names)}
    of_a_file = None if "\t" in text else _CSV_HEADING.match(text)
    rows, problems = rectangle(read_cells(text, of_a_file[1] if of_a_file else "\t")), []
    # Excel ends its last row with a line break, where Google Sheets has one only before a blank cell.
    may_end_blank = text.endswith(("\r", "\n"))
    if _runs_across(rows, seats):
        rows, may_end_blank = [list(column) for column in zip(*rows, strict=True)], False
        problems.append("The players were taken to run from left to right.")
    rows = _without_margins(rows)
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
        last = plain_name(rows[top][column]) if top is not None else ""
        if len(others) > 1 and (last, heading) != ("score", "points"):
            problems.append(f'No column is headed "{heading.capitalize()}", so the last was taken.')
    lines = [(line, row) for line, row in enumerate(rows, 1) if top is None or line > top + 1]
    if whose is None:
        cells = [row[column] for _, row in lines]
        if top is None:
            cells = _without_heading(cells, len(names), numbers, may_end_blank, problems)
        if numbers and len(rows) == 1 and _is_number(rows[0][column]) and not (may_end_blank and len(names) == 2):
            problems.append("That is one number, so it was given to everyone.")
            cells *= len(names)
        placed = _in_seat_order(cells, len(names), may_end_blank, problems)
    else:
        placed = _by_name([(line, row[whose], row[column]) for line, row in lines], names, numbers, problems)
    values, is_ambiguous = [""] * len(names), False
    for seat, cell in placed.items():
        values[seat] = tidy(cell).strip('"') if numbers else tidy_lines(cell)
        if numbers and values[seat]:
            try:
                values[seat] = str(read_whole(values[seat], grouped=grouped))
            except NumberError as error:
                problems.append(f"{names[seat]}: {error}.")
                is_ambiguous |= isinstance(error, AmbiguousNumberError)
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"And {len(problems) - _MOST_PROBLEMS} more."]
    return Column(values, problems, is_ambiguous)


def rectangle(rows: list[Row]) -> list[Row]:
    """Returns at least one row of at least one cell, all of one width."""
    if max(map(len, rows), default=0) * len(rows) > _MOST_CELLS:
        raise Invalid(TOO_MUCH)
    columns = list(zip_longest(*(row or [""] for row in rows), fillvalue=""))
    return [list(row) for row in zip(*columns, strict=True)] or [[""]]


def _runs_across(rows: list[Row], seats: Container[str]) -> bool:
    """Whether each player has a column: their names head the columns, or there is one row and it names nobody."""
    named = [sum(plain_name(cell) in seats for cell in row) for row in rows]
    if len(rows) == 1:
        return len(rows[0]) > 1 and not named[0]
    return named[0] > 1 and not any(named[1:]) and plain_name(rows[0][-1]) in seats


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drops the columns at either side that are empty throughout."""
    used = {place for row in rows for place, cell in enumerate(row) if cell.strip()} or {0}
    # Names beside an empty column must not pass for the column itself.
    end = max(used) + (2 if len(used) == 1 else 1)
    return [row[min(used) : end] for row in rows]


def _typed_rows(rows: list[Row], seats: Container[str], numbers: bool) -> list[Row] | None:
    """Lines such as "Ada: 5", as two cells each. A note may start with a name by chance, so then all of them must."""
    split = []
    for (line,) in rows:
        found = (_NAME_AND_NUMBER if numbers else _NAME_AND_NOTE).fullmatch(tidy(line))
        split.append([*found.groups()] if found and not _is_number(line) else [line, ""])
    named = [bool(cell) and plain_name(name) in seats for name, cell in split if name.strip()]
    return split if any(named) and (numbers or all(named)) else None


def _column_of_names(rows: list[Row], seats: Container[str], numbers: bool) -> int | None:
    """The first, or a later one in which nobody is named twice, as after a column of ranks."""
    # A last column of names may be the notes themselves.
    may_be_last = len(rows[0]) > 1 and (numbers or plain_name(rows[0][-1]) in _ABOVE_NAMES)
    for place in range(len(rows[0]) - 1 + may_be_last):
        named = [name for row in rows if (name := plain_name(row[place])) in seats]
        if named and (place == 0 or len({*named}) == len(named) > 1):
            return place
    return None


def _find_heading(
    rows: list[Row], heading: str, seats: Collection[str], whose: int | None
) -> tuple[int | None, int | None]:
    """The row of headings, if one comes before every player's, and the column that has `heading`."""
    spare_rows = max(0, len(rows) - len(seats))
    for top, row in enumerate(rows[: spare_rows + 1] if whose is None else rows):
        if whose is not None and plain_name(row[whose]) in seats:
            break
        words = [plain_name(cell).removesuffix("s") for cell in row]
        if (wanted := heading.removesuffix("s")) in words:
            return top, words.index(wanted)
        if whose is not None and words[whose] in _ABOVE_NAMES:
            return top, None
    return None, None


def _by_name(
    lines: list[tuple[int, str, str]], names: Sequence[str], numbers: bool, problems: list[str]
) -> dict[int, str]:
    seats = {plain_name(name): seat for seat, name in enumerate(names)}
    placed: dict[int, str] = {}
    for line, name, cell in lines:
        if (seat := seats.get(plain_name(name))) is None:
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


def _without_heading(
    cells: list[str], seats: int, numbers: bool, may_end_blank: bool, problems: list[str]
) -> list[str]:
    """Drops the first cell if it is a usual heading, or if it is one more than there are players."""
    first = f'Line 1, "{tidy(cells[0])[:40]}",'
    if numbers:
        is_words = not any(map(str.isdecimal, cells[0]))
        is_heading = is_words and seats + 1 in (len(cells), len(cells) + (may_end_blank and bool(cells[0].strip())))
    else:
        is_heading = len(cells) == seats + 1 or plain_name(cells[0]).removesuffix("s") in _ABOVE_NOTES
    if is_heading and len(cells) > 1:
        problems.append(f"{first} was taken for a heading.")
        return cells[1:]
    if not numbers and may_end_blank and len(cells) == seats and cells[0].strip():
        problems.append(f"{first} went to the first player. If it is a heading, delete it above and fill in again.")
    return cells


def _in_seat_order(cells: list[str], seats: int, may_end_blank: bool, problems: list[str]) -> dict[int, str]:
    ends_blank = may_end_blank and bool(cells) and not cells[-1].strip()
    too_few = len(cells) + ends_blank < seats
    if too_few or any(cell.strip() for cell in cells[seats:]):
        lines = counted(len(cells), "line")
        problems.append(f"That is {lines} for {seats} players. Check that each is on the right one.")
    return dict(enumerate(cells[:seats]))


def plain_name(name: str) -> str:
    """Returns a name as it is compared. A spreadsheet may have kept the apostrophe that marks a cell as text."""
    return tidy(name).removeprefix("'").casefold()


def _is_number(cell: str) -> bool:
    try:
        read_decimal(cell, grouped=True)
    except NumberError:
        return False
    return True
