"""The calls that make panels and pieces, and that pin them up."""

from typing import Any

from engines.house_game.script.sandboxed.steps import make
from engines.house_game.script.sandboxed.values import (
    Drawing,
    Player,
    as_list,
    as_whole,
    as_word,
    is_single,
    pairs_of,
    seat_of,
    seats_of,
)


def show(title: Any, panel: Any, to: Any = ...) -> None:
    if not isinstance(panel, (Drawing, str, int, float, Player)):
        calls = "table, cards, grid, hexes, board or picture"
        raise TypeError(f"a panel is a text, or is made by {calls}: not {repr(panel)[:40]}")
    fields = panel.fields if isinstance(panel, Drawing) else {"kind": "text", "text": str(panel)}
    if "kind" not in fields:
        fields = {"kind": "cards", "items": [fields]}
    make("show", panel=dict(fields, title=as_word(title)), seats=_audience(to))


def hide(title: Any, to: Any = ...) -> None:
    make("hide", title=as_word(title), seats=_audience(to))


def _audience(to: Any) -> Any:
    """Returns the seats, or None for everyone. `script/everyone.py` has turned a written `to=None` into `...`."""
    if to is None:
        raise ValueError(
            "to= was given None, which a missed clock or an empty optional answer leaves. Give the question a"
            " default, or put this line under an if that tests for None. For everyone, leave to= out."
        )
    return None if to is ... else seats_of(to)


def table(rows: Any, head: Any = None) -> Drawing:
    if isinstance(rows, dict):
        rows = [[key, *_cells(value)] for key, value in rows.items()]
    return Drawing(
        kind="table", rows=[_cells(row) for row in as_list(rows)], head=None if head is None else _cells(head)
    )


def cards(items: Any) -> Drawing:
    return Drawing(kind="cards", items=[_item(item) for item in as_list(items)])


def grid(
    columns: Any, rows: Any, pieces: Any = None, walls: Any = (), flipped: Any = False, trays: Any = ()
) -> Drawing:
    pairs = [as_list(wall) for wall in as_list(walls or ())]
    more: Any = {"flipped": True} if flipped else {}
    if trays:
        more["trays"] = [[as_word(space) for space in as_list(tray)] for tray in as_list(trays)]
    return Drawing(
        kind="grid", columns=as_whole(columns), rows=as_whole(rows), pieces=_pieces(pieces), walls=pairs, **more
    )


def hexes(radius: Any, pieces: Any = None) -> Drawing:
    return Drawing(kind="hexes", radius=as_whole(radius), pieces=_pieces(pieces))


def board(spaces: Any, lines: Any = (), pieces: Any = None) -> Drawing:
    places = {as_word(space): as_list(place) for space, place in pairs_of(spaces, '{"Home": (0, 0)}')}
    joins = [[as_word(space) for space in as_list(line)] for line in as_list(lines or ())]
    return Drawing(kind="board", spaces=places, lines=joins, pieces=_pieces(pieces))


def picture(name: Any) -> Drawing:
    return Drawing(kind="picture", name=as_word(name))


def piece(
    label: Any = "",
    *,
    owner: Any = None,
    colour: Any = None,
    color: Any = None,
    shape: Any = None,
    fill: Any = None,
    hidden: Any = False,
    arrows: Any = (),
) -> Drawing:
    seat = None if owner is None else seat_of(owner)
    looks = {"owner": seat, "colour": colour or color, "shape": shape, "fill": fill, "hidden": True if hidden else None}
    fields = {key: it for key, it in looks.items() if it is not None}
    if arrows and not hidden:
        fields["arrows"] = [as_list(arrow) for arrow in as_list(arrows)]
    return Drawing(label="" if hidden or label is None else as_word(label), **fields)


def _cells(row: Any) -> list[str]:
    return [_cell(cell) for cell in ([row] if is_single(row) else row.values() if isinstance(row, dict) else row)]


def _cell(cell: Any) -> str:
    if isinstance(cell, (list, tuple, set)):
        return ", ".join(_cells(cell))
    return "" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else as_word(cell)


def _item(item: Any) -> Any:
    if isinstance(item, Drawing) and "kind" not in item.fields:
        return item.fields
    if isinstance(item, Player):
        return {"label": str(item), "owner": item.seat}
    return {"label": "" if item is None else as_word(item)}


def _pieces(pieces: Any) -> Any:
    piles = {}
    for space, held in pairs_of(pieces or {}, '{"a1": piece("K")}'):
        pile = [_item(it) for it in ([held] if is_single(held) else held) if it is not None and it != ""]
        if pile:
            piles[as_word(space)] = pile
    return piles
