"""What the tool that pins panels shows: the list of those that are pinned, and a preview."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.formats.spreadsheets import Cell
from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.pinning.editing import entries
from app.games.house_game.showing import Shown, is_at_desk
from engines.core.mentions import with_names
from engines.core.text import counted, listed
from engines.house_game.options import HouseOptions
from engines.house_game.panels import Pinned
from engines.house_game.view import Truth

_MOST_NAMED = 3
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class Listed(NamedTuple):
    key: str
    title: str
    audience: str


class PinTool(NamedTuple):
    names: tuple[str, ...]
    pinned: list[Listed]


def pin_tool(
    deals: bool,
    status: str,
    options: HouseOptions,
    is_taken_over: bool,
    names: tuple[str, ...],
    panels: tuple[Pinned, ...],
    truth: Truth | None,
) -> PinTool | None:
    if not (truth and is_at_desk(deals, status, options, is_taken_over)):
        return None
    pinned = []
    for entry in entries(panels, truth.places):
        audience = "each their own" if len(entry.panels) > 1 else _audience(entry.seats, names, _MOST_NAMED)
        pinned.append(Listed(entry.key, with_names(entry.title, names), audience))
    return PinTool(names, pinned)


class Preview(NamedTuple):
    panels: list[tuple[str, Shown]]
    """Each with a line that says who will see it."""
    sheet: list[list[Cell]]
    notes: list[str]
    names: Sequence[str]


def preview(
    pins: Sequence[tuple[Pinned, tuple[int, ...] | None]], sheet: list[Row], notes: list[str], names: Sequence[str]
) -> Preview:
    panels = []
    for place, (pinned, seats) in enumerate(pins):
        who = "Everyone" if seats is None else f"Only {_audience(seats, names, len(names))}"
        panels.append((f"{who} will see", Shown(f"previewed-{place}", pinned)))
    cells: list[list[Cell]] = [[int(cell) if _WHOLE_NUMBER.fullmatch(cell) else cell for cell in row] for row in sheet]
    return Preview(panels, cells, notes, names)


def _audience(seats: Sequence[int] | None, names: Sequence[str], most_named: int) -> str:
    if seats is None:
        return "everyone"
    return counted(len(seats), "player") if len(seats) > most_named else listed([names[seat] for seat in seats])
