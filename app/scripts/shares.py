"""Shares the sandbox's workers fairly, so that one person's scripts cannot keep another's waiting."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

from cachetools import LRUCache

HALF_LIFE = 30
"""Seconds after which a use of a worker counts for half as much."""
LONG_TURN = 0.1
"""In seconds. An ordinary step takes a fiftieth of this."""
HEAVY_USE = 0.5
"""Whoever has lately had more seconds than this in long turns is heavy."""


class Owner(NamedTuple):
    """Whose script it is. Identities are free, so the address comes first."""

    address: str = ""
    person: str = ""
    room: str = ""


_Person = tuple[str, str]
_Waiter = tuple[float, int, asyncio.Future[None]]


class _RecentUse:
    """Seconds of use that fade with time, by address, by person and by room."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._seconds: LRUCache[tuple[str, ...], tuple[float, float]] = LRUCache(50_000)

    def of(self, key: tuple[str, ...]) -> float:
        if key not in self._seconds:
            return 0
        seconds, at = self._seconds[key]
        return float(seconds * 0.5 ** ((self._clock() - at) / HALF_LIFE))

    def add(self, key: tuple[str, ...], seconds: float) -> None:
        self._seconds[key] = self.of(key) + seconds, self._clock()


class Shares:
    """A person has one worker at a time, and an address never has them all. Whoever has had least goes first.

    Heavy people together have at most half of the workers, and heavy addresses together never have them all.
    """

    def __init__(self, workers: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._workers, self._clock = workers, clock
        self._running: set[_Person] = set()
        self._waiting: dict[_Person, list[_Waiter]] = {}
        """Each person's is a heap, with their least busy room first."""
        self._used, self._used_in_long_turns = _RecentUse(clock), _RecentUse(clock)
        self._arrivals = count()

    @asynccontextmanager
    async def turn(self, owner: Owner) -> AsyncIterator[None]:
        """Waits until the owner may have a worker, and counts the time for which they keep it."""
        person, called = (owner.address, owner.person), asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting.setdefault(person, []), (self._used.of(owner), next(self._arrivals), called))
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
        allowed = [person for person in self._waiting if self._may_run(person)]
        return min(allowed, key=lambda person: (self._used.of(person[:1]), self._used.of(person)), default=None)

    def _may_run(self, person: _Person) -> bool:
        if not self._running:
            return True
        if person in self._running:
            return False
        all_but_one, half = self._workers - 1, self._workers // 2
        if sum(other[0] == person[0] for other in self._running) >= all_but_one:
            return False
        if not self._is_heavy(person[:1]):
            return True
        if sum(self._is_heavy(other[:1]) for other in self._running) >= all_but_one:
            return False
        return not self._is_heavy(person) or sum(map(self._is_heavy, self._running)) < half

    def _is_heavy(self, key: tuple[str, ...]) -> bool:
        return self._used_in_long_turns.of(key) > HEAVY_USE

    def _charge(self, owner: Owner, seconds: float) -> None:
        for key in (owner[:1], owner[:2], owner):
            self._used.add(key, seconds)
            if seconds > LONG_TURN:
                self._used_in_long_turns.add(key, seconds)
