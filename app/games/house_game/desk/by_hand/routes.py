"""The desk's previews of a private round and of pasted results. Nothing is stored."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field, TypeAdapter

from app.games.house_game.desk.by_hand.presenters import asked_of_each
from app.games.house_game.desk.by_hand.question_forms import read_private_round
from app.games.house_game.desk.by_hand.results import USES, Use, read_results
from app.games.house_game.problems import plain_words
from app.refusals import Forbidden
from app.rooms import queries
from app.web.targets import Finder
from app.web.templating import macro
from app.web.visit import Browser
from engines.core.reading import check
from engines.house_game.actions import HandAsk
from engines.house_game.view import DealerView, Truth

router = APIRouter()

_ASK = TypeAdapter(HandAsk)
_TEMPLATE = "games/house-game/by_hand/previews.html"


class PastedResults(BaseModel):
    text: str = Field(max_length=100_000)
    uses: dict[str, Use] = {}
    grouped: bool = False


@router.post("/r/{code}/desk/preview")
async def preview_private_round(
    code: str, round: Annotated[dict[str, Any], Body(embed=True)], visit: Browser, rooms: Finder
) -> dict[str, str]:
    """What each player would be asked."""
    view, truth, names = await _dealers_view(code, visit, rooms)

    def drawn() -> str:
        with plain_words(names):
            ask = check(_ASK, read_private_round(round, names, auto_close=False))
            rows = asked_of_each(ask, view, truth)
        return str(macro(_TEMPLATE, "private_round")(rows, names))

    async with visit.limits.turn_at_long_work(visit.address):
        return {"html": await asyncio.to_thread(drawn)}


@router.post("/r/{code}/desk/results")
async def preview_results(code: str, pasted: PastedResults, visit: Browser, rooms: Finder) -> dict[str, Any]:
    """Who would get what, and the actions that would give it."""
    view, truth, names = await _dealers_view(code, visit, rooms)
    closed = [(each.number, each.round.title) for each in truth.rounds[-1:]]
    closed += [(each.number, each.title) for each in truth.sheets[-1:]]
    _, title = max(closed, default=(0, ""))
    results = read_results(pasted.text, names, pasted.uses, title, has_garnets=view.has_garnets, grouped=pasted.grouped)
    if view.has_scoreboard and any(part.use == "points" for part in results.parts):
        results.warnings.append("The scoreboard is on, so everyone will learn these points.")
    return {"html": macro(_TEMPLATE, "results")(results, USES, names, pasted.grouped), "actions": results.actions}


async def _dealers_view(code: str, visit: Browser, rooms: Finder) -> tuple[DealerView, Truth, tuple[str, ...]]:
    table = await (await rooms.find(visit, code, watching=False)).view(queries.table)
    if not (table.role.deals and isinstance(view := table.play.view, DealerView) and view.truth):
        raise Forbidden("Only the dealer of a House Game can do that.")
    return view, view.truth, table.people.names
