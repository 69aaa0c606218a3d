"""Shares the sandbox's workers fairly, so that one person's scripts cannot keep another's waiting."""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

from cachetools import LRUCache

HALF_LIFE = 30
"""Seconds after which a use of a worker counts for half as much."""
HEAVY_USE = 0.5
"""In seconds of recent use. All who have had more than this share half of the workers."""


class Owner(NamedTuple):
    """Whose script it is. Identities are free, so the address comes first."""

    address: str = ""
    person: str = ""
    room: str = ""


_Person = tuple[str, str]
_Waiter = tuple[float, int, asyncio.Future[None]]


class Shares:
    """A person has one worker at a time, and an address never has them all. Whoever has had least goes first."""

    def __init__(self, workers: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._workers, self._clock = workers, clock
        self._running: set[_Person] = set()
        self._waiting: dict[_Person, list[_Waiter]] = {}
        """Each person's is a heap, with their least busy room first."""
        self._used: LRUCache[tuple[str, ...], tuple[float, float]] = LRUCache(50_000)
        self._arrivals = count()

    @asynccontextmanager
    async def turn(self, owner: Owner) -> AsyncIterator[None]:
        """Waits until the owner may have a worker, and counts the time for which they keep it."""
        person, called = (owner.address, owner.person), asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting.setdefault(person, []), (self._use(owner), next(self._arrivals), called))
        self._call_next()
        began = None
        try:
            await called
            began = self._clock()
            yield
        finally:
            if began is not None:
                self._charge(owner, self._clock() - began)
            if not called.cancelled():
                self._running.remove(person)
                self._call_next()

    def _call_next(self) -> None:
        while self._waiting and len(self._running) < self._workers:
            person = self._next_person()
            if person is None:
                return
            *_, called = heapq.heappop(self._waiting[person])
            if not self._waiting[person]:
                del self._waiting[person]
            if not called.cancelled():
                self._running.add(person)
                called.set_result(None)

    def _next_person(self) -> _Person | None:
        of_address = Counter(address for address, _ in self._running)
        heavy = sum(self._use(person) > HEAVY_USE for person in self._running)
        allowed = [
            person
            for person in self._waiting
            if person not in self._running
            and of_address[person[0]] < max(1, self._workers - 1)
            and (heavy < max(1, self._workers // 2) or self._use(person) <= HEAVY_USE)
        ]
        return min(allowed, key=lambda person: (self._use(person[:1]), self._use(person)), default=None)

    def _use(self, key: tuple[str, ...]) -> float:
        seconds, at = self._used.get(key, (0.0, self._clock()))
        return float(seconds * 0.5 ** ((self._clock() - at) / HALF_LIFE))

    def _charge(self, owner: Owner, seconds: float) -> None:
        for key in (owner[:1], owner[:2], owner):
            self._used[key] = self._use(key) + seconds, self._clock()
