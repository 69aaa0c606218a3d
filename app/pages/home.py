"""The home page and the rules."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.refusals import NotFound
from app.rooms import queries
from app.rooms.listing import RoomLists
from app.seasons.listing import SeasonLists
from app.web.services import Given
from app.web.targets import Finder
from app.web.visit import Browser, Visit, known_game
from engines.core.catalogue import games

router = APIRouter()


@router.get("/")
async def home(visit: Browser, rooms: Given[RoomLists], seasons: Given[SeasonLists]) -> Response:
    return await _home(visit, rooms, seasons)


@router.get("/join")
async def join_by_code(
    visit: Browser, finder: Finder, rooms: Given[RoomLists], seasons: Given[SeasonLists], code: str = ""
) -> Response:
    try:
        return visit.redirect((await finder.find(visit, code)).path)
    except NotFound as refusal:
        return await _home(visit, rooms, seasons, code, str(refusal))


@router.get("/rules/{key}")
async def rules(key: str, visit: Browser, finder: Finder, room: str = "") -> Response:
    """With a `room`'s watch code, they begin with what is in force there."""
    game = known_game(key)
    table = await (await finder.find(visit, room, watching=True)).view(queries.table) if room else None
    if table and table.room.game.key != game.key:
        raise NotFound(f"That room does not play {game.title}.")
    return visit.page(f"games/{game.key}/rules.html", game=table.room.game if table else game, table=table)


async def _home(visit: Visit, rooms: RoomLists, seasons: SeasonLists, typed: str = "", problem: str = "") -> Response:
    if (person := visit.person) and visit.token:
        visit.sign_in(person, visit.token)
    return visit.page(
        "home.html",
        404 if problem else 200,
        games=sorted(games().values(), key=lambda game: (game.default_seats, game.title)),
        own=await rooms.open_for(person.id) if person else [],
        finished=await rooms.finished_for(person.id, limit=5) if person else [],
        public=await rooms.public(),
        seasons=await seasons.of_person(person.id) if person else [],
        typed=typed,
        problem=problem,
    )
