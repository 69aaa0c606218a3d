"""Background work that is not lost to the garbage collector, and whose failures are logged."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

from app.refusals import Refusal, Unavailable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self, grace: float = 0) -> None:
        """Gives the work `grace` seconds to finish, then cancels what is left."""
        if grace and self._running:
            await asyncio.wait(self._running, timeout=grace)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        _log_unless_refusal(None if task.cancelled() else task.exception())


class ShieldedTasks:
    """Work that its caller waits for but cannot stop. Every move is one, so they all share a timer."""

    def __init__(self, late: type[Exception]) -> None:
        """`late` is raised to a caller whose time runs out, while the work goes on."""
        self._late = late
        self._loop = asyncio.get_running_loop()
        self._running: dict[object, tuple[asyncio.Task[None], asyncio.Future[Any], float]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = math.inf

    def run(self, expiry: float, work: Callable[[*Arguments], Awaitable[T]], *arguments: *Arguments) -> Awaitable[T]:
        """`expiry` is by `time.monotonic`."""
        loop, id = self._loop, object()
        answer = loop.create_future()
        self._running[id] = loop.create_task(self._answer(id, work, arguments)), answer, expiry
        if expiry < self._rings_at:
            self._ring_at(expiry)
        return answer

    async def stop(self, grace: float = 0) -> None:
        """Gives the work `grace` seconds to finish, then cancels what is left."""
        while running := list(self._running.items()):
            tasks = [task for _, (task, _, _) in running]
            await asyncio.wait(tasks, timeout=grace)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            # One that was cancelled before it began has answered nobody.
            for id, _ in running:
                self._settle(id, None, self._late())
            grace = 0
        self._ring_at(math.inf)

    async def _answer(self, id: object, work: Callable[..., Awaitable[Any]], arguments: tuple[Any, ...]) -> None:
        # The future is not named here: it would hold an exception, which holds this frame, and with it a whole room.
        try:
            result = await work(*arguments)
        except Exception as error:
            _log_unless_refusal(error)
            self._settle(id, None, error)
        except asyncio.CancelledError:
            self._settle(id, None, self._late())
            raise
        else:
            self._settle(id, result, None)

    def _settle(self, id: object, result: object, error: Exception | None) -> None:
        if (running := self._running.pop(id, None)) and not (answer := running[1]).done():
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(result)

    def _ring(self) -> None:
        now, waiting = time.monotonic(), [each[1:] for each in self._running.values() if not each[1].done()]
        for answer, expiry in waiting:
            if expiry <= now:
                answer.set_exception(self._late)
        self._ring_at(min((expiry for _, expiry in waiting if expiry > now), default=math.inf))

    def _ring_at(self, moment: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._rings_at, self._timer = moment, None
        if moment < math.inf:
            self._timer = self._loop.call_later(max(moment - time.monotonic(), 0.005), self._ring)


def _log_unless_refusal(error: BaseException | None) -> None:
    if error and not isinstance(error, Refusal):
        log.error("Background work failed", exc_info=error)


async def persisting(work: Callable[[], Awaitable[T]]) -> T:
    """Tries again each second for as long as the database or the other nodes are away."""
    while True:
        with suppress(Unavailable):
            return await work()
        await asyncio.sleep(1)
