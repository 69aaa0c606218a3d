"""The sandbox's processes: starting them, stopping them, and telling why one has died."""

import asyncio
import os
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import lru_cache
from typing import TypeVar

import pydantic_monty as monty

from app.refusals import Unavailable

T = TypeVar("T")

WORKERS = 4
NICENESS = 2
"""How readily a worker gives way to the server. It is slight, since a player is waiting for every step."""
CORE_TO_ITSELF = 0.01
"""Seconds for which a step keeps others off its core. Quick steps cost less one after another than side by side."""
LONGEST_WAIT = 60
"""Seconds after which a worker that has not answered is killed, however little CPU time it has had."""
_NO_OS: monty.OSPolicy = {"datetime": "call_host", "sleep": "call_host", "random_start": "call_host"}
"""Each of these is then a call to the server, which answers none."""
_OUTSIDE_SIGNAL = re.compile(r"\bSIG(KILL|INT|TERM|HUP)\b")


class NoSandbox(Unavailable):
    def __init__(self, message: str = "Not saved: the server could not start its sandbox. Try again.") -> None:
        super().__init__(message)


class Workers:
    """They start with the first session. Each reads from a pipe, and so ends even if the server is killed.

    A thread talks to each. Monty's own asyncio calls would wake the event loop three times a step, and cost more.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKERS, "sandbox")
        self._cores = asyncio.Semaphore(_usable_cores())
        self._opening = threading.Lock()
        self._pool: monty.Monty | None = None

    async def in_session(self, limits: monty.ResourceLimits, work: Callable[[monty.MontySession], T]) -> T:
        """Calls `work` in a thread, with a worker that remembers nothing of earlier sessions. Raises NoSandbox."""
        await self._cores.acquire()
        working = asyncio.get_running_loop().run_in_executor(self._threads, self._with_session, limits, work)
        try:
            try:
                await asyncio.wait([working], timeout=CORE_TO_ITSELF)
            finally:
                self._cores.release()
            return await asyncio.shield(working)
        except asyncio.CancelledError:
            # The worker is still busy, and must count as its owner's until it is free.
            await asyncio.gather(working, return_exceptions=True)
            raise

    async def stop(self) -> None:
        await asyncio.to_thread(self._close)

    def _with_session(self, limits: monty.ResourceLimits, work: Callable[[monty.MontySession], T]) -> T:
        with ExitStack() as leaving:
            try:
                session = leaving.enter_context(self._open().checkout(limits=limits, os_policy=_NO_OS))
            except (OSError, RuntimeError) as error:
                raise NoSandbox from error
            _lower_priority(session.worker_pid)
            return work(session)

    def _open(self) -> monty.Monty:
        with self._opening:
            if self._pool is None:
                # Only Linux can count a worker's own time, with which a busy machine does not make a script fail.
                pool = monty.Monty(
                    max_processes=WORKERS,
                    execution_clock="cpu" if sys.platform == "linux" else "wall",
                    request_timeout=LONGEST_WAIT,
                )
                self._pool = pool.__enter__()
            return self._pool

    def _close(self) -> None:
        with self._opening:
            pool, self._pool = self._pool, None
            if pool:
                pool.__exit__(None, None, None)


class BlockingWorkers(Workers):
    """For a process that serves nobody else. Its event loop waits out each session, which costs less than a thread."""

    async def in_session(self, limits: monty.ResourceLimits, work: Callable[[monty.MontySession], T]) -> T:
        # Timers and other tasks get their turn between two sessions.
        await asyncio.sleep(0)
        return self._with_session(limits, work)


def was_killed_from_outside(error: monty.MontyCrashedError) -> bool:
    """Ctrl-C and a service manager signal the workers along with the server. That is no fault of a script."""
    return not error.timed_out and _OUTSIDE_SIGNAL.search(str(error)) is not None


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@lru_cache(WORKERS)
def _lower_priority(worker: int | None) -> None:
    """Once is enough for each worker."""
    if worker and hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
