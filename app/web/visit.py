"""A request or a socket as handlers see it: who is asking, and from where."""

from functools import partial
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from fastapi import Depends, Form, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app import limits
from app.people.directory import Directory, Person
from app.refusals import NotFound, Unauthenticated
from app.runtime.commands import Sender
from app.tokens import derived_token, new_token
from app.web.connection import Connection
from app.web.services import Given
from app.web.templating import render
from engines.core.catalogue import games
from engines.core.game import AnyGame

COOKIE = "ringside"
COOKIE_DAYS = 400
"""The most that browsers allow. Each visit to the home page starts it again."""


class Visitors:
    """Tells who each request is from, and keeps track of their sockets."""

    def __init__(self, directory: Directory, rates: limits.Limits, public_url: str | None) -> None:
        self.directory = directory
        self.limits = rates
        self.public_url = public_url
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""
        self.sockets: WeakKeyDictionary[Connection, str | None] = WeakKeyDictionary()

    async def by_cookie(self, connection: HTTPConnection) -> "Visit":
        """A browser. One whose cookie has been revoked is simply a newcomer."""
        token = connection.cookies.get(COOKIE)
        return Visit(self, connection, await self.directory.with_session(token) if token else None, token)

    async def by_bearer(self, connection: HTTPConnection) -> "Visit":
        """A program. Without the header it is the public; a bad token is refused."""
        header = connection.headers.get("authorization")
        scheme, _, token = (header or "").strip().partition(" ")
        person = await self.directory.with_session(token.strip()) if scheme.lower() == "bearer" else None
        if header is not None and person is None:
            raise Unauthenticated(
                "That token is not valid. Send `Authorization: Bearer TOKEN`, with one from POST /players."
            )
        return Visit(self, connection, person, token.strip())

    def disconnect(self, person: str) -> None:
        """Closes a person's sockets. Those that may still be theirs connect again."""
        for connection in [each for each, whose in self.sockets.items() if whose == person]:
            connection.close()


class Visit:
    def __init__(self, visitors: Visitors, connection: HTTPConnection, person: Person | None, token: str | None):
        self.limits = visitors.limits
        self.person = person
        self.token = token if person else None
        self._visitors = visitors
        self._connection = connection
        self._set_cookie = False

    @property
    def address(self) -> str:
        return limits.address_of(self._connection.scope)

    @property
    def base_url(self) -> str:
        """What links that are meant for other people start with."""
        url = self._connection.url
        nearby = self._visitors.network_url if url.hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0") else None
        return self._visitors.public_url or nearby or f"{'https' if url.is_secure else 'http'}://{url.netloc}"

    def known(self) -> Person:
        if self.person is None:
            raise Unauthenticated("Say who you are first: this needs a player's token, or on a page, their cookie.")
        return self.person

    def sender(self, invited: bool = True) -> Sender:
        return Sender(*self.person, invited) if self.person else Sender(invited=invited)

    def secret(self, purpose: str, id: str | None) -> str:
        """A new token, or with a repeat `id`, the same each time. So a repeat gets its link, which is never stored."""
        return derived_token(self.token, f"{purpose} {id}") if id and self.token else new_token()

    async def introduce(self, name: str | None) -> Person:
        """The visitor, called `name` if a form asked for one. A newcomer becomes a player."""
        if self.person is None:
            self.limits.spend(limits.NEW_PLAYERS, self.address)
            self.sign_in(*await self._visitors.directory.create(name))
        elif name and name != self.person.given_name:
            self.limits.spend(limits.RENAMES, self.person.id)
            self.person = await self._visitors.directory.rename(self.person, name)
        return self.known()

    def sign_in(self, person: Person, token: str) -> None:
        self.person, self.token, self._set_cookie = person, token, True

    async def accept(self) -> Connection:
        """Accepts the visitor's socket."""
        assert isinstance(self._connection, WebSocket)
        await self._connection.accept()
        connection = Connection(self._connection, partial(self.limits.spend, limits.MESSAGES, new_token()))
        self._visitors.sockets[connection] = self.sender().person
        return connection

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        return self.answer(HTMLResponse(render(template, me=self.person, base_url=self.base_url, **context), status))

    def redirect(self, path: str) -> Response:
        return self.answer(RedirectResponse(path, 303))

    def answer(self, response: Response) -> Response:
        """`response`, with the cookie if the visitor has just signed in."""
        if self._set_cookie and self.token:
            url, origin = self._connection.url, self._connection.headers.get("origin", "")
            # Behind a proxy we see plain HTTP, and a GET has no Origin to say otherwise.
            by_public_https = self._visitors.public_url == f"https://{url.netloc.lower()}"
            secure = url.is_secure or origin.startswith("https:") or by_public_https
            response.set_cookie(COOKIE, self.token, COOKIE_DAYS * 86400, secure=secure, httponly=True, samesite="lax")
        return response


async def _by_cookie(connection: HTTPConnection, visitors: Given[Visitors]) -> Visit:
    # Error pages need it too.
    connection.state.visit = visit = await visitors.by_cookie(connection)
    return visit


async def _by_bearer(connection: HTTPConnection, visitors: Given[Visitors]) -> Visit:
    return await visitors.by_bearer(connection)


def attachment(text: str, filename: str, media_type: str = "application/json") -> Response:
    """A download. `filename` is ours, and never holds a person's text as they typed it."""
    return Response(text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{filename}"'})


def known_game(key: str) -> AnyGame:
    if key not in games():
        raise NotFound("There is no such game.")
    return games()[key]


Text = Annotated[str, Form()]
Tick = Annotated[bool, Form()]
Repeat = Annotated[str | None, Form(max_length=128)]
"""The repeat id that page.js adds to a form."""
Browser = Annotated[Visit, Depends(_by_cookie)]
Program = Annotated[Visit, Depends(_by_bearer)]
