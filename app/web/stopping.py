"""What becomes of requests that a stopping server can no longer wait for."""

import asyncio

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_UNSURE = "The server is restarting, so that may not be saved. Try again shortly."


class AnswerWhenStopping:
    """uvicorn cancels them, and would answer 500."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unanswered = scope["type"] == "http"

        async def answer(message: Message) -> None:
            nonlocal unanswered
            unanswered = False
            await send(message)

        try:
            await self._app(scope, receive, answer if unanswered else send)
        except asyncio.CancelledError:
            if unanswered:
                await JSONResponse({"detail": _UNSURE}, 503)(scope, receive, send)
