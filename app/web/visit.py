"""A request or a socket as handlers see it: who is asking, and from where."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from functools import partial
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from cachetools import TTLCache
from fastapi import Depends, Form, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app import limits
from app.locks import Locks
from app.people.directory import Directory, Person
from app.refusals import NotFound, Unauthenticated
from app.runtime.commands import Sender
from app.tokens import derived_token, new_token, token_hash
from app.web.connection import Connection
from app.web.cookies import NEWCOMER, SESSION, SESSION_SECONDS, Cookies
from app.web.repeats import Submission, read_submission
from app.web.services import Given
from app.web.templating import render
from engines.core.catalogue import games
from engines.core.game import AnyGame

UNDELIVERED_SECONDS = 3600
SIGNED_OUT = "This device has been signed out. Open a sign-in link from a device that still knows who you are."
_NOT_SIGNED_IN = "Say who you are first: give your name, or open your sign-in link."
_NO_TOKEN = "Say who you are first: send `Authorization: Bearer TOKEN`, with a player's token from POST /players."


class Visitors:
    """Tells who each request is from, and keeps track of their sockets."""

    def __init__(self, directory: Directory, rates: limits.Limits, public_url: str | None) -> None:
        self.directory = directory
        self.limits = rates
        self.public_url = public_url
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""
        self.sockets: WeakKeyDictionary[Connection, str | None] = WeakKeyDictionary()
        self.form_turns = Locks()
        self.undelivered: TTLCache[str, str] = TTLCache(50_000, UNDELIVERED_SECONDS)
        """The token of each new session, by its browser's newcomer cookie, until the browser shows that it has it."""

    async def by_cookie(self, connection: HTTPConnection, submission: Submission | None = None) -> "Visit":
        """A browser. One that missed the answer that signed it in is signed in again."""
        cookies = Cookies.of(connection)
        person = await self.directory.with_session(cookies.session) if cookies.session else None
        visit = Visit(self, connection, person, cookies.session, cookies, submission)
        if person:
            self.undelivered.pop(cookies.newcomer, None)
            return visit
        for token in (self.undelivered.get(cookies.newcomer), visit.next_session):
            if token and (person := await self.directory.with_session(token)):
                visit.sign_in(person, token)
                break
        return visit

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
    def __init__(
        self,
        visitors: Visitors,
        connection: HTTPConnection,
        person: Person | None,
        token: str,
        cookies: Cookies | None = None,
        submission: Submission | None = None,
    ) -> None:
        """A program has no `cookies`."""
        self.limits = visitors.limits
        self.person = person
        self.token = token if person else None
        self.repeat = submission.id if submission else None
        """The repeat id of the form that was sent."""
        self.next_session = (
            cookies.next_session(submission.page, connection.scope["path"]) if cookies and submission else None
        )
        self._visitors = visitors
        self._connection = connection
        self._cookies = cookies
        self._set_cookie = False

    @property
    def is_signed_out(self) -> bool:
        """Whether this browser's session has been revoked, or its identity deleted on another device."""
        return bool(self.person is None and self._cookies and self._cookies.session)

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
            on_a_page = SIGNED_OUT if self.is_signed_out else _NOT_SIGNED_IN
            raise Unauthenticated(on_a_page if self._cookies else _NO_TOKEN)
        return self.person

    def sender(self, invited: bool = True) -> Sender:
        return Sender(*self.person, invited) if self.person else Sender(invited=invited)

    def secret(self, purpose: str, id: str | None) -> str:
        """A new token, or with a repeat `id`, the same each time. So a repeat gets its link, which is never stored."""
        key = self.token or self.next_session
        return derived_token(key, f"{purpose} {id}") if id and key else new_token()

    def new_id(self, purpose: str) -> str:
        """An id for what a form makes, which is the same when the form is sent again."""
        return token_hash(self.secret(purpose, self.repeat))[:16]

    async def introduce(self, name: str | None) -> Person:
        """The visitor, called `name` if a form asked for one. A newcomer becomes a player."""
        if self.person is None:
            self.limits.spend(limits.NEW_PLAYERS, self.address)
            self.sign_in(*await self._visitors.directory.create(name, self.next_session))
        elif name and name != self.person.given_name:
            self.limits.spend(limits.RENAMES, self.person.id)
            self.person = await self._visitors.directory.rename(self.person, name)
        return self.known()

    async def become(self, person: Person) -> None:
        """Signs this browser in as someone who exists already."""
        if self.person == person:
            return
        token, directory = self.next_session, self._visitors.directory
        if not (token and await directory.with_session(token)):
            self.limits.spend(limits.NEW_PLAYERS, self.address)
            token = await directory.new_session(person, token)
        self.sign_in(person, token)

    def sign_in(self, person: Person, token: str) -> None:
        self.person, self.token, self._set_cookie = person, token, True
        if self._cookies and self._cookies.newcomer and token != self._cookies.session:
            self._visitors.undelivered[self._cookies.newcomer] = token

    async def accept(self) -> Connection:
        """Accepts the visitor's socket."""
        assert isinstance(self._connection, WebSocket)
        await self._connection.accept()
        connection = Connection(self._connection, partial(self.limits.spend, limits.MESSAGES, new_token()))
        self._visitors.sockets[connection] = self.sender().person
        return connection

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        shared = {"me": self.person, "signed_out": self.is_signed_out, "base_url": self.base_url}
        return self.answer(HTMLResponse(render(template, **shared, **context), status))

    def redirect(self, path: str) -> Response:
        return self.answer(RedirectResponse(path, 303))

    def answer(self, response: Response) -> Response:
        """`response`, with the cookies that the browser should now have."""
        held = self._cookies or Cookies()
        if self._set_cookie and self.token:
            self._give(response, SESSION, self.token, SESSION_SECONDS)
        if self.token == held.session and held.newcomer:
            response.delete_cookie(NEWCOMER)
        elif self.person is None and not held.newcomer and self._connection.scope.get("method") == "GET":
            self._give(response, NEWCOMER, new_token())
        return response

    def _give(self, response: Response, cookie: str, value: str, seconds: int | None = None) -> None:
        url, origin = self._connection.url, self._connection.headers.get("origin", "")
        # Behind a proxy we see plain HTTP, and a GET has no Origin to say otherwise.
        by_public_https = self._visitors.public_url == f"https://{url.netloc.lower()}"
        secure = url.is_secure or origin.startswith("https:") or by_public_https
        response.set_cookie(cookie, value, seconds, secure=secure, httponly=True, samesite="lax")


async def _by_cookie(connection: HTTPConnection, visitors: Given[Visitors]) -> AsyncIterator[Visit]:
    submission, cookies = await read_submission(connection), Cookies.of(connection)
    # One browser's forms take turns, so that a second tap finds all that the first has made.
    sender = cookies.newcomer or (submission and (cookies.session, submission.page))
    async with visitors.form_turns[sender] if sender and connection.scope.get("method") == "POST" else nullcontext():
        # Error pages need it too.
        connection.state.visit = visit = await visitors.by_cookie(connection, submission)
        yield visit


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
Browser = Annotated[Visit, Depends(_by_cookie, scope="function")]
Program = Annotated[Visit, Depends(_by_bearer)]


async def _repeat(visit: Browser) -> str | None:
    return visit.repeat


Repeat = Annotated[str | None, Depends(_repeat)]
"""The id for a form's command."""
