"""Host it: a game goes into a new lobby, or into the lobby or the season that its host came from."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.house_game.studio.saved import options, starters
from app.games.house_game.studio.saved.editing import Games, Own, author
from app.games.house_game.studio.saved.files import GameFile
from app.games.house_game.studio.saved.lobby_game import check_unchanged
from app.games.house_game.studio.saved.origin import CameFrom
from app.games.house_game.studio.saved.pictures import as_own, as_shared
from app.pages.rooms.routes import open_room
from app.pictures.store import Pictures
from app.refusals import Conflict, Forbidden, NotFound
from app.rooms import queries
from app.rooms.commands.opening import OpenLobby
from app.rooms.commands.options import Configure
from app.rooms.own_games import OwnGames, own_key
from app.rooms.table import Table
from app.seasons import queries as season_queries
from app.seasons.registry import Seasons
from app.web.forms import Text
from app.web.services import Given
from app.web.targets import Finder, RoomFinder, RoomTarget, SeasonTarget
from app.web.visit import Browser, Visit
from engines.house_game import GAME
from engines.house_game.options import HouseOptions

router = APIRouter()


@router.post("/studio/{id}/host")
async def host_own(
    visit: Browser,
    game: Own,
    games: Games,
    origin: CameFrom,
    rooms: Finder,
    seasons: Given[Seasons],
    own_games: Given[OwnGames],
    name: Text = "",
    edit: Text = "",
) -> Response:
    """A season's host has still to choose a clock and guests, so the game is only tried, and chosen in their menu.

    `edit` is the one that the studio's page shows.
    """
    if edit not in ("", game.edit):
        raise Conflict("This game has just been changed elsewhere. Reload the page to see what you would host.")
    await author(visit, name)
    if origin.season:
        season = SeasonTarget(visit, seasons, origin.season)
        await season.view(season_queries.hosted)
        await own_games.ready(visit.sender(), own_key(game.id))
        return visit.redirect(f"{season.path}?game={own_key(game.id)}")
    if origin.room:
        answer = await _put_in_lobby(visit, rooms, origin.room, game.file, origin.basis)
    else:
        answer = await _open_lobby(visit, rooms, game.file)
    await games.mark(game, "hosted")
    return answer


@router.post("/shared/{link}/host")
async def host_shared(
    link: str, visit: Browser, games: Games, pictures: Given[Pictures], rooms: Finder, name: Text = ""
) -> Response:
    game = await games.shared_at(link)
    visit.policy.check_may_host(visit.person)
    await author(visit, name)
    answer = await _open_lobby(visit, rooms, await as_own(await as_shared(game, pictures), visit, pictures))
    await games.mark(game, "hosted")
    return answer


@router.post("/r/{code}/ready-made")
async def use_ready_made(code: str, visit: Browser, rooms: Finder, key: Text = "") -> Response:
    visit.known()
    return await _put_in_lobby(visit, rooms, code, starters.copy_of(key) | {"sealed_script": False})


async def hosted_lobby(visit: Visit, rooms: RoomFinder, code: str) -> tuple[RoomTarget, Table, HouseOptions]:
    """Raises a Refusal unless it is a House Game's lobby, and the visitor is its host."""
    room = await rooms.find(visit, code, watching=False)
    table = await room.view(queries.table)
    if not isinstance(table.room.options, HouseOptions):
        raise NotFound("That room does not play a House Game.")
    if not table.role.is_host:
        raise Forbidden("Only the host can change this room's game.")
    if table.room.status != "lobby":
        raise Conflict("That room's match has started, so its game is fixed.")
    return room, table, table.room.options


async def _open_lobby(visit: Visit, rooms: RoomFinder, file: GameFile) -> Response:
    chosen = options.options_of(file)
    may_play = chosen["run_by"] != "dealer" and not chosen.get("sealed_script")
    seats = options.seats_for(file, GAME.default_seats)
    return await open_room(visit, rooms, OpenLobby(game=GAME.key, options=chosen, seats=seats, seated=may_play))


async def _put_in_lobby(visit: Visit, rooms: RoomFinder, code: str, file: GameFile, basis: str = "") -> Response:
    """Doing it twice is doing it once."""
    room, table, current = await hosted_lobby(visit, rooms, code)
    check_unchanged(basis, current, options.options_of(file))
    booking = table.room.booking
    seats = None if booking else options.seats_for(file, len(table.people.names))
    await room.send(Configure(options=options.in_place_of(current, file, booking), seats=seats))
    return visit.redirect(room.path)
