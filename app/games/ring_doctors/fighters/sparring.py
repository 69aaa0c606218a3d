"""A bout against a bot, with fighters of the player's choosing."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.ring_doctors.fighters.labels import labels
from app.games.ring_doctors.fighters.routes import Cards, own_cards
from app.pages.rooms.routes import open_room
from app.rooms.commands.opening import OpenPractice
from app.web.forms import Text
from app.web.targets import Finder
from app.web.visit import Browser
from engines.core.view import as_json
from engines.ring_doctors import GAME

router = APIRouter(prefix="/spar")


@router.get("")
async def choose_fighters(visit: Browser, cards: Cards, own: str = "dubois", other: str = "parker") -> Response:
    # A card that someone has shared can be tried without making a copy of it.
    listed = [*await own_cards(visit, cards), await cards.find(own), await cards.find(other)]
    return visit.page(
        "games/ring-doctors/fighters/sparring.html", game=GAME, labels=labels(listed), own=own, other=other
    )


@router.post("")
async def spar(
    visit: Browser, cards: Cards, rooms: Finder, own: Text = "dubois", other: Text = "parker", bot: Text = "casual"
) -> Response:
    fighters = [as_json((await cards.find(id)).card) for id in (own, other)]
    await visit.session.introduce(None)
    return await open_room(visit, rooms, OpenPractice(game=GAME.key, bot=bot, options={"fighters": fighters}))
