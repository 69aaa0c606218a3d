"""A request or a socket as handlers see it: who is asking, and from where."""

import re
from collections.abc import AsyncIterator
from contextlib import nullcontext
from functools import cached_property, partial
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from fastapi import Depends, Form, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from app.limits import rates
from app.moderation.policy import Policy
from app.nodes.shared import SharedCache, SharedLocks
from app.nodes.single import Nodes
from app.people.devices import Client
from app.people.directory import Directory, Person
from app.people.tickets import Tickets
from app.refusals import Forbidden, NotFound, Unauthenticated, Unavailable
from app.runtime.commands import Sender
from app.tokens import derived_token, new_token, token_hash
from app.web.admission import check_admitted
from app.web.connection import Connection
from app.web.cookies import ASIDE, DESTINATION, MOST_ASIDE, NEWCOMER, SESSION, SESSION_SECONDS, Cookies
from app.web.errors import asks_for_json
from app.web.repeats import Submission, read_submission
from app.web.services import Given
from app.web.templating import render
from app.web.wire import Wire
from engines.core.catalogue import games
from engines.core.game import AnyGame

UNDELIVERED_SECONDS = 3600
PROOF_SECONDS = 600
DESTINATION_SECONDS = 1800
_LOCALHOST = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_OWN_PATH = re.compile(r"(/[\w-]{1,64}){1,8}", re.ASCII)
SIGNED_OUT = "This device has been signed out. Open a sign-in link, or show who you are in another way."
_NOT_SIGNED_IN = "Say who you are first: give your name, or open your sign-in link."
_NO_TOKEN = "Say who you are first: send `Authorization: Bearer TOKEN`, with a player's token from POST /players."


