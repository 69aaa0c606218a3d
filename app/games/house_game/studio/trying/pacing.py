"""Keeps trials out of the way of live rooms."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.scripts.shares import Owner, Shares

PAUSE = 0.001
"""Seconds before each step, in which the event loop shows whether it has other work."""
BUSY = 0.0003
"""It has, if it uses this many seconds of CPU time in that pause."""
REST = 0.015
"""Seconds for which trials then leave it alone. A step takes about a tenth of this."""


class Pacer:
    """All of a node's trials take one step at a time, and whoever has had least goes first."""

    def __init__(self) -> None:
        self._shares = Shares(1)

    @asynccontextmanager
    async def turn(self, owner: Owner) -> AsyncIterator[None]:
        async with self._shares.turn(owner):
            before = time.thread_time()
            await asyncio.sleep(PAUSE)
            if time.thread_time() - before > BUSY:
                await asyncio.sleep(REST)
            yield
