"""A row for each player, such as their own options: typed as "Ada: Red, Blue", or pasted from a spreadsheet."""

from collections.abc import Mapping, Sequence

from app.games.house_game.desk.cells import read_cells
from app.games.house_game.desk.columns import plain_name
from engines.core.text import tidy

_ABOVE_NAMES = ("", "player", "players", "name", "names")


def read_own_rows(text: str, names: Sequence[str], separator: str = ",") -> dict[int, list[str]]:
    """Returns the values of each seat that has any. Raises ValueError, naming the line.

    A typed row, or a paste with one cell for each player, is a list. Semicolons divide it, or else the `separator`.
    """
    seats = {plain_name(name): seat for seat, name in enumerate(names)}
    rows = [(line, row) for line, row in enumerate(read_cells(text), 1) if any(map(tidy, row))]
    has_lists = all(len(row) <= 2 for _, row in rows)
    if rows and len(rows[0][1]) > 1 and plain_name(rows[0][1][0]) in set(_ABOVE_NAMES).difference(seats):
        rows = rows[1:]
    found: dict[int, list[str]] = {}
    for line, row in rows:
        name, *cells = row if len(row) > 1 else _name_and_rest(row[0], seats)
        if (seat := seats.get(plain_name(name))) is None:
            raise ValueError(f'line {line} must start with a player, and nobody here is called "{tidy(name)[:40]}"')
        if seat in found:
            raise ValueError(f"line {line} is for {names[seat]}, who has a row already")
        if cells and (has_lists or len(row) == 1):
            cells = cells[0].split(";" if ";" in cells[0] else separator)
        found[seat] = [value for value in map(tidy, cells) if value]
    return {seat: values for seat, values in found.items() if values}


def write_own_rows(values: Mapping[int, Sequence[str]], names: Sequence[str]) -> str:
    """Returns a text that `read_own_rows` reads as `values`."""
    if not any(mark in value for own in values.values() for value in own for mark in ',;"'):
        return "\n".join(f"{names[seat]}: {', '.join(own)}" for seat, own in sorted(values.items()))
    # The blank cell at the end keeps a lone value from being read as a list.
    rows = ([names[seat], *own, ""] for seat, own in sorted(values.items()))
    return "\n".join("\t".join(map(_quoted, row)) for row in rows)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _name_and_rest(line: str, seats: Mapping[str, int]) -> list[str]:
    """A name may have a colon of its own."""
    for place, mark in enumerate(line[:100]):
        if mark in ":\uff1a" and plain_name(line[:place]) in seats:
            return [line[:place], line[place + 1 :]]
    return [line.partition(":")[0]]
