"""The sandbox's processes: starting them, stopping them, and telling why one has died."""

import asyncio
import os
import re
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pydantic_monty as monty

from app.refusals import Unavailable

WORKERS = 4
NICENESS = 2
"""How readily a worker gives way to the server. It is slight, since a player is waiting for every step."""
LONGEST_WAIT = 60
"""Seconds after which a worker that has not answered is killed, however little CPU time it has had."""
_NO_OS: monty.OSPolicy = {"datetime": "call_host", "sleep": "call_host", "random_start": "call_host"}
"""Each of these is then a call to the server, which answers none."""
_OUTSIDE_SIGNAL = re.compile(r"\bSIG(KILL|INT|TERM|HUP)\b")


class NoSandbox(Unavailable):
    def __init__(self, message: str = "Not saved: the server could not start its sandbox. Try again.") -> None:
        super().__init__(message)


class Workers:
    """They start with the first session. Each reads from a pipe, and so ends even if the server is killed."""

    def __init__(self) -> None:
        self._opening = asyncio.Lock()
        self._pool: monty.AsyncMonty | None = None

    @asynccontextmanager
    async def session(self, limits: monty.ResourceLimits) -> AsyncIterator[monty.AsyncMontySession]:
        """Gives a worker that remembers nothing of earlier sessions. Raises NoSandbox."""
        async with AsyncExitStack() as leaving:
            try:
                pool = self._pool or await self._open()
                session = await leaving.enter_async_context(pool.checkout(limits=limits, os_policy=_NO_OS))
            except (OSError, RuntimeError) as error:
                raise NoSandbox from error
            _lower_priority(session.worker_pid)
            yield session

    async def stop(self) -> None:
        async with self._opening:
            pool, self._pool = self._pool, None
            if pool:
                await pool.__aexit__(None, None, None)
                await _library_threads_have_left()

    async def _open(self) -> monty.AsyncMonty:
        async with self._opening:
            if self._pool is None:
                # Only Linux can count a worker's own time, with which a busy machine does not make a script fail.
                pool = monty.AsyncMonty(
                    max_processes=WORKERS,
                    execution_clock="cpu" if sys.platform == "linux" else "wall",
                    request_timeout=LONGEST_WAIT,
                )
                self._pool = await pool.__aenter__()
            return self._pool


def was_killed_from_outside(error: monty.MontyCrashedError) -> bool:
    """Ctrl-C and a service manager signal the workers along with the server. That is no fault of a script."""
    return not error.timed_out and _OUTSIDE_SIGNAL.search(str(error)) is not None


def _lower_priority(worker: int | None) -> None:
    if worker and hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)


async def _library_threads_have_left() -> None:
    """Monty wakes the event loop from threads of its own. Python aborts if it exits while one is still doing that."""
    for _ in range(1000):
        if sys._current_frames().keys() <= {thread.ident for thread in threading.enumerate()}:
            return
        await asyncio.sleep(0.001)
