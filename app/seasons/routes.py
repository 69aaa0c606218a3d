"""A season's pages: founding one, joining it, its cast list, its way into matches, and its exports."""

import json
import time

from fastapi import APIRouter, UploadFile
from fastapi.responses import HTMLResponse, Response

from app import limits
from app.players.directory import NAME_LENGTH, Person
from app.refusals import Forbidden, Invalid, NotFound, Refusal
from app.rooms.commands.booked import TakeOver
from app.seasons import events, export
from app.seasons.cast_list import read_cast
from app.seasons.commands import people
from app.seasons.commands.base import Command
from app.seasons.page import Role, season_html
from app.seasons.state import SeasonState
from app.tokens import new_token, token_hash
from app.web.visit import Browser, Text, Visit, attachment
from engines.core.text import tidy

router = APIRouter()
TITLE_LENGTH = 60


@router.get("/seasons/new")
async def founding_form(visit: Browser) -> Response:
    return visit.page("seasons/new.html")


@router.post("/seasons/new")
async def found(visit: Browser, title: Text = "", garnets: Text = "6", name: Text = "") -> Response:
    title, garnets = tidy(title), garnets.strip()
    if not 1 <= len(title) <= TITLE_LENGTH:
        raise Invalid(f"Give the season a title of up to {TITLE_LENGTH} characters.")
    if not (garnets.isdecimal() and len(garnets) <= 3):
        raise Invalid("Starting garnets must be a whole number from 0 to 999.")
    host = await visit.introduce(name)
    visit.site.limits.spend(limits.NEW_ROOMS, visit.address)
    state = await visit.site.seasons.found(events.Founded(title, host.id, new_token(), int(garnets)))
    return visit.redirect(f"/s/{state.id}")


@router.get("/s/{id}")
async def season_page(id: str, visit: Browser) -> Response:
    state = await visit.site.seasons.find(id)
    role = Role.of(state, visit.person)
    return visit.page(
        "seasons/page.html",
        id=id,
        title=state.title,
        due=state.season.due,
        content=season_html(state, role),
        invite=state.invite if role.hosts else None,
        plays=role.place is not None,
        now=time.time(),
    )


@router.get("/s/{id}/sequel")
async def sequel(id: str, visit: Browser, after: str = "") -> Response:
    """What follows the match with the watch code `after`. It is empty until that match's result is posted."""
    state = await visit.site.seasons.find(id)
    if state.room and state.room.watch_code == after:
        return HTMLResponse("")
    return HTMLResponse(season_html(state, Role.of(state, visit.person), "seasons/sequel.html"))


@router.get("/s/{id}/match")
async def go_to_match(id: str, visit: Browser) -> Response:
    """Its players and the hosts go to the room, and everyone else is sent to watch."""
    state = await visit.site.seasons.find(id)
    if state.room is None:
        return visit.redirect(f"/s/{id}")
    room, role = await visit.site.steward.room_of(state), Role.of(state, visit.person)
    return visit.redirect(room.table_for(visit.person, invited=role.hosts or role.seated).path)


@router.post("/s/{id}/match/host")
async def host_match(id: str, visit: Browser) -> Response:
    room = await visit.site.steward.room_of(await _hosted(visit, id))
    await visit.submit(room, True, TakeOver())
    return visit.redirect(f"/r/{room.state.code}")


@router.post("/s/{id}/match/call-off")
async def call_off(id: str, visit: Browser, match: Text = "") -> Response:
    state = await _hosted(visit, id)
    if state.room and state.room.watch_code == match:
        visit.site.limits.spend(limits.SEASON_COMMANDS, visit.known().id)
        await visit.site.steward.call_off(state, visit.known())
    return visit.redirect(f"/s/{id}")


@router.post("/s/{id}/invite")
async def renew_invite(id: str, visit: Browser) -> Response:
    return await _submit(visit, id, people.RenewInvite(), visit.known())


@router.get("/s/{id}/join/{invite}")
async def join_form(id: str, invite: str, visit: Browser) -> Response:
    state = await visit.site.seasons.find(id)
    people.check_invite(state, invite)
    if state.season.has_started or Role.of(state, visit.person).place is not None:
        return visit.redirect(f"/s/{id}")
    return visit.page("seasons/accept.html", title=state.title, offer="join", player=None, problem=None)


