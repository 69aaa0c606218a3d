"""One socket. Sending to it never waits, so a slow reader delays nobody else."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.refusals import TooFast
from app.runtime.broadcast import Showing
from app.web.wire import Wire

BACKLOG = 64
"""Frames that may wait for a reader whose wire is full."""
LONG_FRAME = 128 * 1024
_IN_A_ROW = 8
RESTART = 1012
"""The close code that tells a client to connect again."""
FLOODING = 1008
DELETED = 4404


class Connection:
    feed: Showing

    def __init__(
        self, socket: WebSocket, wire: Wire, meter: Callable[[], None], frame_meter: Callable[[int], None]
    ) -> None:
        """`meter` counts a message, and `frame_meter` a long frame's kilobytes. Each raises TooFast at too many."""
        self._meter = meter
        self._frame_meter = frame_meter
        self._socket = socket
        self._wire = wire
        self._waiting = self._unread = 0
        self._behind = False
        self._closing = False
        self._reason = ""
        self._reading: asyncio.Timeout | None = None
        self._is_over = False

    def send(self, frame: str) -> None:
        """An update. A connection that has fallen behind gets no more of them, and then everything."""
        if self._wire.is_full:
            self._waiting += 1
            self._behind |= self._waiting > BACKLOG
        if not (self._behind or self._is_over) and (len(frame) < LONG_FRAME or self._pay_for(frame)):
            self._wire.write(frame)

    def reply(self, frame: str) -> None:
        """An answer for this socket alone, which no later frame stands for. One that asks and never reads is closed."""
        if self._wire.is_full:
            self._waiting += 1
            self._unread += 1
        if self._unread > 2 * BACKLOG:
            self.close()
        elif not self._is_over:
            self._wire.write(frame)

    def close(self, reason: str = "") -> None:
        if not self._closing:
            self._closing, self._reason = True, reason
            if self._reading:
                self._reading.reschedule(0)

    async def run(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        """Hands each message to `handle`, one at a time, until either side closes."""
        self._wire.on_drained = self._drained
        code, reason = RESTART, ""
        try:
            async with asyncio.timeout(0 if self._closing else None) as self._reading:
                # A task of its own, or each message would be resumed through every layer of the app.
                await asyncio.create_task(self._read(handle))
                return
        except TimeoutError:
            if self._reason:
                code, reason = DELETED, self._reason
        except TooFast as refusal:
            code, reason = FLOODING, str(refusal)
        finally:
            self._reading, self._wire.on_drained, self._is_over = None, None, True
            self._wire.flush()
        with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            async with asyncio.timeout(1):
                await self._socket.close(code, reason)

    async def _read(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        handled = 0
        while True:
            message = await self._socket.receive()
            if message["type"] != "websocket.receive":
                return
            self._meter()
            await handle(message.get("text") or message.get("bytes") or "")
            # Messages that are already buffered come without a pause, so a flood could hold the loop.
            handled += 1
            if handled % _IN_A_ROW == 0:
                await asyncio.sleep(0)

    def _drained(self) -> None:
        self._waiting = self._unread = 0
        if self._behind:
            self._behind = False
            frame = self.feed.everything()
            if frame:
                self.send(frame)

    def _pay_for(self, frame: str) -> bool:
        """Returns whether a long frame may be sent. If not, the socket closes, and its page connects again."""
        try:
            self._frame_meter(len(frame) // 1024)
        except TooFast:
            self._is_over = True
            self.close()
        return not self._is_over
