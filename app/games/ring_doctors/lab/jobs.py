"""The lab's long work. All of it shares one worker of the lowest priority, at which people take turns."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from app.concurrency.locks import Locks
from app.concurrency.tasks import Tasks
from app.concurrency.workers import Worker
from app.limits.fair_store import FairStore
from app.nodes.single import Nodes
from app.refusals import TooFast

MOST_AT_ONCE = 4
MOST_FROM_AN_ADDRESS = 16
MOST_JOBS = 48
MOST_KEPT = 500

T = TypeVar("T")
J = TypeVar("J", bound="Job")
Arguments = TypeVarTuple("Arguments")


class Starter(NamedTuple):
    """`key` is a person's id, or stands for a browser that has no identity."""

    key: str
    address: str


class _Stopped(Exception):
    pass


@dataclass(kw_only=True, eq=False)
class Job(ABC):
    id: str
    starter: Starter
    started_at: float = field(default_factory=time.time)
    going: bool = True
    stopped: bool = False
    step: asyncio.Task[Any] | None = field(default=None, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """A copy is only to be shown, so it lacks what is marked `repr=False`."""
        return {each.name: getattr(self, each.name) if each.repr else None for each in fields(self)}

    @property
    def key(self) -> str:
        """The start of its id, which is enough to tell it from any other. The rest holds its form."""
        return self.id.partition("-")[0]

    @property
    @abstractmethod
    def path(self) -> str:
        """Of its page."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    async def work(self, lab: "Lab") -> None:
        """Does all that is heavy through `lab.compute`."""

    def stop(self) -> None:
        """Cancels only its wait for the worker. To cancel a write would cost the rooms their database connection."""
        if self.going:
            self.going, self.stopped = False, True
            if self.step:
                self.step.cancel()


class Lab:
    """Jobs are kept in the memory of the node that works on them, until an hour after they end. Others get copies."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self.worker = Worker(niceness=19, ends_on_cancel=True)
        self._tasks = Tasks()
        self._turns = Locks()
        self._started: dict[str, Job] = {}
        self._ended: FairStore[Job] = FairStore(MOST_KEPT, seconds=3600)

    @property
    def going(self) -> list[Job]:
        return [job for job in self._started.values() if job.going]

    async def start(self, job: Job) -> asyncio.Task[None]:
        # It may be starting again after it was stopped.
        await self.discard(job.key)
        starters = [starter for some in await self._nodes.everywhere(self._starters_here) for starter in some]
        if sum(each.key == job.starter.key for each in starters) >= MOST_AT_ONCE:
            raise TooFast(f"The lab is busy with {MOST_AT_ONCE} jobs of yours. Wait for one, or stop it.")
        from_there = sum(each.address == job.starter.address for each in starters)
        if from_there >= MOST_FROM_AN_ADDRESS or len(starters) >= MOST_JOBS:
            raise TooFast("The lab is busy with other work. Try again in a minute.")
        self._started[job.id] = job
        return self._tasks.start(self._see_through(job))

    async def find(self, id: str, kind: type[J]) -> J | None:
        found = [job] if (job := self._here(id)) else await self._nodes.everywhere(self._here, id)
        return next((job for job in found if isinstance(job, kind)), None)

    async def going_for(self, starters: Collection[str]) -> list[Job]:
        return [job for jobs in await self._nodes.everywhere(self._going_here, starters) for job in jobs]

    async def with_keys(self, keys: Collection[str]) -> list[Job]:
        return [job for jobs in await self._nodes.everywhere(self._with_keys_here, keys) for job in jobs]

    async def discard(self, key: str) -> None:
        """Stops the job, and forgets it."""
        await self._nodes.everywhere(self._discard_here, key)

    async def stop_job(self, id: str) -> None:
        await self._nodes.everywhere(self._stop_here, id)

    async def compute(self, job: Job, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """One step of `job`, in the worker. If the job is stopped, its `work` goes no further."""

        async def in_turn() -> T:
            # Each address has one place in the worker's queue, at which its people take turns.
            async with self._turns["person", job.starter.key], self._turns["address", job.starter.address]:
                return await self.worker.run(function, *arguments)

        if job.stopped:
            raise _Stopped
        job.step = step = self._tasks.start(in_turn())
        await asyncio.wait([step])
        job.step = None
        if step.cancelled():
            raise _Stopped
        return step.result()

    async def stop(self) -> None:
        await self._tasks.stop()
        await self.worker.stop()

    def _here(self, id: str) -> Job | None:
        return self._started.get(id) or self._ended.get(id)

    def _starters_here(self) -> list[Starter]:
        return [job.starter for job in self.going]

    def _going_here(self, starters: Collection[str]) -> list[Job]:
        return [job for job in self.going if job.starter.key in starters]

    def _with_keys_here(self, keys: Collection[str]) -> list[Job]:
        return [job for job in (*self._started.values(), *self._ended.values()) if job.key in keys]

    def _discard_here(self, key: str) -> None:
        for job in self._with_keys_here([key]):
            job.stop()
            self._started.pop(job.id, None)
            self._ended.discard(job.id)

    def _stop_here(self, id: str) -> None:
        if job := self._started.get(id):
            job.stop()

    async def _see_through(self, job: Job) -> None:
        try:
            with suppress(_Stopped):
                await job.work(self)
        finally:
            job.going = False
            if self._started.get(job.id) is job:
                self._ended.put(job.id, self._started.pop(job.id), job.starter.address, job.starter.key)
