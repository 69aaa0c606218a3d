"""The form that pins a panel, and the dealer's moves that it comes to."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from app.games.house_game.desk.cells import Row
from app.games.house_game.desk.pinning.boards import read_board
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.pieces import Notation
from app.games.house_game.desk.pinning.rows import read_own_rows
from app.games.house_game.desk.pinning.sheets import on_one_line, read_sheet, without_blank_lines
from app.refusals import Invalid
from engines.core.reading import check
from engines.core.text import tidy
from engines.house_game.fields import Seats
from engines.house_game.panels import PANEL_BYTES, AnyPanel, BoardPanel, CardsPanel, Panel

_PANEL: TypeAdapter[AnyPanel] = TypeAdapter(Panel)
_MOST_COLUMNS = 50
_MOST_ROWS = 2000


class Origin(BaseModel):
    """A panel that is being edited, and who has it."""

    title: Annotated[str, Field(max_length=1000)]
    seats: Seats | None

    def hiding(self, cast: Cast) -> dict[str, Any]:
        """Returns the dealer's move that unpins it."""
        return {"type": "hide", "title": cast.read_text(tidy(self.title)), "seats": self.seats}


class PinForm(BaseModel):
    title: str = ""
    kind: Literal["text", "table", "grid", "cards", "picture", "rows"]
    """With "rows", each player gets their own."""
    text: Annotated[str, Field(max_length=2 * PANEL_BYTES)] = ""
    picture: str = ""
    headings: bool = True
    seats: Seats | None = None
    """None for everyone."""
    replaces: Origin | None = None
    base: Panel | None = None
    """The board or the cards that are being edited, for what the text cannot say of them."""

    def notation(self, cast: Cast) -> Notation:
        if isinstance(self.base, CardsPanel):
            return Notation(cast, [(card,) for card in self.base.items])
        return Notation(cast, self.base.pieces.values() if isinstance(self.base, BoardPanel) else ())


class Pin(NamedTuple):
    panel: AnyPanel
    seats: tuple[int, ...] | None


def read_pins(form: PinForm, cast: Cast, notes: list[str]) -> list[Pin]:
    """Adds to `notes` whatever it had to assume. Raises Invalid or RulesError."""
    title = cast.read_text(tidy(form.title))
    if not title:
        raise Invalid("Give the panel a name.")
    if form.kind == "rows":
        head, by_seat, _ = read_own_rows(form.text, cast, notes)
        return [Pin(_panel(title, _own_fields(head, rows, cast)), (seat,)) for seat, rows in by_seat.items()]
    if form.seats is not None and not form.seats:
        raise Invalid("Tick the players who see it.")
    if any(seat >= len(cast.names) for seat in form.seats or ()):
        raise Invalid("Tick only players who are at this table.")
    return [Pin(_panel(title, _fields(form, cast, notes)), form.seats)]


def pinning_actions(form: PinForm, cast: Cast) -> list[dict[str, Any]]:
    """An edited panel is first taken from anyone who will not have the new one under the same title."""
    pins, old = read_pins(form, cast, []), form.replaces
    actions = [{"type": "show", "panel": pin.panel.model_dump(mode="json"), "seats": pin.seats} for pin in pins]
    if old is None:
        return actions
    hide = old.hiding(cast)
    kept = [pin.seats for pin in pins if pin.panel.title == hide["title"]]
    if old.seats is None:
        return actions if None in kept else [hide, *actions]
    losing = [seat for seat in old.seats if not any(seat in (seats or ()) for seats in kept)]
    return [hide | {"seats": losing}, *actions] if losing else actions


def _panel(title: str, fields: dict[str, Any]) -> AnyPanel:
    panel = check(_PANEL, {**fields, "title": title}, typed=False)
    try:
        panel.check_size()
    except ValueError as error:
        raise Invalid(f"That is too much: {error}.") from None
    return panel


def _fields(form: PinForm, cast: Cast, notes: list[str]) -> dict[str, Any]:
    if form.kind == "picture":
        if not form.picture:
            raise Invalid("Choose a picture.")
        return {"kind": "picture", "picture": form.picture}
    if form.kind == "grid":
        return read_board(
            form.text, form.base if isinstance(form.base, BoardPanel) else None, form.notation(cast), notes
        )
    if not form.text.strip():
        raise Invalid("Type or paste what it shows.")
    if form.kind == "text":
        return {"kind": "text", "text": cast.read_text(form.text)}
    if form.kind == "cards":
        notation, rows = form.notation(cast), read_sheet(form.text, notes, marks="")
        return {"kind": "cards", "items": [card for row in rows for cell in row for card in notation.read(cell)]}
    rows = without_blank_lines(read_sheet(form.text, notes))
    while form.headings and _starts_with_a_title(rows):
        notes.append(f'"{tidy(max(rows.pop(0)))[:40]}" was taken for a title above the table, and left out.')
    head = rows.pop(0) if form.headings and rows else None
    if any(len(cell.splitlines()) > 1 for row in rows for cell in row):
        notes.append('A cell has one line, so " / " stands where a pasted one had a line break.')
    return _table_fields(head, rows, cast)


def _starts_with_a_title(rows: list[Row]) -> bool:
    return len(rows) > 2 and len(rows[0]) > 2 and not any(rows[0][1:]) and all(rows[1][1:])


def _own_fields(head: Row | None, rows: list[Row], cast: Cast) -> dict[str, Any]:
    """A single column is a text, which keeps its lines."""
    if len(rows[0]) == 1:
        texts = (cast.read_cell(cell) for (cell,) in rows)
        return {"kind": "text", "text": "\n\n".join(texts)}
    return _table_fields(head, rows, cast)


def _table_fields(head: Row | None, rows: list[Row], cast: Cast) -> dict[str, Any]:
    columns = len(head or (rows[0] if rows else ()))
    if columns > _MOST_COLUMNS or len(rows) > _MOST_ROWS:
        raise Invalid(f"A table has at most {_MOST_COLUMNS} columns and {_MOST_ROWS:,} rows.")
    if columns * len(rows) * len('"",') > PANEL_BYTES:
        raise Invalid(f"That is too much: a panel can hold {PANEL_BYTES // 1024} KB.")
    return {
        "kind": "table",
        "head": head and [cast.read_cell(on_one_line(cell, " ")) for cell in head],
        "rows": [[cast.read_cell(on_one_line(cell)) for cell in row] for row in rows],
    }
