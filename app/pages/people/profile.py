"""Pages about oneself: a name, the ways back in, and devices."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import Response

from app.discord.oauth import DiscordOAuth
from app.limits import rates
from app.pages.lists import own_row
from app.people.devices import Devices
from app.people.directory import Directory
from app.people.discord_accounts import DiscordAccounts
from app.people.passkeys import Passkeys
from app.refusals import NotFound, Unauthenticated
from app.retention.erasure import Eraser
from app.rooms.listing import RoomLists
from app.web.addresses import own_path
from app.web.cookies import SESSION
from app.web.forms import Text
from app.web.services import Given
from app.web.session import SIGNED_OUT
from app.web.visit import Browser

router = APIRouter()
People = Given[Directory]
_PAGE = 30
_LINK = "sign-in link"


class OwnPage:
    def __init__(
        self,
        visit: Browser,
        directory: People,
        devices: Given[Devices],
        passkeys: Given[Passkeys],
        accounts: Given[DiscordAccounts],
        oauth: Given[DiscordOAuth],
    ) -> None:
        self._visit, self._directory, self._devices = visit, directory, devices
        self._passkeys, self._accounts, self._oauth = passkeys, accounts, oauth

    async def showing(self, link_token: str | None, back: str = "/") -> Response:
        visit, aside = self._visit, [person for person, _ in await self._visit.session.set_aside()]
        if (person := visit.person) is None:
            return visit.page("players/me.html", aside=aside, back=back)
        access, passkeys = await self._directory.access(person), await self._passkeys.of(person)
        accounts = await self._accounts.of(person)
        return visit.page(
            "players/me.html",
            aside=aside,
            back=back,
            link=link_token and f"{visit.base_url}/sign-in/{link_token}",
            access=access,
            devices=await self._devices.of(person.id, visit.session.token or ""),
            passkeys=passkeys,
            discord_accounts=accounts,
            has_way_back=bool(passkeys or access.links or (accounts and self._oauth.is_set_up)),
            has_discord=self._oauth.is_set_up,
            origin=visit.origin,
        )


You = Annotated[OwnPage, Depends()]


@router.get("/me")
async def own_page(visit: Browser, directory: People, page: You, made: str = "", next: str = "") -> Response:
    """`made` is the repeat id of the form that made the sign-in link. It shows the link to that session alone.

    `next` is the match or season that offered a way back in.
    """
    if next:
        visit.session.remember_destination(next)
    token = (
        await directory.link_made_with(visit.person, visit.session.secret(_LINK, made))
        if visit.person and made
        else None
    )
    return await page.showing(token, own_path(next) if next else visit.session.destination)


@router.post("/me/name")
async def set_name(visit: Browser, name: Text = "", back: Text = "/me") -> Response:
    await visit.session.introduce(name)
    return visit.redirect(own_path(back))


@router.post("/me/offered", status_code=204)
async def note_offer(visit: Browser, directory: People) -> None:
    """A page says that it has shown the offer of a way back in."""
    await directory.note_offer(visit.known())


@router.post("/me/sign-out")
async def sign_out(visit: Browser, directory: People, device: Text = "") -> Response:
    """A second tap finds the device gone, even if it was this one."""
    if visit.person and device == visit.session.browser_key():
        await visit.session.sign_out()
    elif visit.person:
        visit.limits.spend(rates.COMMANDS, visit.person.id)
        await directory.sign_out(visit.person, device)
    elif visit.session.held_session == device:
        await visit.session.sign_out()
    elif visit.session.is_signed_out:
        raise Unauthenticated(SIGNED_OUT)
    return visit.redirect("/me")


@router.post("/me/back")
async def go_back(visit: Browser, id: Text = "") -> Response:
    await visit.session.go_back_to(id)
    return visit.redirect("/")


@router.post("/me/link")
async def make_link(visit: Browser, directory: People, page: You) -> Response:
    person, secret = visit.known(), visit.session.secret(_LINK, visit.repeat)
    visit.limits.spend(rates.COMMANDS, person.id)
    token = await directory.link_made_with(person, secret) or await directory.new_link(person, secret)
    return visit.redirect(f"/me?made={visit.repeat}") if visit.repeat else await page.showing(token)


@router.post("/me/revoke")
async def revoke(visit: Browser, directory: People) -> Response:
    visit.limits.spend(rates.COMMANDS, visit.known().id)
    await directory.revoke(visit.known(), keep=visit.session.token or "")
    return visit.redirect("/me")


@router.post("/me/delete")
async def erase(visit: Browser, directory: People, eraser: Given[Eraser], id: Text = "") -> Response:
    """The form's `id` tells a second tap, whose identity has gone, from a device that was only signed out."""
    is_done = id.isalnum() and not await directory.namings([id])
    if not is_done:
        await eraser.erase(visit.known())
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
    own = visit.person is not None and id in visit.person.ids
    found = await lists.finished_for(id, _PAGE + 1, (page - 1) * _PAGE, only_public=not own)
    rooms = [own_row(room, f"/replay/{room.watch_code}") for room in found[:_PAGE]]
    return visit.page(
        "players/player.html", id=id, name=naming.name, own=own, rooms=rooms, page=page, more=len(found) > _PAGE
    )
