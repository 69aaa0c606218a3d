"""Writes frames straight to a socket, so that one which goes to a whole audience is encoded and framed once.

uvicorn takes the class that speaks WebSocket as a setting. Ours adds to its own only what is told to any such class.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode


@lru_cache(maxsize=1)
def framed(text: str) -> bytes:
    """Returns a WebSocket frame. An audience's sockets are sent a text one after another, so they share its frame."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class WriteBatch:
    """What one server has yet to write. A write is a system call that wakes its reader, so many are made together."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[asyncio.WriteTransport, list[bytes]] = {}

    def add(self, transport: asyncio.WriteTransport, text: str) -> None:
        if not self._unsent:
            # Two turns of the loop, since a command's answer comes one turn after its frame.
            self._loop.call_soon(self._loop.call_soon, self.flush)
        self._unsent.setdefault(transport, []).append(framed(text))

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, {}
        for transport, frames in unsent.items():
            if not transport.is_closing():
                transport.write(b"".join(frames))


class Wire:
    def __init__(self, batch: WriteBatch) -> None:
        self.transport: asyncio.WriteTransport
        self._batch = batch
        self.is_full = False
        self.on_drained: Callable[[], None] | None = None

    @staticmethod
    def of(scope: Scope) -> "Wire":
        return cast("Wire", scope["state"]["wire"])

    def write(self, text: str) -> None:
        """It never waits. While the wire `is_full`, what is written piles up in memory."""
        self._batch.add(self.transport, text)

    def flush(self) -> None:
        """Comes before closing, which does not go this way."""
        self._batch.flush()


class WiredProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *, app_state: dict[str, Any], **rest: Any) -> None:
        if "write_batch" not in app_state:
            app_state["write_batch"] = WriteBatch()
        self._wire = Wire(app_state["write_batch"])
        super().__init__(app_state=app_state | {"wire": self._wire}, **rest)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire.transport = cast("asyncio.WriteTransport", transport)
        super().connection_made(transport)

    def shutdown(self) -> None:
        self._wire.flush()
        super().shutdown()

    def pause_writing(self) -> None:
        self._wire.is_full = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self._wire.is_full = False
        super().resume_writing()
        if self._wire.on_drained:
            self._wire.on_drained()
