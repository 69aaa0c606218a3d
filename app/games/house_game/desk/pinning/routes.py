"""What the tool that pins panels asks of the server. The desk's own route makes its moves."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.games.house_game.desk.pinning.boards import board_cells, with_piles
from app.games.house_game.desk.pinning.cast import Cast, Names
from app.games.house_game.desk.pinning.editing import cells_of, entries, form_of
from app.games.house_game.desk.pinning.form import PinForm, read_pins
from app.games.house_game.desk.pinning.pieces import Notation
from app.games.house_game.desk.pinning.presenters import preview
from app.games.house_game.desk.pinning.sheets import write_sheet
from app.games.house_game.problems import plain_words
from app.live.drawing import draw_once
from app.refusals import Forbidden, Invalid, NotFound
from app.rooms import queries
from app.web.targets import Finder
from app.web.templating import macro
from app.web.visit import ADMITTED, Browser
from engines.house_game.panels import BoardPanel, Pinned
from engines.house_game.view import DealerView

router = APIRouter()


class Change(BaseModel):
    """Moves the top piece of a space `to` another, or else puts the pieces of `cell` in place of what it holds."""

    space: str
    to: str | None = None
    cell: str = Field("", max_length=4000)


class Draft(BaseModel):
    form: PinForm
    names: Names
    change: Change | None = None


@router.post("/house-game/panel/preview", dependencies=ADMITTED)
def preview_panel(draft: Draft) -> dict[str, Any]:
    """The panels as players will see them, and the form's text after any change to its board. Nothing is stored."""
    form, cast, notes = draft.form, Cast(draft.names), list[str]()
    form.title = form.title.strip() or "Untitled"
    notation = form.notation(cast)
    with plain_words():
        pins = read_pins(form, cast, notes)
        if draft.change and isinstance(pins[0].panel, BoardPanel):
            board = _changed(pins[0].panel, draft.change, notation)
            form.text, notes = write_sheet(board_cells(board, notation)), []
            pins = read_pins(form, cast, notes)
    panel = pins[0].panel
    shown = [(Pinned(pin.panel, form.base if len(pins) == 1 else None), pin.seats) for pin in pins]
    sheet = cells_of(panel, cast) if len(pins) == 1 else []
    html = draw_once(macro("games/house-game/pinning.html", "preview"), preview(shown, sheet, notes, cast.names))
    if not isinstance(panel, BoardPanel):
        return {"html": html}
    cells = {space: notation.write(pile) for space, pile in panel.pieces.items()}
    return {"html": html, "text": form.text, "cells": cells, "board": panel.model_dump(mode="json")}


@router.get("/r/{code}/desk/panel")
async def read_panel(code: str, key: str, visit: Browser, rooms: Finder) -> dict[str, Any]:
    """A pinned panel, as the values of the form that would pin it."""
    table = await (await rooms.find(visit, code, watching=False)).view(queries.table)
    view = table.play.view
    if not isinstance(view, DealerView) or view.truth is None:
        raise Forbidden("Only the dealer of a House Game can edit its panels.")
    for entry in entries(view.panels, view.truth.places):
        if entry.key == key:
            return form_of(entry, Cast(table.people.names)).model_dump(mode="json")
    raise NotFound("That panel is no longer pinned.")


def _changed(board: BoardPanel, change: Change, notation: Notation) -> BoardPanel:
    pile = board.pieces.get(change.space, ())
    if change.to is None:
        return with_piles(board, {change.space: notation.read(change.cell)})
    if not pile or change.to == change.space:
        raise Invalid("Tap a piece, and then another space.")
    return with_piles(board, {change.space: pile[:-1], change.to: (*board.pieces.get(change.to, ()), pile[-1])})
