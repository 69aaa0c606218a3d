"""Pages about oneself: a name, and signing in on another device."""

import re
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from app import limits
from app.players.directory import Person
from app.refusals import NotFound
from app.web.visit import COOKIE, Browser, Text, Visit

router = APIRouter()
_PAGE = 30
_OWN_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)


@router.get("/me")
async def own_page(visit: Browser) -> Response:
    return await _own_page(visit)


@router.post("/me/name")
async def set_name(visit: Browser, name: Text = "", back: Text = "/me") -> Response:
    await visit.introduce(name)
    return visit.redirect(back if _OWN_PATH.fullmatch(back) else "/")


@router.post("/me/link")
async def make_link(visit: Browser) -> Response:
    visit.site.limits.spend(limits.COMMANDS, visit.known().id)
    token = await visit.site.directory.new_link(visit.known())
    return await _own_page(visit, link=f"{visit.base_url}/sign-in/{token}")


@router.post("/me/revoke")
async def revoke(visit: Browser) -> Response:
    visit.site.limits.spend(limits.COMMANDS, visit.known().id)
    await visit.site.directory.revoke(visit.known(), keep=visit.token or "")
    return visit.redirect("/me")


@router.post("/me/delete")
async def erase(visit: Browser) -> Response:
    person = visit.known()
    # Seasons come first: if this stops half way, the person is still there to try again.
    await visit.site.seasons.forget(person.id)
    await visit.site.directory.erase(person)
    await visit.site.rooms.forget(person.id)
    response = visit.redirect("/")
    response.delete_cookie(COOKIE)
    return response


@router.get("/players/{id}")
async def player_page(id: str, visit: Browser, page: Annotated[int, Query(ge=1, le=10_000)] = 1) -> Response:
    """Anyone may see a player's public matches. Unlisted ones are shown to the player alone."""
    name = (await visit.site.directory.names([id])).get(id) if id.isalnum() else None
    if name is None:
        raise NotFound("There is no such player.")
    own = visit.person is not None and visit.person.id == id
    found = await visit.site.lists.finished_for(id, _PAGE + 1, (page - 1) * _PAGE, only_public=not own)
    return visit.page(
        "players/player.html", name=name, own=own, rooms=found[:_PAGE], page=page, more=len(found) > _PAGE
    )


@router.get("/sign-in/{token}")
async def confirm_sign_in(token: str, visit: Browser) -> Response:
    """Only asks: chat apps fetch links to preview them."""
    return visit.page("players/sign_in.html", person=await _owner_of(token, visit))


@router.post("/sign-in/{token}")
async def sign_in(token: str, visit: Browser) -> Response:
    person = await _owner_of(token, visit)
    if visit.person != person:
        visit.site.limits.spend(limits.NEW_PLAYERS, visit.address)
        visit.sign_in(person, await visit.site.directory.new_session(person))
    return visit.redirect("/")


async def _owner_of(token: str, visit: Visit) -> Person:
    person = await visit.site.directory.with_link(token)
    if person is None:
        raise NotFound("That sign-in link has been revoked or replaced. Make a new one on a device that is signed in.")
    return person


async def _own_page(visit: Visit, link: str | None = None) -> Response:
    access = await visit.site.directory.access(visit.person) if visit.person else None
    return visit.page("players/me.html", access=access, link=link)
