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
from app.web.cookies import SESSION
from app.web.services import Given
from app.web.visit import Browser, Text, Visit

router = APIRouter()
People = Given[Directory]
_PAGE = 30
_LINK = "sign-in link"
_OWN_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)


@router.get("/me")
async def own_page(visit: Browser, directory: People, made: str = "") -> Response:
    """`made` is the repeat id of the form that made the sign-in link. It shows the link to that session alone."""
    token = await directory.link_made_with(visit.person, visit.secret(_LINK, made)) if visit.person and made else None
    return await _own_page(visit, directory, token)


@router.post("/me/name")
async def set_name(visit: Browser, name: Text = "", back: Text = "/me") -> Response:
    await visit.introduce(name)
    return visit.redirect(back if _OWN_PATH.fullmatch(back) else "/")


@router.post("/me/link")
async def make_link(visit: Browser, directory: People) -> Response:
    person, secret = visit.known(), visit.secret(_LINK, visit.repeat)
    visit.limits.spend(limits.COMMANDS, person.id)
    token = await directory.link_made_with(person, secret) or await directory.new_link(person, secret)
    return visit.redirect(f"/me?made={visit.repeat}") if visit.repeat else await _own_page(visit, directory, token)


@router.post("/me/revoke")
async def revoke(visit: Browser, directory: People) -> Response:
    visit.limits.spend(limits.COMMANDS, visit.known().id)
    await directory.revoke(visit.known(), keep=visit.token or "")
    return visit.redirect("/me")


@router.post("/me/delete")
async def erase(
    visit: Browser, directory: People, rooms: Given[Rooms], seasons: Given[Seasons], id: Text = ""
) -> Response:
    """The form's `id` tells a second tap, whose identity has gone, from a device that was only signed out."""
    is_done = id.isalnum() and not await directory.namings([id])
    if not is_done:
        person = visit.known()
        # Seasons come first: if this stops half way, the person is still there to try again.
        await seasons.forget(person.id)
        await directory.erase(person)
        await rooms.forget(person.id)
    response = visit.redirect("/")
    if not (is_done and visit.person):
        response.delete_cookie(SESSION)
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
    await visit.become(await _owner_of(token, directory))
    return visit.redirect("/")


async def _owner_of(token: str, directory: Directory) -> Person:
    person = await directory.with_link(token)
    if person is None:
        raise NotFound("That sign-in link has been revoked or replaced. Make a new one on a device that is signed in.")
    return person


async def _own_page(visit: Visit, directory: Directory, link_token: str | None) -> Response:
    link = link_token and f"{visit.base_url}/sign-in/{link_token}"
    access = await directory.access(visit.person) if visit.person else None
    return visit.page("players/me.html", access=access, link=link)
