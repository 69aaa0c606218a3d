"""The panels that are pinned, as a dealer's list, and each of them back in the form that pins it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.pinning.boards import board_cells
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.form import Origin, PinForm
from app.games.house_game.desk.pinning.pieces import Notation
from app.games.house_game.desk.pinning.rows import NAMES_HEADING
from app.games.house_game.desk.pinning.sheets import write_sheet
from app.games.house_game.showing import element_key
from engines.house_game.panels import AnyPanel, BoardPanel, CardsPanel, PicturePanel, Pinned, TablePanel, TextPanel
from engines.house_game.view import Place


class Entry(NamedTuple):
    """Panels of one title that are edited together."""

    seats: tuple[int, ...] | None
    panels: tuple[AnyPanel, ...]
    """One that they all have, or one for each of `seats`."""

    @property
    def title(self) -> str:
        return self.panels[0].title

    @property
    def key(self) -> str:
        return element_key(f"{self.title} {self.seats}")


def entries(shared: Sequence[Pinned], places: Sequence[Place]) -> list[Entry]:
    by_title: dict[str, dict[int, AnyPanel]] = {}
    for place in places:
        for pinned in place.panels:
            by_title.setdefault(pinned.title, {})[place.seat] = pinned.panel
    found = [Entry(None, (pinned.panel,)) for pinned in shared]
    for by_seat in by_title.values():
        audiences: dict[AnyPanel, list[int]] = {}
        for seat, panel in by_seat.items():
            audiences.setdefault(panel, []).append(seat)
        if len(audiences) > 1 and _are_rows_of_one_sheet(list(audiences)):
            found.append(Entry(tuple(by_seat), tuple(by_seat.values())))
        else:
            found += [Entry(tuple(seats), (panel,)) for panel, seats in audiences.items()]
    return found


def form_of(entry: Entry, cast: Cast) -> PinForm:
    panel = entry.panels[0]
    origin = Origin(title=entry.title, seats=entry.seats)
    form = PinForm(title=cast.write_text(entry.title), kind="text", seats=entry.seats, replaces=origin)
    if len(entry.panels) > 1:
        return form.model_copy(update={"kind": "rows", "text": write_sheet(_own_rows(entry, cast))})
    if isinstance(panel, TextPanel):
        return form.model_copy(update={"text": cast.write_text(panel.text)})
    if isinstance(panel, PicturePanel):
        return form.model_copy(update={"kind": "picture", "picture": panel.picture or ""})
    text = write_sheet(cells_of(panel, cast))
    if isinstance(panel, TablePanel):
        return form.model_copy(update={"kind": "table", "text": text, "headings": bool(panel.head)})
    return form.model_copy(
        update={"kind": "grid" if isinstance(panel, BoardPanel) else "cards", "text": text, "base": panel}
    )


def cells_of(panel: AnyPanel, cast: Cast) -> list[Row]:
    """Returns a table, a board or cards as a spreadsheet holds them. Any other panel has no cells."""
    if isinstance(panel, BoardPanel):
        return board_cells(panel, Notation(cast))
    if isinstance(panel, CardsPanel):
        return [[Notation(cast).write([card])] for card in panel.items]
    if isinstance(panel, TablePanel):
        rows = [panel.head, *panel.rows] if panel.head else panel.rows
        return [[cast.write_cell(cell) for cell in row] for row in rows]
    return []


def _are_rows_of_one_sheet(panels: Sequence[AnyPanel]) -> bool:
    if all(isinstance(panel, TextPanel) and panel.text for panel in panels):
        return True
    tables = [panel for panel in panels if isinstance(panel, TablePanel) and panel.rows and len(panel.rows[0]) > 1]
    return len(tables) == len(panels) and len({table.head for table in tables}) == 1


def _own_rows(entry: Entry, cast: Cast) -> list[Row]:
    first = entry.panels[0]
    head = first.head if isinstance(first, TablePanel) else None
    rows = [[NAMES_HEADING, *map(cast.write_cell, head or ())]]
    for seat, panel in zip(entry.seats or (), entry.panels, strict=True):
        own = panel.rows if isinstance(panel, TablePanel) else [[panel.text]] if isinstance(panel, TextPanel) else []
        rows += [[cast.names[seat], *map(cast.write_cell, row)] for row in own]
    return rows
