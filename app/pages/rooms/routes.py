"""A room's pages, and the forms that lead into one. Everything else in a room goes over its socket."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, Response

from app.chat.feed import PAGE, signature
from app.limits import rates
from app.pages.rooms.page import earlier_html, table_and_html
from app.pages.rooms.presenters.room import notice
from app.pages.talk import older_lines
from app.refusals import Conflict, Deleted, Forbidden, NotFound
from app.rooms import queries
from app.rooms.commands.dealing import Commentate
from app.rooms.commands.lobby import Sit
from app.rooms.commands.opening import OpenDuelPractice, OpenLobby, OpenPractice, Rematch
from app.rooms.commands.substitutes import TakeOfferedSeat
from app.tokens import token_hash
from app.web.forms import Text, Tick
from app.web.targets import Finder, RoomFinder, RoomTarget, known_game
from app.web.visit import Browser, Repeat, Visit
from engines.core.presets import Preset, preset_of, presets_of

router = APIRouter()

LONG_PAGE = 512 * 1024
"""Characters. Only copying more than this into its layout would hold the event loop."""


async def _addressed(code: str, request: Request, visit: Browser, rooms: Finder) -> RoomTarget:
    return await rooms.find(visit, code, watching=request.scope["path"].startswith("/w/"))


Room = Annotated[RoomTarget, Depends(_addressed)]
"""The room in the address: by its own code under /r, and by its watch code under /w."""


async def _practised_for(season: str = "") -> str:
    return season if season.isascii() and season.isalnum() else ""


PractisedFor = Annotated[str, Depends(_practised_for)]
"""The season whose duel the visitor is practising. Only their own address names it, so a friend learns nothing."""


def _path_of(code: str, practised_for: str) -> str:
    return f"/r/{code}?season={practised_for}" if practised_for else f"/r/{code}"


@router.get("/new/{game}")
async def new_room_form(game: str, visit: Browser, preset: str = "") -> Response:
    visit.policy.check_may_host(visit.person)
    return visit.page("rooms/new.html", game=known_game(game), preset=_preset(game, preset))


@router.post("/new/{game}")
async def new_room(
    game: str,
    visit: Browser,
    rooms: Finder,
    name: Text = "",
    public: Tick = False,
    seated: Tick = False,
    preset: Text = "",
) -> Response:
    visit.policy.check_may_host(visit.person)
    chosen = _preset(game, preset)
    options = dict(chosen.options) if chosen else {}
    await visit.session.introduce(name)
    return await open_room(visit, rooms, OpenLobby(game=game, options=options, public=public, seated=seated))


@router.post("/practice/{game}")
async def play_bots(game: str, visit: Browser, rooms: Finder, bot: Text = "casual", preset: Text = "") -> Response:
    # A game that has presets may need a dealer without one.
    chosen = _preset(game, preset) or next(iter(presets_of(known_game(game))), None)
    await visit.session.introduce(None)
    return await open_room(
        visit, rooms, OpenPractice(game=game, bot=bot, options=dict(chosen.options) if chosen else {})
    )


@router.get("/r/{code}")
@router.get("/w/{code}")
async def room_page(room: Room, season: PractisedFor) -> Response:
    return await _page(room, practised_for=season)


@router.get("/r/{code}/older")
@router.get("/w/{code}/older")
async def older_messages(room: Room, before: int) -> Response:
    return older_lines(await room.view(queries.messages, before, PAGE))


@router.get("/r/{code}/earlier")
@router.get("/w/{code}/earlier")
async def earlier_items(room: Room, list: str, before: int) -> Response:
    return HTMLResponse(await room.draw(earlier_html, list, before))


@router.get("/w/{code}/big")
async def big_screen(room: Room) -> Response:
    return await _page(room, big=True)


@router.get("/w/{code}/own")
async def own_way_in(room: Room, visit: Browser) -> Response:
    """A page that may be on a stream cannot hold the room's code, so it links here."""
    return visit.redirect(f"/r/{room.key}" if await room.view(queries.has_part) else room.path)


