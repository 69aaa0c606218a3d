"""Who a browser or a program is signed in as, and the ways in which a request changes that."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.limits import rates
from app.nodes.shared import SharedCache
from app.people.devices import Client
from app.people.directory import Directory, Person
from app.refusals import Forbidden, Unauthenticated
from app.tokens import derived_token, new_token, token_hash
from app.web.addresses import own_path
from app.web.cookies import ASIDE, DESTINATION, MOST_ASIDE, NEWCOMER, SESSION, Cookies, set_cookie

SIGNED_OUT = "This device has been signed out. Open a sign-in link, or show who you are in another way."
_NOT_SIGNED_IN = "Say who you are first: give your name, or open your sign-in link."
_NO_TOKEN = "Say who you are first: send `Authorization: Bearer TOKEN`, with a player's token from POST /players."
_BAD_TOKEN = "That token is not valid. Send `Authorization: Bearer TOKEN`, with one from POST /players."


class Session:
    """One request's session. It starts as the public's, until `read_cookies` or `read_bearer` finds its person."""

    def __init__(
        self, connection: HTTPConnection, directory: Directory, limits: rates.Limits, undelivered: SharedCache[str]
    ) -> None:
        self.person: Person | None = None
        self.token: str | None = None
        self._connection = connection
        self._directory = directory
        self._limits = limits
        self._undelivered = undelivered
        self._is_program = False
        self._cookies = Cookies()
        self._new_cookies: dict[str, str] = {}
        self._next_token: str | None = None
        """The token that this form signs the browser in with, each time that it is sent."""

    async def read_cookies(self, page_id: str | None) -> None:
        """Finds a browser's person. One that missed the answer that signed it in is signed in again."""
        cookies = self._cookies = Cookies.of(self._connection)
        if page_id:
            self._next_token = cookies.next_session(page_id, self._connection.scope["path"])
        if cookies.session:
            self.person = await self._directory.with_session(cookies.session, self.client)
        if self.person:
            self.token = cookies.session
            if cookies.newcomer:
                self._undelivered.drop_soon(cookies.newcomer)
            return
        undelivered = await self._undelivered.get(cookies.newcomer) if cookies.newcomer else None
        for token in filter(None, (undelivered, self._next_token)):
            person = await self._directory.with_session(token)
            if person:
                self.sign_in(person, token)
                return

    async def read_bearer(self) -> None:
        """Finds a program's person. Without the header it is the public, and a bad token is refused."""
        self._is_program = True
        header = self._connection.headers.get("authorization")
        if header is None:
            return
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "bearer":
            self.person = await self._directory.with_session(token.strip(), self.client)
        if self.person is None:
            raise Unauthenticated(_BAD_TOKEN)
        self.token = token.strip()

    @property
    def client(self) -> Client:
        return Client.of(self._connection.headers.get("user-agent", ""), self._is_program)

    @property
    def is_signed_out(self) -> bool:
        """Whether this browser's session has been revoked, or its identity deleted on another device."""
        return self.person is None and bool(self._cookies.session)

    @property
    def held_session(self) -> str | None:
        """The hash of the token in this browser's cookie, even if that session has ended."""
        return token_hash(self._cookies.session) if self._cookies.session else None

    @property
    def destination(self) -> str:
        """The page that signing in leads to."""
        return own_path(self._cookies.destination)

    def remember_destination(self, path: str) -> None:
        """Keeps it in a cookie, since a private link is opened afresh and cannot carry it."""
        self._new_cookies[DESTINATION] = own_path(path)

    def known(self) -> Person:
        """Returns the person. Raises Unauthenticated if there is none."""
        if self.person:
            return self.person
        if self._is_program:
            raise Unauthenticated(_NO_TOKEN)
        raise Unauthenticated(SIGNED_OUT if self.is_signed_out else _NOT_SIGNED_IN)

    def browser_key(self) -> str:
        """Returns a hash that ties the steps of a sign-in to the browser that began it."""
        secret = self.token or self._cookies.newcomer
        if not secret:
            raise Forbidden("Signing in needs cookies. Allow them for this site, and try again.")
        return token_hash(secret)

    def secret(self, purpose: str, repeat: str | None) -> str:
        """Returns a new token, or with a `repeat` id the same each time. So a repeat gets a link that is not stored."""
        key = self.token or self._next_token
        return derived_token(key, f"{purpose} {repeat}") if repeat and key else new_token()

    async def introduce(self, name: str | None) -> Person:
        """Returns the visitor, called `name` if a form asked for one. A newcomer becomes a player."""
        if self.person is None:
            self._count_new_session()
            self.sign_in(*await self._directory.create(name, self._next_token, self.client))
        elif name and name != self.person.given_name:
            self._limits.spend(rates.RENAMES, self.person.id)
            self.person = await self._directory.rename(self.person, name)
        return self.known()

    async def become(self, person: Person) -> None:
        """Signs this browser in as someone who exists already. Whoever it was is set aside, and not lost."""
        if (self.person and self.person.id == person.id) or await self.resume(person.id):
            return
        self._count_new_session()
        is_free = self._next_token and not await self._directory.with_session(self._next_token)
        token = await self._directory.new_session(person, self._next_token if is_free else None, self.client)
        self._switch(person, token)

    async def resume(self, id: str) -> bool:
        """Takes up the session of that person which this form made when it was first sent, if it made one."""
        person = await self._directory.with_session(self._next_token) if self._next_token else None
        if not (self._next_token and person and person.id == id):
            return False
        self._switch(person, self._next_token)
        return True

    async def set_aside(self) -> list[tuple[Person, str]]:
        """Returns those whom this browser was before, and can be again, with their tokens."""
        found = []
        for token in self._cookies.aside:
            person = await self._directory.with_session(token)
            if person and not (self.person and self.person.id == person.id):
                found.append((person, token))
        return found

    async def go_back_to(self, id: str) -> None:
        """Ends this session, and takes up one that was set aside. Does nothing if none is that person's."""
        aside = await self.set_aside()
        for person, token in aside:
            if person.id == id:
                await self.sign_out()
                self.sign_in(person, token)
                self._keep_aside(*(other for _, other in aside if other != token))
                return

    def sign_in(self, person: Person, token: str) -> None:
        self.person, self.token = person, token
        self._new_cookies[SESSION] = token
        if self._cookies.newcomer and token != self._cookies.session:
            self._undelivered.put_soon(self._cookies.newcomer, token)

    async def sign_out(self) -> None:
        if self.person:
            await self._directory.sign_out(self.person, self.browser_key())
        self.person = self.token = None
        self._new_cookies[SESSION] = ""

    def write_cookies(self, response: Response, secure: bool) -> None:
        """Gives `response` the cookies that the browser should have from now on."""
        for name, value in self._new_cookies.items():
            set_cookie(response, name, value, secure)
        if self._cookies.newcomer and self.token == self._cookies.session:
            response.delete_cookie(NEWCOMER)
        elif not (self.person or self._cookies.newcomer) and self._connection.scope.get("method") == "GET":
            set_cookie(response, NEWCOMER, new_token(), secure)

    def _count_new_session(self) -> None:
        self._limits.spend(rates.NEW_PLAYERS, rates.address_of(self._connection.scope))

    def _switch(self, person: Person, token: str) -> None:
        if self.token:
            self._keep_aside(self.token, *self._cookies.aside)
        self.sign_in(person, token)

    def _keep_aside(self, *tokens: str) -> None:
        self._new_cookies[ASIDE] = ".".join(tokens[:MOST_ASIDE])