@router.post("/s/{id}/join/{invite}")
async def join(id: str, invite: str, visit: Browser, name: Text = "") -> Response:
    state = await visit.site.seasons.find(id)
    people.check_invite(state, invite)
    try:
        return await _submit(visit, id, people.Join(invite=invite), await visit.introduce(name))
    except Invalid as refusal:
        return visit.page("seasons/accept.html", 422, title=state.title, offer="join", player=None, problem=refusal)


@router.get("/s/{id}/claim/{token}")
async def claim_form(id: str, token: str, visit: Browser) -> Response:
    state = await visit.site.seasons.find(id)
    # Their spent link may be the only way to the season that a player was sent.
    if visit.person and state.spent_links.get(token_hash(token)) == visit.person.id:
        return visit.redirect(f"/s/{id}")
    player = state.season.cast[people.offered_place(state, token)].name
    return visit.page("seasons/accept.html", title=state.title, offer="claim", player=player, problem=None)


@router.post("/s/{id}/claim/{token}")
async def claim(id: str, token: str, visit: Browser) -> Response:
    state = await visit.site.seasons.find(id)
    player = state.season.cast[people.offered_place(state, token)].name
    person = visit.person if visit.person and visit.person.has_name else await visit.introduce(player[:NAME_LENGTH])
    return await _submit(visit, id, people.Claim(token=token), person)


@router.get("/s/{id}/co-host/{token}")
async def co_host_form(id: str, token: str, visit: Browser) -> Response:
    state = await visit.site.seasons.find(id)
    people.check_co_host_link(state, token)
    return visit.page("seasons/accept.html", title=state.title, offer="co-host", player=None, problem=None)


@router.post("/s/{id}/co-host/{token}")
async def co_host(id: str, token: str, visit: Browser, name: Text = "") -> Response:
    people.check_co_host_link(await visit.site.seasons.find(id), token)
    return await _submit(visit, id, people.BecomeCoHost(token=token), await visit.introduce(name))


@router.get("/s/{id}/cast")
async def cast_form(id: str, visit: Browser) -> Response:
    await _hosted(visit, id)
    return visit.page("seasons/cast.html", id=id, typed="", problem=None, links=None)


@router.post("/s/{id}/cast")
async def add_cast(id: str, visit: Browser, typed: Text = "", file: UploadFile | None = None) -> Response:
    season = (await _hosted(visit, id)).season
    present = [season.cast[player].name for player in season.living]
    try:
        uploaded = await file.read() if file else b""
        if uploaded and typed.strip():
            raise Invalid("There is both a typed list and a file. Use one of them.")
        players = [(listed.name, listed.garnets, new_token()) for listed in read_cast(uploaded or typed, present)]
        await _submit(visit, id, people.AddCast(players=players), visit.known())
    except Refusal as refusal:
        return visit.page("seasons/cast.html", refusal.status, id=id, typed=typed, problem=refusal, links=None)
    cast = (await visit.site.seasons.find(id)).season.cast
    garnets = {player.name: player.garnets for player in cast if not player.withdrawn}
    links = [(name, garnets.get(name, 0), f"{visit.base_url}/s/{id}/claim/{token}") for name, _, token in players]
    return visit.page("seasons/cast.html", id=id, typed="", problem=None, links=links)


@router.get("/s/{id}/export/{name}")
async def download(id: str, name: str, visit: Browser) -> Response:
    """Anyone who can see the season may: it holds nothing that the page does not show."""
    state = await visit.site.seasons.find(id)
    match name:
        case "season.json":
            return attachment(json.dumps(export.document(state, visit.base_url), ensure_ascii=False, indent=1), name)
        case "ledger.csv":
            return attachment(export.as_csv(export.LEDGER_COLUMNS, export.ledger_rows(state.season)), name, "text/csv")
        case "results.csv":
            rows = export.result_rows(state.season, visit.base_url)
            return attachment(export.as_csv(export.RESULT_COLUMNS, rows), name, "text/csv")
    raise NotFound("There is no such export.")


async def _hosted(visit: Visit, id: str) -> SeasonState:
    state = await visit.site.seasons.find(id)
    if visit.known().id not in state.hosts:
        raise Forbidden("Only the season's hosts can do that.")
    return state


async def _submit(visit: Visit, id: str, command: Command, person: Person) -> Response:
    visit.site.limits.spend(limits.SEASON_COMMANDS, person.id)
    await visit.site.seasons.submit(id, command, person)
    return visit.redirect(f"/s/{id}")
