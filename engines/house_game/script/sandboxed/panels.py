"""The calls that make panels and pieces, and that pin them up."""

from typing import Any

from engines.house_game.script.sandboxed.steps import make
from engines.house_game.script.sandboxed.values import Drawing, Player, as_list, as_word, seat_of, seats_of


def show(title: Any, panel: Any, to: Any = None) -> None:
    if not isinstance(panel, (Drawing, str, int, float, Player)):
        raise TypeError(f"a panel is a text, or is made by table, cards, grid, hexes or board: not {repr(panel)[:40]}")
    fields = panel.fields if isinstance(panel, Drawing) else {"kind": "text", "text": str(panel)}
    if "kind" not in fields:
        fields = {"kind": "cards", "items": [fields]}
    make("show", panel=dict(fields, title=as_word(title)), seats=None if to is None else seats_of(to))


def hide(title: Any, to: Any = None) -> None:
    make("hide", title=as_word(title), seats=None if to is None else seats_of(to))


def table(rows: Any, head: Any = None) -> Drawing:
    listed = as_list(rows.items() if isinstance(rows, dict) else rows)
    return Drawing(kind="table", rows=[_cells(row) for row in listed], head=None if head is None else _cells(head))


def cards(items: Any) -> Drawing:
    return Drawing(kind="cards", items=[_item(item) for item in as_list(items)])


def grid(columns: Any, rows: Any, pieces: Any = None) -> Drawing:
    return Drawing(kind="grid", columns=columns, rows=rows, pieces=_pieces(pieces))


def hexes(radius: Any, pieces: Any = None) -> Drawing:
    return Drawing(kind="hexes", radius=radius, pieces=_pieces(pieces))


def board(spaces: Any, lines: Any = (), pieces: Any = None) -> Drawing:
    places = {as_word(space): as_list(place) for space, place in spaces.items()}
    joins = [[as_word(space) for space in as_list(line)] for line in lines]
    return Drawing(kind="board", spaces=places, lines=joins, pieces=_pieces(pieces))


def piece(
    label: Any = "", *, owner: Any = None, colour: Any = None, shape: Any = None, fill: Any = None, hidden: Any = False
) -> Drawing:
    seat = None if owner is None else seat_of(owner)
    fields = {"owner": seat, "colour": colour, "shape": shape, "fill": fill, "hidden": True if hidden else None}
    return Drawing(label="" if hidden else as_word(label), **{key: it for key, it in fields.items() if it is not None})


def _cells(row: Any) -> list[str]:
    cells = [row] if isinstance(row, (str, int, float, Player)) else row
    return ["" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else as_word(cell) for cell in cells]


def _item(item: Any) -> Any:
    if isinstance(item, Drawing):
        return item.fields
    return {"label": str(item), "owner": item.seat} if isinstance(item, Player) else {"label": as_word(item)}


def _pieces(pieces: Any) -> Any:
    if not isinstance(pieces or {}, dict):
        raise TypeError('a board\'s pieces are a dict, such as {"a1": piece("K")}')
    piles = {as_word(space): it if isinstance(it, (list, tuple)) else [it] for space, it in (pieces or {}).items()}
    return {space: [_item(it) for it in pile] for space, pile in piles.items() if pile not in ([], (), [None], [""])}
