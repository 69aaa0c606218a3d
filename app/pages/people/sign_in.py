"""Signing in: the page that offers each way, the private link, and the choice to join two identities."""

from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Request
from fastapi.responses import Response

from app.discord.oauth import DiscordOAuth
from app.limits import rates
from app.people.directory import Directory, Person
from app.people.discord_accounts import DiscordAccounts
from app.people.passkeys import Passkeys
from app.people.tickets import is_ticket
from app.refusals import Conflict, Invalid, NotFound, Refusal
from app.rooms.listing import RoomLists
from app.seasons.listing import SeasonLists
from app.seasons.registry import Seasons
from app.web.forms import Text, Tick
from app.web.links import own_link
from app.web.services import Given
from app.web.visit import Browser, Visit, Visitors
from engines.core.text import counted

router = APIRouter(prefix="/sign-in")
CHOICE = "/sign-in/choice"
_MOST_COMPARED = 200
_LAPSED = "That sign-in has lapsed. Nothing has changed: start it again."
_USED = "This page has been used, or has lapsed. To sign in, open your private link again."


class Identity(NamedTuple):
    """One of the two that could be joined."""

    name: str
    ways: list[str]
    """All that can sign in as it, in words."""
    parts: dict[str, str]
    """The titles of its unfinished matches and its seasons, by their keys."""


class Identities:
    def __init__(
        self,
        directory: Given[Directory],
        passkeys: Given[Passkeys],
        accounts: Given[DiscordAccounts],
        rooms: Given[RoomLists],
        seasons: Given[SeasonLists],
    ) -> None:
        self._directory, self._passkeys, self._accounts = directory, passkeys, accounts
        self._rooms, self._seasons = rooms, seasons

    async def of(self, person: Person) -> Identity:
        access = await self._directory.access(person)
        counts = {
            "device": access.devices,
            "private link": access.links,
            "passkey": len(await self._passkeys.of(person)),
            "Discord account": len(await self._accounts.of(person)),
        }
        parts = {season.id: season.title for season in await self._seasons.of_person(person.id, _MOST_COMPARED)}
        parts |= {room.code: room.title for room in await self._rooms.open_for(person.id, _MOST_COMPARED)}
        return Identity(person.name, [counted(count, way) for way, count in counts.items() if count], parts)


Compared = Annotated[Identities, Depends()]
Choice = Annotated[Literal["join", "switch"], Form()]


@router.get("")
async def ways_in(visit: Browser, oauth: Given[DiscordOAuth], next: str = "/") -> Response:
    visit.session.remember_destination(next)
    return ways_in_page(visit, oauth)


@router.post("")
async def open_pasted_link(request: Request, visit: Browser, oauth: Given[DiscordOAuth], link: Text = "") -> Response:
    """A home-screen app or a chat app's browser has no address bar to paste it into."""
    path = own_link(link, request.app.routes) or ""
    if not path.startswith("/sign-in/"):
        return ways_in_page(visit, oauth, Invalid("That is not a private link. Check that you copied all of it."))
    return visit.redirect(path)


@router.get("/choice")
async def offer_choice(visit: Browser, visitors: Given[Visitors], identities: Compared) -> Response:
    if (other := await visitors.proofs.get(visit.session.browser_key()) if visit.person else None) is None:
        return visit.redirect(visit.session.destination)
    return await _choice_page(visit, identities, other)


@router.post("/choice")
async def choose(
    visit: Browser,
    visitors: Given[Visitors],
    seasons: Given[Seasons],
    choice: Choice = "switch",
    guest: Text = "",
    other: Text = "",
) -> Response:
    """`guest` and `other` are the ids that the page was about."""
    person, key = visit.known(), visit.session.browser_key()
    if (proven := await visitors.proofs.get(key)) and proven.id == other:
        await _sign_in(visit, visitors.directory, seasons, proven, guest if choice == "join" else None)
        # Or whoever uses this browser next could go Back, and sign in as them.
        await visitors.proofs.take(key)
    elif not (other in person.ids or await visit.session.resume(other)):
        raise Conflict(_LAPSED)
    return visit.redirect(visit.session.destination)


