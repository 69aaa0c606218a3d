"""A board as cells. A grid is laid out as it looks, and any other board is a list of spaces with their pieces."""

import re
from typing import Any

from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.pinning.pieces import Notation, Pile
from app.games.house_game.desk.pinning.sheets import read_sheet, without_blank_lines
from app.refusals import Invalid
from engines.core.text import tidy
from engines.house_game.panels import COLUMN_LETTERS, BoardPanel, GridPanel

_SIZE = re.compile(r"([0-9]{1,4}) ?[x\u00d7] ?([0-9]{1,4})", re.IGNORECASE)
_TYPED_CELL = re.compile(r"[^\s(]*(?: ?\([^()]{0,200}\))?")
_EMPTY = "."
_LIST_HEADINGS = ["Space", "Pieces"]


def read_board(text: str, base: BoardPanel | None, notation: Notation, notes: list[str]) -> dict[str, Any]:
    """Returns a panel's fields, apart from its title. It keeps whatever cells cannot say of `base`. Raises Invalid."""
    kept = base.model_dump(exclude={"title", "pieces"}) if base else {"kind": "grid"}
    if base and not _is_plain_grid(base):
        return {**kept, "pieces": _listed_pieces(text, notation)}
    rows = _without_coordinates(_grid_cells(text, notes), notes)
    _check_size(len(rows[0]), len(rows))
    pieces = {}
    for number, row in enumerate(reversed(rows), 1):
        for letter, cell in zip(COLUMN_LETTERS, row, strict=False):
            pieces[f"{letter}{number}"] = () if cell == _EMPTY else notation.read(cell)
    filled = {space: pile for space, pile in pieces.items() if pile}
    return {**kept, "columns": len(rows[0]), "rows": len(rows), "pieces": filled}


def board_cells(board: BoardPanel, notation: Notation) -> list[Row]:
    if not (isinstance(board, GridPanel) and _is_plain_grid(board)):
        return [_LIST_HEADINGS, *([space, notation.write(pile)] for space, pile in board.pieces.items())]
    letters = COLUMN_LETTERS[: board.columns]
    rows = [["", *letters]]
    for number in range(board.rows, 0, -1):
        rows.append([str(number), *(notation.write(board.pieces.get(f"{letter}{number}", ())) for letter in letters)])
    return rows


def with_piles(board: BoardPanel, piles: dict[str, Pile]) -> BoardPanel:
    """Returns the board with these piles in place of what their spaces held, to be written as cells. Raises Invalid."""
    for space in piles:
        if not board.has_space(space):
            raise Invalid(f'There is no space "{tidy(space)[:40]}".')
    pieces = {space: pile for space, pile in (board.pieces | piles).items() if pile}
    return board.model_copy(update={"pieces": pieces})


def _is_plain_grid(board: BoardPanel) -> bool:
    return isinstance(board, GridPanel) and not board.trays


def _listed_pieces(text: str, notation: Notation) -> dict[str, Pile]:
    pieces: dict[str, Pile] = {}
    for space, *cells in without_blank_lines(read_sheet(text, [], marks="|")):
        pile = notation.read("; ".join(filter(None, cells)))
        if not cells and space != _LIST_HEADINGS[0]:
            raise Invalid("Each line needs a space, and then a tab or a | before its pieces.")
        if pile and [space, *cells] != _LIST_HEADINGS:
            pieces[space] = pieces.get(space, ()) + pile
    return pieces


def _grid_cells(text: str, notes: list[str]) -> list[Row]:
    size = _SIZE.fullmatch(text.strip())
    if size:
        _check_size(int(size[1]), int(size[2]))
        return [[""] * int(size[1]) for _ in range(int(size[2]))]
    if not text.strip(" \r\n"):
        raise Invalid("Paste the grid's cells, or type its size, such as 5x5.")
    if text.lstrip("\ufeff").casefold().startswith(";a;"):
        return read_sheet(text, notes, marks=";")
    outside_brackets = re.sub(r"\([^()]*\)", "", text)
    if any(mark in outside_brackets for mark in "\t|,"):
        return read_sheet(text, notes, marks="|,")
    lines = ([cell.strip() for cell in _TYPED_CELL.findall(line) if cell] for line in text.strip().splitlines())
    return read_sheet("\n".join("\t".join(cells) for cells in lines), notes, marks="")


def _check_size(columns: int, rows: int) -> None:
    most = len(COLUMN_LETTERS)
    if not (0 < columns <= most and 0 < rows <= most):
        raise Invalid(f"That is {columns} by {rows}, and a grid has from 1 to {most} columns and rows.")


def _without_coordinates(rows: list[Row], notes: list[str]) -> list[Row]:
    """Returns the squares, top row first. If the cells have coordinates, each square keeps the name that it has."""
    framed = without_blank_lines(rows)
    if len(framed) > 2 * len(COLUMN_LETTERS):
        return rows
    while len(framed) > 2 and not any(framed[0][1:]) and not framed[0][0].isdecimal():
        # A title above the grid.
        framed = without_blank_lines(framed[1:])
    squares = _by_coordinates(framed)
    first_number = next((cell for row in framed for cell in (row[0], row[-1]) if cell.isdecimal()), "")
    is_as_pasted = squares is not None and first_number == str(len(squares))
    squares = squares or _by_coordinates([list(column) for column in zip(*framed, strict=True)])
    if squares and not is_as_pasted:
        notes.append("Each piece keeps its square, and the grid is drawn with a1 at the bottom left.")
    if not squares and framed and [cell.casefold() for cell in framed[0][:3]] == ["", "a", "b"]:
        notes.append("The top row was taken for pieces. As coordinates, it needs every row below to have its number.")
    return squares or rows


def _by_coordinates(rows: list[Row]) -> list[Row] | None:
    """Returns the squares, if the first or last row has letters and the first or last column has numbers."""
    if len(rows) < 2 or len(rows[0]) < 2:
        return None
    side = next((end for end in (0, -1) if sum(row[end].isdecimal() for row in rows) >= max(1, len(rows) - 2)), None)
    if side is None:
        return None
    numbered = [row for row in rows if row[side].isdecimal()]
    lettered = [row for row in (rows[0], rows[-1]) if not row[side].isdecimal()]
    if not lettered or len(numbered) + len(lettered) != len(rows):
        return None
    corner = side % len(rows[0])
    headed = [place for place, cell in enumerate(lettered[0]) if cell and place != corner]
    places = {lettered[0][place].casefold(): place for place in headed}
    letters = COLUMN_LETTERS[: len(headed)]
    strays = [
        row for row in numbered for place, cell in enumerate(row) if cell not in ("", row[side]) and place not in headed
    ]
    by_number = {row[side].lstrip("0"): row for row in numbered}
    numbers = [str(number) for number in range(len(numbered), 0, -1)]
    if strays or not places or {*letters} != places.keys() or {*numbers} != by_number.keys():
        return None
    return [[by_number[number][places[letter]] for letter in letters] for number in numbers]