@router.post("/r/{code}/sit")
async def name_and_sit(room: Room, visit: Browser, name: Text = "") -> Response:
    """Sitting twice is sitting once. With a repeat id, someone who stood up and went Back could not sit again."""
    await visit.session.introduce(name)
    # If the last seat has just gone, or the room was locked, its page says so and they can watch.
    with suppress(Conflict, Forbidden):
        await room.send(Sit())
    return visit.redirect(room.path)


@router.post("/r/{code}/rematch")
async def rematch(room: Room, visit: Browser, season: PractisedFor) -> Response:
    # Joining twice is joining once. With an id, Back would lead for ever to a rematch that has since been closed.
    return visit.redirect(_path_of((await room.send(Rematch())).answer["code"], season))


@router.get("/r/{code}/substitute/{token}")
async def substitute_form(room: Room, token: str, visit: Browser) -> Response:
    if (offer := await room.view(queries.offered_seat, token)) is None:
        return visit.redirect(room.path)
    return visit.page("rooms/substitute.html", **offer._asdict())


@router.post("/r/{code}/substitute/{token}")
async def substitute(room: Room, token: str, visit: Browser, name: Text = "", repeat: Repeat = None) -> Response:
    if visit.person is None:
        await room.view(queries.offered_seat, token)
    await visit.session.introduce(name)
    await room.send(TakeOfferedSeat(token=token, id=repeat))
    return visit.redirect(room.path)


@router.get("/r/{code}/commentator/{token}")
async def commentator_form(room: Room, token: str, visit: Browser) -> Response:
    if (offer := await room.view(queries.offered_commentary, token)) is None:
        return visit.redirect(room.path)
    game, title = offer
    return visit.page("rooms/commentator.html", game=game, title=title)


@router.post("/r/{code}/commentator/{token}")
async def commentate(room: Room, token: str, visit: Browser, name: Text = "", repeat: Repeat = None) -> Response:
    if visit.person is None:
        await room.view(queries.offered_commentary, token)
    await visit.session.introduce(name)
    await room.send(Commentate(token=token, id=repeat))
    return visit.redirect(room.path)


def _preset(game: str, key: str) -> Preset | None:
    presets = {preset.key: preset for preset in presets_of(known_game(game))}
    if key and key not in presets:
        raise NotFound("There is no such game.")
    return presets.get(key)


async def open_room(visit: Visit, rooms: RoomFinder, opening: OpenLobby | OpenPractice | OpenDuelPractice) -> Response:
    """A repeat leads to the room that it made. If that one is over, whoever went Back to the form wants another."""
    id = visit.repeat
    while id and await _is_over(rooms.new(visit, id)):
        visit.limits.spend(rates.COMMANDS, visit.known().id)
        id = token_hash(id)
    room = rooms.new(visit, id)
    await room.send(opening.model_copy(update={"id": id}))
    return visit.redirect(_path_of(room.key, opening.season) if isinstance(opening, OpenDuelPractice) else room.path)


async def _is_over(room: RoomTarget) -> bool:
    try:
        return (await room.view(queries.table)).room.is_over
    except NotFound as refusal:
        return isinstance(refusal, Deleted)


async def _page(room: RoomTarget, big: bool = False, practised_for: str = "") -> Response:
    has_part = await room.view(queries.has_part)
    table, html = await room.draw(table_and_html)
    in_season = table.room.booking is not None and await room.view(queries.has_part_in_season)
    page = partial(
        room.visit.page,
        "rooms/room.html",
        room=html,
        game=table.room.game,
        title=table.room.game.title_of(table.room.options),
        blurb=(preset_of(table.room.game, table.room.options) or table.room.game).blurb,
        host_name="a season" if table.room.booking else table.people.host_name,
        path=room.path,
        code=room.key if room.invited else None,
        watch_code=table.room.watch_code,
        big=big,
        is_lobby=table.room.status == "lobby",
        signature=signature(room.key, (await room.sender()).person or ""),
        has_place_elsewhere=has_part and not room.invited and not big,
        notice=None if big else notice(table, has_part, in_season, room.visit.person, room.visit.session.is_signed_out),
        booking=table.room.booking,
        practised_for=practised_for if room.invited else "",
        now=time.time(),
    )
    return await asyncio.to_thread(page) if len(html) > LONG_PAGE else page()
