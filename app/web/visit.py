"""A request or a socket as routes see it: who is asking, from where, and for which room."""

from collections.abc import Sequence
from functools import partial
from secrets import token_hex
from typing import Annotated, Any

from fastapi import Depends, Form, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app import limits
from app.live.connection import Connection
from app.players.directory import Person
from app.refusals import NotFound, Unknown
from app.rooms import codes
from app.rooms.commands.base import Command
from app.rooms.commands.talk import Say
from app.rooms.events import Event
from app.rooms.registry import NO_SUCH_ROOM
from app.rooms.room import Room
from app.site import Site
from app.web.templating import render
from engines.core.catalogue import games
from engines.core.game import AnyGame

COOKIE = "ringside"
COOKIE_DAYS = 400
"""The most that browsers allow. Each visit to the home page starts it again."""


class Visit:
    def __init__(self, connection: HTTPConnection, person: Person | None, token: str | None) -> None:
        self.site: Site = connection.app.state.site
        self.connection = connection
        self.person = person
        self.token = token if person else None
        self._set_cookie = False

    @property
    def address(self) -> str:
        return limits.address_of(self.connection.scope)

    @property
    def base_url(self) -> str:
        """What links that are meant for other people start with."""
        url = self.connection.url
        if self.site.settings.public_url:
            return self.site.settings.public_url
        if self.site.network_url and url.hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
            return self.site.network_url
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}"

    def known(self) -> Person:
        if self.person is None:
            raise Unknown("Say who you are first: this needs a player's token, or on a page, their cookie.")
        return self.person

    async def introduce(self, name: str | None) -> Person:
        """The visitor, called `name` if a form asked for one. A newcomer becomes a player."""
        if self.person is None:
            self.site.limits.spend(limits.NEW_PLAYERS, self.address)
            self.sign_in(*await self.site.directory.create(name))
        elif name and name != self.person.given_name:
            self.site.limits.spend(limits.COMMANDS, self.person.id)
            self.person = await self.site.directory.rename(self.person, name)
        return self.known()

    async def anyone(self) -> Person:
        """The visitor, who is not kept from a bot or a card of their own by being asked for a name."""
        return self.person or await self.introduce(None)

    def sign_in(self, person: Person, token: str) -> None:
        self.person, self.token, self._set_cookie = person, token, True

    async def room(self, typed: str, *, watching: bool | None = None) -> tuple[Room, bool]:
        """The room, and whether its code was the invitation. `watching` accepts only one kind of code."""
        # Checked before the look-up too, or a guesser could go on telling right codes from refusals.
        # Someone who is already in the room is not guessing, and a guesser at their address must not stop their moves.
        code = codes.read_code(typed)
        if not (code and self.person and self.site.rooms.knows(code, self.person.id)):
            self.site.limits.check(limits.WRONG_CODES, self.address)
        try:
            if code is None or watching not in (None, codes.is_watch_code(code)):
                raise NotFound(NO_SUCH_ROOM)
            return await self.site.rooms.find(code), not codes.is_watch_code(code)
        except NotFound:
            self.site.limits.charge(limits.WRONG_CODES, self.address)
            raise

    async def accept(self, invited: bool) -> Connection:
        """Accepts the visitor's socket."""
        socket = self.connection
        assert isinstance(socket, WebSocket)
        await socket.accept()
        return Connection(socket, self.person, invited, partial(self.site.limits.spend, limits.MESSAGES, token_hex(8)))

    async def submit(self, room: Room, invited: bool, command: Command) -> Sequence[Event]:
        person = self.known()
        self.site.limits.spend(limits.CHAT if isinstance(command, Say) else limits.COMMANDS, person.id)
        return await room.submit(command, person, invited)

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        return self.answer(HTMLResponse(render(template, me=self.person, base_url=self.base_url, **context), status))

    def redirect(self, path: str) -> Response:
        return self.answer(RedirectResponse(path, 303))

    def answer(self, response: Response) -> Response:
        """`response`, with the cookie if the visitor has just signed in."""
        if self._set_cookie and self.token:
            url, origin = self.connection.url, self.connection.headers.get("origin", "")
            # Behind a proxy we see plain HTTP, and a GET has no Origin to say otherwise.
            by_public_https = self.site.settings.public_url == f"https://{url.netloc.lower()}"
            secure = url.is_secure or origin.startswith("https:") or by_public_https
            response.set_cookie(COOKIE, self.token, COOKIE_DAYS * 86400, secure=secure, httponly=True, samesite="lax")
        return response


async def by_cookie(connection: HTTPConnection) -> Visit:
    """A browser. One whose cookie has been revoked is simply a newcomer."""
    site: Site = connection.app.state.site
    token = connection.cookies.get(COOKIE)
    visit = Visit(connection, await site.directory.with_session(token) if token else None, token)
    connection.state.visit = visit
    return visit


async def by_bearer(connection: HTTPConnection) -> Visit:
    """A program. Without the header it is the public; a bad token is refused."""
    site: Site = connection.app.state.site
    header = connection.headers.get("authorization")
    if header is None:
        return Visit(connection, None, None)
    scheme, _, token = header.strip().partition(" ")
    person = await site.directory.with_session(token.strip()) if scheme.lower() == "bearer" else None
    if person is None:
        raise Unknown("That token is not valid. Send `Authorization: Bearer TOKEN`, with one from POST /players.")
    return Visit(connection, person, token)


def attachment(text: str, filename: str, media_type: str = "application/json") -> Response:
    """A download. `filename` is ours, and never holds a person's text as they typed it."""
    return Response(text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{filename}"'})


def known_game(key: str) -> AnyGame:
    if key not in games():
        raise NotFound("There is no such game.")
    return games()[key]


Text = Annotated[str, Form()]
Tick = Annotated[bool, Form()]
Browser = Annotated[Visit, Depends(by_cookie)]
Program = Annotated[Visit, Depends(by_bearer)]
