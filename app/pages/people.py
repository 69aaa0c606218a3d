"""Pages about oneself: a name, and signing in on another device."""

import re
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from app import limits
from app.people.directory import Directory, Person
from app.refusals import NotFound
from app.rooms.listing import RoomLists
from app.rooms.registry import Rooms
from app.seasons.registry import Seasons
from app.web.services import Given
from app.web.visit import COOKIE, Browser, Text, Visit

router = APIRouter()
People = Given[Directory]
_PAGE = 30
_OWN_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)


@router.get("/me")
async def own_page(visit: Browser, directory: People) -> Response:
    return await _own_page(visit, directory)


@router.post("/me/name")
async def set_name(visit: Browser, name: Text = "", back: Text = "/me") -> Response:
    await visit.introduce(name)
    return visit.redirect(back if _OWN_PATH.fullmatch(back) else "/")


@router.post("/me/link")
async def make_link(visit: Browser, directory: People) -> Response:
    visit.limits.spend(limits.COMMANDS, visit.known().id)
    token = await directory.new_link(visit.known())
    return await _own_page(visit, directory, link=f"{visit.base_url}/sign-in/{token}")


@router.post("/me/revoke")
async def revoke(visit: Browser, directory: People) -> Response:
    visit.limits.spend(limits.COMMANDS, visit.known().id)
    await directory.revoke(visit.known(), keep=visit.token or "")
    return visit.redirect("/me")


@router.post("/me/delete")
async def erase(visit: Browser, directory: People, rooms: Given[Rooms], seasons: Given[Seasons]) -> Response:
    person = visit.known()
    # Seasons come first: if this stops half way, the person is still there to try again.
    await seasons.forget(person.id)
    await directory.erase(person)
    await rooms.forget(person.id)
    response = visit.redirect("/")
    response.delete_cookie(COOKIE)
    return response


@router.get("/players/{id}")
async def player_page(
    id: str,
    visit: Browser,
    directory: People,
    lists: Given[RoomLists],
    page: Annotated[int, Query(ge=1, le=10_000)] = 1,
) -> Response:
    """Anyone may see a player's public matches. Unlisted ones are shown to the player alone."""
    naming = (await directory.namings([id])).get(id) if id.isalnum() else None
    if naming is None:
        raise NotFound("There is no such player.")
    own = visit.person is not None and visit.person.id == id
    found = await lists.finished_for(id, _PAGE + 1, (page - 1) * _PAGE, only_public=not own)
    return visit.page(
        "players/player.html", name=naming.name, own=own, rooms=found[:_PAGE], page=page, more=len(found) > _PAGE
    )


@router.get("/sign-in/{token}")
async def confirm_sign_in(token: str, visit: Browser, directory: People) -> Response:
    """Only asks: chat apps fetch links to preview them."""
    return visit.page("players/sign_in.html", person=await _owner_of(token, directory))


@router.post("/sign-in/{token}")
async def sign_in(token: str, visit: Browser, directory: People) -> Response:
    person = await _owner_of(token, directory)
    if visit.person != person:
        visit.limits.spend(limits.NEW_PLAYERS, visit.address)
        visit.sign_in(person, await directory.new_session(person))
    return visit.redirect("/")


async def _owner_of(token: str, directory: Directory) -> Person:
    person = await directory.with_link(token)
    if person is None:
        raise NotFound("That sign-in link has been revoked or replaced. Make a new one on a device that is signed in.")
    return person


async def _own_page(visit: Visit, directory: Directory, link: str | None = None) -> Response:
    access = await directory.access(visit.person) if visit.person else None
    return visit.page("players/me.html", access=access, link=link)