class Visitors:
    """Tells who each request is from, and keeps track of their sockets."""

    def __init__(
        self, nodes: Nodes, directory: Directory, limits: rates.Limits, public_url: str | None, policy: Policy
    ) -> None:
        self._nodes = nodes
        self.directory = directory
        self.policy = policy
        self.limits = limits
        self.public_url = public_url
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""
        self.sockets: WeakKeyDictionary[Connection, tuple[str, ...]] = WeakKeyDictionary()
        """Whose each is: the id of the person, and the hash of the session's token."""
        self.form_turns = SharedLocks(nodes, "forms")
        self.undelivered: SharedCache[str] = SharedCache(nodes, "undelivered", UNDELIVERED_SECONDS)
        """The token of each new session, by its browser's newcomer cookie, until the browser shows that it has it."""
        self.proofs: SharedCache[Person] = SharedCache(nodes, "proofs", PROOF_SECONDS)
        """Who else each browser has shown itself to be, by a passkey or Discord, until it says whether to join them."""
        self.tickets = Tickets(nodes)

    async def by_cookie(self, connection: HTTPConnection) -> "Visit":
        """A browser's socket."""
        return (await self.identify(connection)).admitted()

    async def identify(self, connection: HTTPConnection, submission: Submission | None = None) -> "Visit":
        """A browser. One that missed the answer that signed it in is signed in again."""
        self._check_up()
        cookies, client = Cookies.of(connection), _client(connection, is_program=False)
        person = await self.directory.with_session(cookies.session, client) if cookies.session else None
        visit = Visit(self, connection, person, cookies.session, cookies, submission)
        if person:
            if cookies.newcomer:
                self.undelivered.drop_soon(cookies.newcomer)
            return visit
        for token in (cookies.newcomer and await self.undelivered.get(cookies.newcomer), visit.next_session):
            if token and (person := await self.directory.with_session(token)):
                visit.sign_in(person, token)
                break
        return visit

    async def by_bearer(self, connection: HTTPConnection) -> "Visit":
        """A program. Without the header it is the public; a bad token is refused."""
        self._check_up()
        header = connection.headers.get("authorization")
        scheme, _, token = (header or "").strip().partition(" ")
        client = _client(connection, is_program=True)
        person = await self.directory.with_session(token.strip(), client) if scheme.lower() == "bearer" else None
        if header is not None and person is None:
            raise Unauthenticated(
                "That token is not valid. Send `Authorization: Bearer TOKEN`, with one from POST /players."
            )
        return Visit(self, connection, person, token.strip()).admitted()

    def disconnect(self, whose: str) -> None:
        """Closes the sockets of a person, or of one session. Those that may still be theirs connect again."""
        for connection in [each for each, owners in self.sockets.items() if whose in owners]:
            connection.close()

    def disconnect_strangers(self) -> None:
        for connection in [each for each, owners in self.sockets.items() if not owners]:
            connection.close()

    async def disconnect_ended(self) -> None:
        """For a node that may not have heard of a sign-out or a ban."""
        for session in await self.directory.ended([owners[1] for owners in self.sockets.values() if owners]):
            self.disconnect(session)

    def _check_up(self) -> None:
        if not self._nodes.is_up:
            raise Unavailable("This server is cut off from the others or from its database. Try again shortly.")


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
        self.policy = visitors.policy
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
        self._other_cookies: dict[str, tuple[str, int]] = {}
        """Each value to give with its lifetime. An empty one deletes its cookie."""

    @property
    def is_signed_out(self) -> bool:
        """Whether this browser's session has been revoked, or its identity deleted on another device."""
        return bool(self.person is None and self._cookies and self._cookies.session)

    @property
    def held_session(self) -> str | None:
        """The hash of the token in this browser's cookie, even if that session has ended."""
        return token_hash(self._cookies.session) if self._cookies and self._cookies.session else None

    @property
    def is_get(self) -> bool:
        return self._connection.scope.get("method") == "GET"

    @cached_property
    def address(self) -> str:
        return rates.address_of(self._connection.scope)

    @property
    def base_url(self) -> str:
        """What links that are meant for other people start with."""
        url = self._connection.url
        # Through a container's published port or a tunnel, their localhost is not ours, nor is their network.
        port = (self._connection.scope.get("server") or (None, None))[1]
        is_here = url.hostname in _LOCALHOST and self.address in ("127.0.0.1", "::/64") and (url.port or 80) == port
        nearby = self._visitors.network_url if is_here else None
        return self._visitors.public_url or nearby or f"{'https' if url.is_secure else 'http'}://{url.netloc}"

    @property
    def origin(self) -> str:
        """The address that passkeys belong to, and that Discord sends people back to."""
        url = self._connection.url
        return self._visitors.public_url or f"{'https' if url.is_secure else 'http'}://{url.netloc.lower()}"

    @property
    def client(self) -> Client:
        return _client(self._connection, is_program=self._cookies is None)

    @property
    def destination(self) -> str:
        """Where signing in leads."""
        return own_path(self._cookies.destination if self._cookies else "")

    def remember_destination(self, path: str) -> None:
        """In a cookie, since a private link is opened afresh and cannot carry it."""
        self._other_cookies[DESTINATION] = own_path(path), DESTINATION_SECONDS

    def browser_key(self) -> str:
        """Ties the steps of a sign-in to the browser that began it."""
        if not (secret := self.token or (self._cookies and self._cookies.newcomer)):
            raise Forbidden("Signing in needs cookies. Allow them for this site, and try again.")
        return token_hash(secret)

    def admitted(self) -> "Visit":
        """Raises a Refusal if they are banned, or have not been invited to a site that asks for that."""
        check_admitted(self.person, self.policy.mode, self._connection.scope["path"])
        return self

    def known(self) -> Person:
        if self.person is None:
            on_a_page = SIGNED_OUT if self.is_signed_out else _NOT_SIGNED_IN
            raise Unauthenticated(on_a_page if self._cookies else _NO_TOKEN)
        return self.person

    def sender(self, invited: bool = True) -> Sender:
        """By their main id. A room or a season may know them by another: see `Target.sender`."""
        if self.person is None:
            return Sender(invited=invited, address=self.address)
        return Sender(self.person.id, self.person.given_name, invited, address=self.address)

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
            self.limits.spend(rates.NEW_PLAYERS, self.address)
            self.sign_in(*await self._visitors.directory.create(name, self.next_session, self.client))
        elif name and name != self.person.given_name:
            self.limits.spend(rates.RENAMES, self.person.id)
            self.person = await self._visitors.directory.rename(self.person, name)
        return self.known()

    async def become(self, person: Person) -> None:
        """Signs this browser in as someone who exists already. Whoever it was is set aside, and not lost."""
        if (self.person and self.person.id == person.id) or await self.resume(person.id):
            return
        self.limits.spend(rates.NEW_PLAYERS, self.address)
        directory = self._visitors.directory
        is_free = self.next_session and not await directory.with_session(self.next_session)
        self._switch(person, await directory.new_session(person, self.next_session if is_free else None, self.client))

    async def resume(self, id: str) -> bool:
        """Takes up the session of that person which this form made when it was first sent, if it made one."""
        person = await self._visitors.directory.with_session(self.next_session) if self.next_session else None
        if not (self.next_session and person and person.id == id):
            return False
        self._switch(person, self.next_session)
        return True

    async def set_aside(self) -> list[tuple[Person, str]]:
        """Those whom this browser was before, and can be again, with their sessions."""
        found = []
        for token in self._cookies.aside if self._cookies else ():
            person = await self._visitors.directory.with_session(token)
            if person and not (self.person and self.person.id == person.id):
                found.append((person, token))
        return found

    async def go_back_to(self, id: str) -> None:
        """Ends this session, and takes up one that was set aside. Does nothing if none is that person's."""
        aside = await self.set_aside()
        if chosen := next((each for each in aside if each[0].id == id), None):
            await self.sign_out()
            self.sign_in(*chosen)
            self._keep_aside(*(token for _, token in aside if token != chosen[1]))

    async def sign_out(self) -> None:
        if self.person:
            await self._visitors.directory.sign_out(self.person, self.browser_key())
        self.person = self.token = None
        self._other_cookies[SESSION] = "", 0

    def _switch(self, person: Person, token: str) -> None:
        if self.token and self._cookies:
            self._keep_aside(self.token, *self._cookies.aside)
        self.sign_in(person, token)

    def _keep_aside(self, *tokens: str) -> None:
        self._other_cookies[ASIDE] = ".".join(tokens[:MOST_ASIDE]), SESSION_SECONDS

    def sign_in(self, person: Person, token: str) -> None:
        self.person, self.token, self._set_cookie = person, token, True
        self._other_cookies.pop(SESSION, None)
        if self._cookies and self._cookies.newcomer and token != self._cookies.session:
            self._visitors.undelivered.put_soon(self._cookies.newcomer, token)

    async def accept(self) -> Connection:
        """Accepts the visitor's socket."""
        assert isinstance(self._connection, WebSocket)
        await self._connection.accept()
        meter = partial(self.limits.spend, rates.MESSAGES, new_token())
        frame_meter = partial(self.limits.spend, rates.LONG_FRAMES, self.address)
        connection = Connection(self._connection, Wire.of(self._connection.scope), meter, frame_meter)
        self._visitors.sockets[connection] = (self.person.id, self.browser_key()) if self.person else ()
        # They may have been banned, or the site closed to strangers, while this socket was not yet there to be closed.
        person = await self._visitors.directory.with_session(self.token) if self.token else None
        if person.ban is not None if person else self.policy.mode == "invited":
            connection.close()
        return connection

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        shared = {"me": self.person, "signed_out": self.is_signed_out, "base_url": self.base_url}
        shared["has_about"] = bool(self.policy.about)
        shared["is_invite_only"] = self.policy.mode == "invited"
        return self.answer(HTMLResponse(render(template, **shared, **context), status))

    def redirect(self, path: str) -> Response:
        """A script is only told where to go, since it would fetch a page that it cannot show."""
        if asks_for_json(self._connection):
            return self.answer(JSONResponse({"location": path}))
        return self.answer(RedirectResponse(path, 303))

    def answer(self, response: Response) -> Response:
        """`response`, with the cookies that the browser should now have."""
        held = self._cookies or Cookies()
        if self._set_cookie and self.token:
            self._give(response, SESSION, self.token, SESSION_SECONDS)
        for cookie, (value, seconds) in self._other_cookies.items():
            self._give(response, cookie, value, seconds if value else 0)
        if self.token == held.session and held.newcomer:
            response.delete_cookie(NEWCOMER)
        elif self.person is None and not held.newcomer and self.is_get:
            self._give(response, NEWCOMER, new_token())
        return response

    def _give(self, response: Response, cookie: str, value: str, seconds: int | None = None) -> None:
        url, origin = self._connection.url, self._connection.headers.get("origin", "")
        # Behind a proxy we see plain HTTP, and a GET has no Origin to say otherwise.
        by_public_https = self._visitors.public_url == f"https://{url.netloc.lower()}"
        secure = url.is_secure or origin.startswith("https:") or by_public_https
        response.set_cookie(cookie, value, seconds, secure=secure, httponly=True, samesite="lax")


def own_path(path: str) -> str:
    """`path` if it can only be a page of this site, and otherwise the home page."""
    return path if _OWN_PATH.fullmatch(path) else "/"


def _client(connection: HTTPConnection, is_program: bool) -> Client:
    return Client.of(connection.headers.get("user-agent", ""), is_program)


async def _by_cookie(connection: HTTPConnection, visitors: Given[Visitors]) -> AsyncIterator[Visit]:
    submission, cookies = await read_submission(connection), Cookies.of(connection)
    # One browser's forms take turns, so that a second tap finds all that the first has made.
    sender = cookies.newcomer or (submission and token_hash(f"{cookies.session} {submission.page}"))
    is_form = connection.scope.get("method") == "POST"
    async with visitors.form_turns.at(sender) if sender and is_form else nullcontext():
        # Error pages need it too.
        connection.state.visit = visit = await visitors.identify(connection, submission)
        yield visit.admitted()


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
