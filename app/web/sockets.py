"""Serves sockets without the layers that only requests need."""

import asyncio
from collections.abc import Sequence

from starlette.routing import Match, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketState

from app.refusals import Refusal
from app.web.connection import RESTART
from app.web.errors import refusal_response


class Sockets:
    """Each layer of the usual stack would hold memory for a socket's whole life, and some would wrap every send."""

    def __init__(self, app: ASGIApp, routes: Sequence[WebSocketRoute]) -> None:
        self._app = app
        self._routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for route in self._routes if scope["type"] == "websocket" else ():
            match, found = route.matches(scope)
            if match is Match.FULL:
                socket = WebSocket(scope, receive, send)
                try:
                    await route.endpoint(socket, **found["path_params"])
                except Refusal as refusal:
                    await refuse(socket, refusal)
                except asyncio.CancelledError:
                    # A stopping server could wait no longer. It has closed the socket, which is all the answer due.
                    pass
                return
        await self._app(scope, receive, send)


async def refuse(socket: WebSocket, refusal: Refusal) -> None:
    if socket.application_state is WebSocketState.CONNECTING:
        await socket.send_denial_response(refusal_response(socket, refusal))
    else:
        await socket.close(RESTART)