@router.post("/cancel")
async def cancel(visit: Browser, visitors: Given[Visitors], ticket: Text = "") -> Response:
    """Or whoever has this browser next could go Back, and choose for them."""
    await visitors.proofs.take(visit.session.held_session or "")
    await visitors.tickets.spend(ticket)
    return visit.redirect("/")


@router.get("/{token}")
async def confirm_link(token: str, visit: Browser, visitors: Given[Visitors], identities: Compared) -> Response:
    """`token` is a link's, or its ticket's. This only asks, since chat apps fetch links to preview them."""
    owner = await _owner_of(token, visit, visitors)
    if visit.person and visit.person.id == owner.id:
        return visit.redirect(visit.session.destination)
    if not is_ticket(token):
        return visit.redirect(f"/sign-in/{await visitors.tickets.issue(token, owner.id)}")
    if visit.person:
        return await _choice_page(visit, identities, owner, ticket=token)
    return visit.page("players/sign_in.html", person=owner)


@router.post("/{token}")
async def use_link(
    token: str,
    visit: Browser,
    visitors: Given[Visitors],
    seasons: Given[Seasons],
    choice: Choice = "switch",
    guest: Text = "",
    is_own: Tick = False,
) -> Response:
    owner = await _owner_of(token, visit, visitors)
    if choice == "join" and not is_own:
        raise Invalid("Join only with a link that you made yourself. If you did, tick the box that says so.")
    await _sign_in(visit, visitors.directory, seasons, owner, guest if choice == "join" else None)
    link = await visitors.tickets.spend(token) if is_ticket(token) else token
    if link:
        await visitors.directory.spend_link(link)
    return visit.redirect(visit.session.destination)


def ways_in_page(visit: Visit, oauth: DiscordOAuth, problem: Refusal | None = None) -> Response:
    shown = {"origin": visit.origin, "has_discord": oauth.is_set_up, "problem": problem}
    return visit.page("players/ways_in.html", problem.status if problem else 200, **shown)


async def admit(visit: Visit, visitors: Visitors, proven: Person) -> str:
    """Signs in a browser that has shown itself to be `proven`, unless it must first choose. Gives its next page."""
    proven.check_not_banned()
    if visit.person and visit.person.id != proven.id:
        await visitors.proofs.put(visit.session.browser_key(), proven)
        return CHOICE
    await visit.session.become(proven)
    return visit.session.destination


async def _sign_in(visit: Visit, directory: Directory, seasons: Seasons, other: Person, guest: str | None) -> None:
    """With the id of the `guest` that they agreed to join, the browser keeps its session, which becomes both's."""
    if guest is None:
        await visit.session.become(other)
        return
    if guest not in (person := visit.known()).ids:
        raise Conflict("This browser has become someone else since that page was shown. Nothing has been joined.")
    visit.limits.spend(rates.COMMANDS, person.id)
    if person.id != other.id:
        await seasons.check_may_unite((*person.ids, *other.ids))
        await directory.join(person, other)
    await seasons.unite((*person.ids, *other.ids))


async def _choice_page(visit: Visit, identities: Identities, other: Person, ticket: str | None = None) -> Response:
    """They have a `ticket` if they came by a private link."""
    here, there = await identities.of(visit.known()), await identities.of(other)
    shared = [title for key, title in here.parts.items() if key in there.parts]
    return visit.page("players/choice.html", here=here, there=there, other=other.id, shared=shared, ticket=ticket)


async def _owner_of(token: str, visit: Visit, visitors: Visitors) -> Person:
    """Whose link or ticket it is. A used ticket still answers the browser that it signed in, for a second tap."""
    if is_ticket(token):
        ticket = await visitors.tickets.find(token)
        if ticket is None:
            raise NotFound(_USED)
        if ticket.link is None:
            if (visit.person and ticket.owner in visit.person.ids) or await visit.session.resume(ticket.owner):
                return visit.known()
            raise NotFound(_USED)
        token = ticket.link
    person = await visitors.directory.with_link(token)
    if person is None:
        raise NotFound("That sign-in link has been used up, revoked or replaced. Make a new one on another device.")
    person.check_not_banned()
    return person
