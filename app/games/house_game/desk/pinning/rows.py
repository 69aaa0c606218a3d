"""A table that is pasted with a row for each player, so that each is given only their own."""

from typing import NamedTuple

from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.columns import plain_name
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.sheets import read_sheet, without_blank_lines
from app.refusals import Invalid
from engines.core.text import listed, tidy

NAMES_HEADING = "Player"
_ABOVE_NAMES = ("player", "players", "name", "names", "who")
_MOST_NAMED = 5


class OwnRows(NamedTuple):
    head: Row | None
    by_seat: dict[int, list[Row]]
    """Without the cell that has the name."""
    strangers: list[str]
    """The names of the rows that were left out, in quotes."""


def read_own_rows(text: str, cast: Cast, notes: list[str]) -> OwnRows:
    """Every row must name its player, since a guess could hand a secret to the wrong one. Raises Invalid."""
    typed = [line.partition(":") for line in text.splitlines() if line.strip()]
    is_typed = "\t" not in text and all(colon for _, colon, _ in typed)
    if is_typed and any(plain_name(name) in cast.seats for name, _, _ in typed):
        rows = [[name.strip(), said.strip()] for name, _, said in typed]
    else:
        rows = without_blank_lines(read_sheet(text, notes))
    if rows and _runs_across(rows, cast):
        rows = [list(column) for column in zip(*rows, strict=True)]
        notes.append("The players were taken to run from left to right.")
    whose = _column_of_names(rows, cast)
    head, by_seat, strangers = None, dict[int, list[Row]](), []
    for row in rows:
        name, cells = row[whose], row[:whose] + row[whose + 1 :]
        seat = cast.seats.get(plain_name(name))
        if seat is not None:
            by_seat.setdefault(seat, []).extend([cells] if any(cells) else [])
        elif not by_seat and _is_corner(name) and (name or head is None):
            # Any other first row may be a secret of someone who is not here, so it is not shown to all as headings.
            head = cells
        else:
            strangers.append(f'"{tidy(name)[:40]}"' if name else "a row with no name")
    by_seat = {seat: by_seat[seat] for seat in sorted(by_seat) if by_seat[seat]}
    if not by_seat:
        raise Invalid("Beside each name, there must be something to give that player.")
    if strangers:
        more = [f"{len(strangers) - _MOST_NAMED} more"] if len(strangers) > _MOST_NAMED else []
        notes.append(f"Left out, as nobody here has that name: {listed([*strangers[:_MOST_NAMED], *more])}.")
    if strangers and head is None:
        notes.append(f'For a row of headings, write "{NAMES_HEADING}" above the names.')
    without = [name for seat, name in enumerate(cast.names) if seat not in by_seat]
    if without:
        notes.append(f"There is nothing for {listed(without)}.")
    return OwnRows(head if head and any(head) else None, by_seat, strangers)


def _runs_across(rows: list[Row], cast: Cast) -> bool:
    """Whether players' names head the columns, and start no row below."""
    across = [plain_name(cell) in cast.seats for cell in rows[0]]
    has_names_on_top = len(rows) > 1 and sum(across) > 1 and (all(across[1:]) or _is_corner(rows[0][0]))
    return has_names_on_top and not any(plain_name(row[0]) in cast.seats for row in rows[1:])


def _is_corner(cell: str) -> bool:
    return not cell or plain_name(cell) in _ABOVE_NAMES


def _column_of_names(rows: list[Row], cast: Cast) -> int:
    """Returns the one that is headed as such, or else the first that names a player."""
    columns = [[plain_name(cell) for cell in column] for column in zip(*rows, strict=True)]
    naming = [place for place, column in enumerate(columns) if any(cell in cast.seats for cell in column)]
    if not naming:
        raise Invalid(f'Start each row with the name of its player, such as "{cast.names[0]}: a secret".')
    return next((place for place in naming if any(cell in _ABOVE_NAMES for cell in columns[place])), naming[0])
