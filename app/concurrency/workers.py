"""Heavy thinking in a process of its own, where it holds neither the event loop nor the interpreter's lock."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LOWEST_PRIORITY = 19


class Worker:
    """One process, started on first use. `niceness` is how readily it gives way to the server.

    With `ends_on_cancel`, cancelling the job that it is on ends the process, and the next job starts another.
    """

    def __init__(self, niceness: int, ends_on_cancel: bool = False) -> None:
        self._niceness = niceness
        self._ends_on_cancel = ends_on_cancel
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._waiting: dict[asyncio.Event, tuple[float, ...]] = {}
        self._turn: asyncio.Event | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments, rank: tuple[float, ...] = ()) -> T:
        """Runs one job at a time, the lowest `rank` first.

        `job` must be a module's own function, and pure: it is run once more if the process dies under it.
        """
        self._waiting[turn := asyncio.Event()] = rank
        try:
            self._call_next()
            await turn.wait()
            with suppress(BrokenProcessPool):
                return await self._submit(job, *arguments)
            return await self._submit(job, *arguments)
        finally:
            del self._waiting[turn]
            self._call_next()

    async def stop(self) -> None:
        pool, self._pool = self._pool, None
        self._cut_lifeline()
        if pool:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    async def _submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._pool is None:
            self._cut_lifeline()
            self._lifeline = multiprocessing.Pipe(duplex=False)
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._niceness, self._lifeline[0]))
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise
        except asyncio.CancelledError:
            if self._ends_on_cancel and self._pool is pool:
                await self.stop()
            raise

    def _call_next(self) -> None:
        if self._waiting and self._turn not in self._waiting:
            self._turn = min(self._waiting, key=self._waiting.__getitem__)
            self._turn.set()

    def _cut_lifeline(self) -> None:
        for end in self._lifeline:
            end.close()


def _settle_in(niceness: int, lifeline: Connection) -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """The pipe closes when the server stops us, and also when it is killed and cannot."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
