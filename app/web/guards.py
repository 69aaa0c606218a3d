"""Checks and headers for every request: where it comes from, how big it is, and what its answer may load."""

import asyncio
from contextlib import ExitStack
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.limits import REQUESTS, Limits, address_of
from app.refusals import Forbidden, Refusal, TooLarge
from app.web.errors import refusal_response

BODY_BYTES = 64 * 1024
BODY_SECONDS = 30
RECORD_BYTES = 1024 * 1024
GAME_FILE_BYTES = 256 * 1024
_MAY_BE_LONG = (
    *("/file", "/game-file", "/desk", "/column", "/rooms", "/commands"),
    *("/actions", "/admin/acts", "/preview", "/table"),
)
"""The ends of the paths that take a game file, or several long texts."""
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
    def __init__(self, app: ASGIApp, public_url: str | None, limits: Limits) -> None:
        self._app = app
        self._public_url = public_url
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
            return

        answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            # A platform restarts a server whose probe is refused, and its probes may share an address with visitors.
            if scope["path"] != "/livez":
                self._limits.spend(REQUESTS, address_of(scope))
            if scope["method"] not in ("GET", "HEAD", "OPTIONS"):
                if not self._is_own(Headers(scope=scope)):
                    raise Forbidden("That request came from another site, so it was not carried out.")
                receive = await _with_bounded_body(receive, _most_bytes(scope["path"]))
        except Refusal as refusal:
            await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send_with_headers)
            return
        try:
            # Link checkers and uptime monitors send HEAD. The server leaves out the body.
            as_get = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
            await self._app(as_get, receive, send_with_headers)
        except asyncio.CancelledError:
            # A stopping server could wait no longer. uvicorn would answer 500.
            if not answered:
                await JSONResponse({"detail": _UNSURE}, 503)(scope, receive, send_with_headers)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as open_socket:
            try:
                if not self._is_own(Headers(scope=scope)):
                    raise Forbidden("That connection came from another site.")
                open_socket.enter_context(self._limits.socket(address_of(scope)))
            except Refusal as refusal:
                await refusal_response(HTTPConnection(scope), refusal)(scope, receive, send)
            else:
                await self._app(scope, receive, send)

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


def _most_bytes(path: str) -> int:
    if path == "/replay":
        return RECORD_BYTES
    return GAME_FILE_BYTES if path.endswith(_MAY_BE_LONG) else BODY_BYTES


async def _with_bounded_body(receive: Receive, most: int) -> Receive:
    """Reads the whole body, whatever Content-Length claims, and returns a `receive` that hands it on."""
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > most:
                    raise TooLarge(f"That is too large: the most is {most // 1024} KB.")
                if not message.get("more_body"):
                    message = {"type": "http.request", "body": bytes(body)}
                    break
    except TimeoutError:
        raise TooLarge(f"That took over {BODY_SECONDS} seconds to arrive.") from None
    waiting = [message]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again
