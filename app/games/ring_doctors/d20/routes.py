"""The Pugilist class, and converting a character. The form is a GET, so a conversion has a link and stores nothing."""

import asyncio
from collections.abc import Mapping
from urllib.parse import urlencode

from fastapi import APIRouter, Request, UploadFile
from fastapi.responses import Response

from app.games.ring_doctors.fighters.routes import Cards, add_card, own_cards
from app.games.ring_doctors.lab.form import Form
from app.refusals import Refusal
from app.web.forms import Text
from app.web.visit import Browser, Visit
from engines.core.errors import FieldError, RulesError
from engines.ring_doctors import GAME
from engines.ring_doctors.cards import Card
from engines.ring_doctors.d20 import conversion, pugilist
from engines.ring_doctors.d20.characters import check_character, read_character
from engines.ring_doctors.d20.sheets import SCORES

router = APIRouter()

_CHARACTER = Form(
    {"name": "", "class": "Pugilist", "level": "1", "style": pugilist.USUAL_STYLE, "hit_points": ""}
    | dict(zip(SCORES, ("15", "13", "14", "8", "12", "10"), strict=True))
)


@router.get("/pugilist")
async def class_page(visit: Browser) -> Response:
    return visit.page("games/ring-doctors/d20/pugilist.html", game=GAME, pugilist=pugilist, rules=conversion)


@router.get("/convert")
async def convert_page(request: Request, visit: Browser) -> Response:
    return _page(visit, _CHARACTER.typed(request.query_params), converting="name" in request.query_params)


@router.post("/convert/file")
async def convert_file(visit: Browser, file: UploadFile) -> Response:
    try:
        character = await asyncio.to_thread(read_character, await file.read())
    except RulesError as error:
        problem = f"That file cannot be converted: {error}."
        return _page(visit, _CHARACTER.defaults, 422, converting=False, file_problem=problem)
    return visit.redirect(f"/convert?{urlencode(character.model_dump(by_alias=True, exclude_none=True))}#result")


@router.post("/convert/save")
async def save(request: Request, visit: Browser, cards: Cards, then: Text = "") -> Response:
    """The lab takes only cards that are kept, so trying one there saves it too."""
    fields = _CHARACTER.typed(await request.form())
    try:
        card = conversion.convert(check_character(fields)).card
        id = await _keep(visit, cards, card)
    except RulesError:
        return _page(visit, fields)
    except Refusal as refusal:
        return _page(visit, fields, refusal.status, save_problem=str(refusal))
    return visit.redirect(f"/lab?odd={id}" if then == "lab" else f"/fighters/{id}")


async def _keep(visit: Visit, cards: Cards, card: Card) -> str:
    """The card's id. Saving a card and then trying it makes only one."""
    for stored in await own_cards(visit, cards):
        if stored.card == card:
            return stored.id
    return await add_card(visit, cards, card)


def _page(
    visit: Visit, fields: Mapping[str, str], status: int = 200, *, converting: bool = True, **problems: str
) -> Response:
    """The form as it was typed, with its card or its fault."""
    converted = faulty = None
    try:
        converted = conversion.convert(check_character(fields)) if converting else None
    except FieldError as error:
        faulty, status = str(error.path[0]), 422
        problems["problem"] = f"{faulty.replace('_', ' ').capitalize()}: {error.problem}."
    return visit.page(
        "games/ring-doctors/d20/convert.html",
        status,
        game=GAME,
        fields=fields,
        scores=SCORES,
        classes=sorted(conversion.HIT_DICE),
        styles=pugilist.STYLES,
        converted=converted,
        faulty=faulty,
        problems=problems,
    )
