"""Turns what was typed in the desk's forms for items into a dealer's actions."""

import re
from collections.abc import Iterable
from typing import Any

from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.columns import plain_name
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.rows import read_own_rows
from app.refusals import Invalid
from engines.core.numbers import NumberError, read_whole
from engines.core.text import tidy
from engines.house_game.actions import MOST_COPIES

_COPIES = re.compile(r"(?P<item>.+) [x\u00d7] ?(?P<count>[+\u2212-]?\d[\d.,]*)", re.IGNORECASE)
_ABOVE_ITEMS = re.compile(r"(item|card|role|good|tile|power)s? ?\d*", re.IGNORECASE)


def counted_items(lines: Iterable[str], most: int) -> list[tuple[str, int]]:
    """There is an item on each line, and "Guard x3" is three. Raises Invalid."""
    items = []
    for number, line in enumerate(map(tidy, lines), 1):
        copies = _COPIES.fullmatch(line)
        try:
            if copies:
                items.append((copies["item"], read_whole(copies["count"], 0, most)))
            elif line:
                items.append((line, 1))
        except NumberError as error:
            raise Invalid(f"Line {number} of the items: {error}.") from None
    return items


def giving_actions(text: str, seats: list[int] | None, public: bool, cast: Cast) -> list[dict[str, Any]]:
    """The same items for each of `seats`, or if rows start with players' names, their own for each. Raises Invalid."""
    given: list[tuple[list[int] | None, list[tuple[str, int]]]]
    cells = (cell for line in text.splitlines() for cell in re.split(r"[\t:]", line)[:-1])
    if any(plain_name(cell.strip('"')) in cast.seats for cell in cells):
        head, by_seat, strangers = read_own_rows(text, cast, [])
        if strangers:
            raise Invalid(f"Nobody here is called {strangers[0]}. Mend or delete that row.")
        if seats:
            raise Invalid("These rows say who gets what, so untick the players.")
        given = [([seat], _items_of_rows(head, rows, cast.names[seat])) for seat, rows in by_seat.items()]
    else:
        given = [(seats, counted_items(map(_with_its_count, text.splitlines()), MOST_COPIES))]
    actions = []
    for receivers, items in given:
        lots = [{"item": item, "count": count} for item, count in items if count]
        actions += [{"type": "give-items", "seats": receivers, "items": lots, "public": public}] if lots else []
    if not actions:
        raise Invalid("Name at least one item.")
    return actions


def _with_its_count(line: str) -> str:
    """Two cells, such as "Chip" and "20", are an item and its count."""
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if len(cells) > 2 or (len(cells) == 2 and not cells[1][0].isdecimal()):
        raise Invalid(f'"{tidy(line)[:40]}" has several cells. Start a row with a player, or put one item on a line.')
    return " x".join(cells)


def _items_of_rows(head: Row | None, rows: list[Row], name: str) -> list[tuple[str, int]]:
    """A number under a heading such as "Chips" counts that item. Any other cell names items."""
    items = []
    for row in rows:
        for heading, cell in zip(head or [""] * len(row), row, strict=True):
            if heading and re.fullmatch(r"[+\u2212-]?[\d., ]+", cell) and not _ABOVE_ITEMS.fullmatch(heading):
                try:
                    items.append((tidy(heading), read_whole(cell, 0, MOST_COPIES)))
                except NumberError as error:
                    raise Invalid(f"{name}, under {tidy(heading)[:40]}: {error}.") from None
            else:
                items += counted_items(re.split(r"[;\r\n]", cell), MOST_COPIES)
    return items
