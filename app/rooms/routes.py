"""A room's pages, and the forms that lead into one. Everything else in a room goes over its socket."""

import time
from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import Response
from msgspec.structs import replace

from app import limits
from app.live.screen import Screen
from app.refusals import Conflict, Forbidden
from app.rooms import opening
from app.rooms.commands.dealing import Commentate, check_commentator_link
from app.rooms.commands.lobby import Sit
from app.rooms.commands.substitutes import TakeOfferedSeat, offered_seat
from app.web.visit import Browser, Text, Tick, Visit, known_game

router = APIRouter()


@router.get("/new/{game}")
async def new_room_form(game: str, visit: Browser) -> Response:
    return visit.page("rooms/new.html", game=known_game(game))


@router.post("/new/{game}")
async def new_room(game: str, visit: Browser, name: Text = "", public: Tick = False, seated: Tick = False) -> Response:
    known_game(game)
    host = await visit.introduce(name)
    visit.site.limits.spend(limits.NEW_ROOMS, visit.address)
    plan = replace(opening.plan(game, host.id), public=public)
    room = await opening.open_lobby(visit.site.rooms, host, plan, seated=seated)
    return visit.redirect(f"/r/{room.state.code}")


@router.post("/practice/{game}")
async def play_bots(game: str, visit: Browser, bot: Text = "casual") -> Response:
    known_game(game)
    person = await visit.anyone()
    visit.site.limits.spend(limits.NEW_ROOMS, visit.address)
    room = await opening.open_practice(visit.site.rooms, person, game, bot)
    return visit.redirect(f"/r/{room.state.code}")


@router.get("/r/{code}")
async def room_page(code: str, visit: Browser) -> Response:
    return await _page(visit, code, watching=False)


@router.get("/w/{code}")
async def watch_page(code: str, visit: Browser) -> Response:
    return await _page(visit, code, watching=True)


@router.get("/w/{code}/big")
async def big_screen(code: str, visit: Browser) -> Response:
    return await _page(visit, code, watching=True, big=True)


@router.post("/r/{code}/sit")
async def name_and_sit(code: str, visit: Browser, name: Text = "") -> Response:
    room, invited = await visit.room(code, watching=False)
    await visit.introduce(name)
    # If the last seat has just gone, or the room was locked, its page says so and they can watch.
    with suppress(Conflict, Forbidden):
        await visit.submit(room, invited, Sit())
    return visit.redirect(f"/r/{room.state.code}")


@router.post("/r/{code}/rematch")
async def rematch(code: str, visit: Browser) -> Response:
    room, _ = await visit.room(code, watching=False)
    if room.state.rematch is None:
        visit.site.limits.spend(limits.NEW_ROOMS, visit.address)
    again = await opening.join_rematch(visit.site.rooms, visit.site.directory, room, visit.known())
    return visit.redirect(f"/r/{again.state.code}")


@router.get("/r/{code}/substitute/{token}")
async def substitute_form(code: str, token: str, visit: Browser) -> Response:
    room, _ = await visit.room(code, watching=False)
    player = room.state.spoken(offered_seat(room.state, token))
    return visit.page("rooms/substitute.html", game=room.state.game, player=player)


@router.post("/r/{code}/substitute/{token}")
async def substitute(code: str, token: str, visit: Browser, name: Text = "") -> Response:
    room, invited = await visit.room(code, watching=False)
    offered_seat(room.state, token)
    await visit.introduce(name)
    await visit.submit(room, invited, TakeOfferedSeat(token=token))
    return visit.redirect(f"/r/{room.state.code}")


@router.get("/r/{code}/commentator/{token}")
async def commentator_form(code: str, token: str, visit: Browser) -> Response:
    room, _ = await visit.room(code, watching=False)
    check_commentator_link(room.state, token)
    return visit.page("rooms/commentator.html", game=room.state.game)


@router.post("/r/{code}/commentator/{token}")
async def commentate(code: str, token: str, visit: Browser, name: Text = "") -> Response:
    room, invited = await visit.room(code, watching=False)
    check_commentator_link(room.state, token)
    await visit.introduce(name)
    await visit.submit(room, invited, Commentate(token=token))
    return visit.redirect(f"/r/{room.state.code}")


async def _page(visit: Visit, code: str, watching: bool, big: bool = False) -> Response:
    room, invited = await visit.room(code, watching=watching)
    table = room.table_for(visit.person, invited)
    screen = Screen()
    screen.update(table)
    return visit.page(
        "rooms/room.html",
        room=screen.html(),
        game=table.game,
        host_name=table.host_name,
        path=table.path,
        code=table.code if invited else None,
        watch_code=table.watch_code,
        big=big,
        booking=table.booking,
        now=time.time(),
    )
