"""The home page and the rules."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import Response

from app.refusals import NotFound, Unavailable
from app.rooms.listing import Listed
from app.web.visit import Browser, Visit, known_game
from engines.core.catalogue import games

router = APIRouter()


@router.get("/")
async def home(visit: Browser) -> Response:
    return await _home(visit)


@router.get("/join")
async def join_by_code(visit: Browser, code: str = "") -> Response:
    try:
        room, invited = await visit.room(code)
    except NotFound as refusal:
        return await _home(visit, 404, typed=code, problem=str(refusal))
    return visit.redirect(room.table_for(visit.person, invited).path)


@router.get("/rules/{key}")
async def rules(key: str, visit: Browser) -> Response:
    game = known_game(key)
    return visit.page(f"games/{game.key}/rules.html", game=game)


async def _home(visit: Visit, status: int = 200, typed: str = "", problem: str | None = None) -> Response:
    lists, person = visit.site.lists, visit.person
    own = await lists.open_for(person.id) if person else []
    if person and visit.token:
        visit.sign_in(person, visit.token)
    my_turn = {listed.code for listed in own if await _is_my_turn(visit, listed)}
    return visit.page(
        "home.html",
        status,
        games=sorted(games().values(), key=lambda game: (game.default_seats, game.title)),
        own=sorted(own, key=lambda listed: listed.code not in my_turn),
        my_turn=my_turn,
        finished=await lists.finished_for(person.id, limit=5) if person else [],
        public=await lists.public(),
        seasons=await _own_seasons(visit),
        typed=typed,
        problem=problem,
    )


async def _is_my_turn(visit: Visit, listed: Listed) -> bool:
    if listed.status == "playing" and listed.seat is not None:
        # One room that cannot be loaded must not take the home page with it.
        with suppress(Unavailable):
            return (await visit.site.rooms.find(listed.code)).table_for(visit.person, invited=True).my_turn
    return False


async def _own_seasons(visit: Visit) -> list[dict[str, object]]:
    states = await visit.site.seasons.of_person(visit.person.id) if visit.person else []
    return [{"id": state.id, "title": state.title, "due": state.season.due} for state in states]
