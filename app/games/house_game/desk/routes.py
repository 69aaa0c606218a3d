"""What the dealer's desk asks of the server. The desk itself is part of the room's page."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from fastapi.responses import Response
from pydantic import BaseModel, TypeAdapter

from app.formats.spreadsheets import csv_file
from app.games.house_game.desk.by_hand import routes as previews
from app.games.house_game.desk.by_hand.question_forms import read_question_forms
from app.games.house_game.desk.cells import as_table
from app.games.house_game.desk.columns import read_column
from app.games.house_game.desk.forms import RawAction, check_nobody_has_left, read_desk_forms
from app.games.house_game.desk.furniture import FORMS, read_furniture_forms
from app.games.house_game.desk.pinning.cast import Names
from app.games.house_game.problems import plain_words
from app.refusals import Forbidden, NotFound
from app.rooms import queries
from app.rooms.commands.play import DealerMoves
from app.web.downloads import attachment
from app.web.targets import Finder
from app.web.templating import macro
from app.web.visit import ADMITTED, Browser
from engines.core.reading import check
from engines.house_game.rounds import Round
from engines.house_game.sheets import answer_sheet
from engines.house_game.view import DealerView

router = APIRouter()
router.include_router(previews.router)

_ROUND = TypeAdapter(Round)
_MAY_BE_FORMS = ("open", "offer", *FORMS)


class Draft(BaseModel):
    round: dict[str, Any]
    names: Names


class Pasted(BaseModel):
    text: str
    names: Names
    numbers: bool
    heading: Literal["points", "garnets", "notes"] = "points"
    grouped: bool = False


@router.post("/r/{code}/desk")
async def make_moves(code: str, moves: DealerMoves, visit: Browser, rooms: Finder) -> dict[str, Any]:
    room = await rooms.find(visit, code, watching=False)
    actions = read_desk_forms(moves.actions)
    table = await room.view(queries.table)
    if table.role.deals and table.room.status == "playing":
        check_nobody_has_left(actions, table.people.closed_seats, table.people.names)
    with plain_words(names=table.people.names):
        if table.role.deals and any(action.get("type") in _MAY_BE_FORMS for action in actions):
            # A large paste, or many questions for each player, can take most of a second to read.
            async with visit.limits.turn_at_long_work(visit.address):
                actions = await asyncio.to_thread(_read_forms, actions, table.people.names)
        await room.send(moves.model_copy(update={"actions": actions, "typed": False}))
    return {"moves": len(actions)}


def _read_forms(actions: list[RawAction], names: Sequence[str]) -> list[RawAction]:
    return read_furniture_forms([read for action in actions for read in read_question_forms(action, names)], names)


@router.get("/r/{code}/desk/round-{number}.csv")
async def download_answers(code: str, number: int, visit: Browser, rooms: Finder) -> Response:
    table = await (await rooms.find(visit, code, watching=False)).view(queries.table)
    if not isinstance(view := table.play.view, DealerView) or view.truth is None:
        raise Forbidden("Only the dealer of a House Game can have its answers.")
    for sheet in filter(None, (*view.truth.sheets, view.open_sheet)):
        if sheet.number == number:
            return attachment(csv_file(sheet.for_spreadsheet(table.people.names)), f"round-{number}.csv", "text/csv")
    rounds = (*view.truth.rounds, view.so_far) if view.so_far else view.truth.rounds
    if (played := next((each for each in rounds if each.number == number), None)) is None:
        raise NotFound("There is no such round.")
    rows = answer_sheet(played.round.questions, played.answers, played.scores, table.people.names)
    return attachment(csv_file(rows), f"round-{number}.csv", "text/csv")


@router.post("/house-game/preview", dependencies=ADMITTED)
def preview_round(draft: Draft) -> dict[str, str]:
    """The round as a player will see it. Nothing is stored."""
    with plain_words():
        round = check(_ROUND, draft.round, typed=False)
        round.check_seats(len(draft.names))
    return {"html": macro("games/house-game/rounds.html", "preview")(round, draft.names)}


@router.post("/house-game/column", dependencies=ADMITTED)
def preview_column(pasted: Pasted) -> dict[str, Any]:
    """Who would get what. Nothing is stored."""
    return read_column(pasted.text, pasted.names, pasted.numbers, pasted.heading, grouped=pasted.grouped)._asdict()


@router.post("/house-game/table", dependencies=ADMITTED)
def preview_table(text: Annotated[str, Body(embed=True)]) -> dict[str, str | None]:
    """Pasted cells as a table to announce, or null for any other text. Nothing is stored."""
    return {"table": as_table(text)}
