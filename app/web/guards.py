"""Checks and headers for every request: where it comes from, how big it is, and what its answer may load."""

import asyncio
from contextlib import AsyncExitStack, ExitStack
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from app.concurrency.locks import Locks
from app.limits.rates import GAME_FILE_BYTES, REQUEST_BYTES, REQUESTS, Limits, address_of
from app.pictures.formats import UPLOAD_BYTES
from app.refusals import Forbidden, Refusal, TooFast, TooLarge
from app.web.errors import refusal_response

BODY_BYTES = 64 * 1024
BODY_SECONDS = 30
"""For a body to arrive, or of a longer one, each `LONG_BODY_BYTES` of it."""
RECORD_BYTES = 20 * 1024 * 1024
"""The allowances of a room keep its record within this."""
LONG_BODY_BYTES = 256 * 1024
_MAY_HOLD_A_GAME = (
    "/file",
    "/game-file",
    "/rooms",
    "/commands",
    "/script/mend",
    "/studio/try",
    "/studio/playtests",
)
"""The ends of the paths that take a game's options or a script, which JSON's escapes can make six times as long."""
_TAKE_A_LARGE_FILE = {"/replay": RECORD_BYTES, "/studio/load": UPLOAD_BYTES}
"""A game file carries its pictures."""
_MAY_BE_LONG = ("/desk", "/column", "/actions", "/admin/acts", "/preview", "/table")
"""The ends of the paths that take several long texts."""
_MAY_BE_MOVES = ("/actions", "/commands", "/desk")
"""The ends of the paths that take moves. `Target.send` tells a move from other commands."""
_READING = ("GET", "HEAD", "OPTIONS")
_PIECE_BYTES = 16 * 1024
_UNSURE = "The server is restarting, so that may not be saved. Try again shortly."

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    # Paths hold room codes and private links. With no referrer at all, browsers would blank Origin as well.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guards:
    def __init__(self, app: Starlette, public_url: str | None, limits: Limits) -> None:
        self._app = app
        self._public_url = public_url
        self._limits = limits
        self._long_uploads = Locks()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
            return
        async with AsyncExitStack() as held:
            await self._request(scope, receive, send, held)

    async def _request(self, scope: Scope, receive: Receive, send: Send, held: AsyncExitStack) -> None:
        answered = refused = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def refuse(refusal: Refusal) -> None:
            await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send_with_headers)

        async def send_if_paid_for(message: Message) -> None:
            nonlocal refused
            try:
                self._pay_for_answer(scope, message)
            except TooFast as refusal:
                refused = True
                await refuse(refusal)
            if not refused:
                await send_with_headers(message)

        try:
            # A platform restarts a server whose probe is refused, and its probes may share an address with visitors.
            if scope["path"] != "/livez":
                self._limits.spend(REQUESTS, address_of(scope))
                if scope["method"] != "POST" or not scope["path"].endswith(_MAY_BE_MOVES):
                    self._limits.refuse_if_in_debt(address_of(scope))
            if scope["method"] not in _READING:
                if not self._is_own(Headers(scope=scope)):
                    raise Forbidden("That request came from another site, so it was not carried out.")
                receive = await self._read_body(scope, receive, held)
        except Refusal as refusal:
            await refuse(refusal)
            return
        try:
            # Link checkers and uptime monitors send HEAD. The server leaves out the body.
            as_get = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
            await self._limits.timed(address_of(scope), self._app, as_get, receive, send_if_paid_for)
        except asyncio.CancelledError:
            # A stopping server could wait no longer. uvicorn would answer 500.
            if not answered:
                await JSONResponse({"detail": _UNSURE}, 503)(scope, receive, send_with_headers)

    def _pay_for_answer(self, scope: Scope, message: Message) -> None:
        """A long answer stays in memory until it is read, so an address may ask for only so many. Raises TooFast."""
        if message["type"] == "http.response.start" and scope["method"] in _READING:
            length = int(Headers(raw=message["headers"]).get("content-length", 0))
            self._limits.spend(REQUESTS, address_of(scope), min(length // REQUEST_BYTES, REQUESTS.burst // 2))

    async def _read_body(self, scope: Scope, receive: Receive, held: AsyncExitStack) -> Receive:
        """Reads the whole body, whatever Content-Length claims, and returns a `receive` that hands it on."""
        most, address = _most_bytes(scope), address_of(scope)
        if _claimed_bytes(scope) > most > GAME_FILE_BYTES:
            # It would take minutes to arrive. A shorter one is read first, so that its sender surely hears why.
            raise _too_large(most)
        body, deadline = bytearray(), _body_deadline()
        while (message := await _next_message(receive, deadline))["type"] == "http.request":
            before = len(body)
            body += message.get("body", b"")
            if (size := len(body)) > most:
                raise _too_large(most)
            self._limits.spend(REQUESTS, address, size // REQUEST_BYTES - before // REQUEST_BYTES)
            if not message.get("more_body"):
                return _handing_on(body, receive)
            if before <= LONG_BODY_BYTES < size:
                # An address sends one long body at a time. The others wait on the network, and not in memory.
                await held.enter_async_context(self._long_uploads[address])
                deadline = _body_deadline()
            elif size // LONG_BODY_BYTES > before // LONG_BODY_BYTES:
                deadline = _body_deadline()
        # The visitor has gone, which `receive` will say again.
        return receive

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as open_socket:
            try:
                if not self._is_own(Headers(scope=scope)):
                    raise Forbidden("That connection came from another site.")
                self._limits.refuse_if_in_debt(address_of(scope))
                open_socket.enter_context(self._limits.socket(address_of(scope)))
            except Refusal as refusal:
                await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send)
            else:
                await self._limits.timed(address_of(scope), self._app, scope, receive, send)

    def _is_own(self, headers: Headers) -> bool:
        """False if a browser says that a page of another site made the request. Programs send neither header."""
        if site := headers.get("sec-fetch-site"):
            return site in ("same-origin", "none")
        origin = headers.get("origin")
        if origin is None or origin == self._public_url:
            return True
        try:
            return urlsplit(origin).netloc.lower() == headers.get("host", "?").lower()
        except ValueError:
            return False


def _most_bytes(scope: Scope) -> int:
    path, kind = scope["path"], Headers(scope=scope).get("content-type", "")
    # Any other kind of form is parsed in one go.
    if path in _TAKE_A_LARGE_FILE and kind.startswith("multipart/form-data"):
        return _TAKE_A_LARGE_FILE[path]
    if path == "/api/v1/pictures" or (path == "/pictures" and kind.startswith(("image/", "application/octet-stream"))):
        return UPLOAD_BYTES
    if path.endswith(_MAY_HOLD_A_GAME):
        return GAME_FILE_BYTES
    return LONG_BODY_BYTES if path.endswith(_MAY_BE_LONG) else BODY_BYTES


def _claimed_bytes(scope: Scope) -> int:
    """The server has refused a Content-Length that is no number."""
    return int(Headers(scope=scope).get("content-length", 0))


def _too_large(most: int) -> TooLarge:
    return TooLarge(f"That is too large: the most is {most // 1024:,} KB.")


def _body_deadline() -> float:
    return asyncio.get_running_loop().time() + BODY_SECONDS


async def _next_message(receive: Receive, deadline: float) -> Message:
    try:
        async with asyncio.timeout_at(deadline):
            return await receive()
    except TimeoutError:
        raise TooLarge(f"That took over {BODY_SECONDS} seconds to arrive.") from None


def _handing_on(body: bytearray, receive: Receive) -> Receive:
    """Returns a `receive` that gives `body` in pieces, and lets rooms go on between the parsing of one and the next."""
    is_given = False

    async def again() -> Message:
        nonlocal is_given
        if is_given:
            return await receive()
        piece = bytes(body[:_PIECE_BYTES])
        del body[:_PIECE_BYTES]
        is_given = not body
        if body:
            await asyncio.sleep(0)
        return {"type": "http.request", "body": piece, "more_body": not is_given}

    return again
