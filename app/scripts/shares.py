"""Shares the sandbox's workers fairly, so that one person's scripts cannot keep another's waiting."""

import asyncio
import bisect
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


class _Place(NamedTuple):
    due: float
    """When they joined the queue, plus their own recent use."""
    arrival: int
    person: _Person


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

    Each second of recent use is a second's handicap in the queue, so nobody waits for ever on a busy server.
    Heavy people together have at most half of the workers, and heavy addresses together never have them all.
    """

    def __init__(self, workers: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._workers, self._clock = workers, clock
        self._running: set[_Person] = set()
        self._waiting: dict[_Person, list[_Waiter]] = {}
        """Each person's is a heap, with their least busy room first."""
        self._queues: dict[str, list[_Place]] = {}
        """By address, and in order, those who are waiting and have no worker."""
        self._used, self._used_in_long_turns = _RecentUse(clock), _RecentUse(clock)
        self._arrivals = count()

    @asynccontextmanager
    async def turn(self, owner: Owner) -> AsyncIterator[None]:
        """Waits until the owner may have a worker, and counts the time for which they keep it."""
        person, called = (owner.address, owner.person), asyncio.get_running_loop().create_future()
        if person not in self._waiting and person not in self._running:
            self._join_queue(person)
        waiter = self._clock() + self._used.of(owner), next(self._arrivals), called
        heapq.heappush(self._waiting.setdefault(person, []), waiter)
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
                if person in self._waiting:
                    self._join_queue(person)
                self._call_next()

    def _join_queue(self, person: _Person) -> None:
        place = _Place(self._clock() + self._used.of(person), next(self._arrivals), person)
        bisect.insort(self._queues.setdefault(person[0], []), place)

    def _leave_queue(self, place: _Place) -> None:
        address = place.person[0]
        self._queues[address].remove(place)
        if not self._queues[address]:
            del self._queues[address]

    def _call_next(self) -> None:
        while self._queues and len(self._running) < self._workers:
            place = self._next_place()
            if place is None:
                return
            self._leave_queue(place)
            waiters = self._waiting[place.person]
            *_, called = heapq.heappop(waiters)
            if not waiters:
                del self._waiting[place.person]
            if not called.cancelled():
                self._running.add(place.person)
                called.set_result(None)
            elif waiters:
                self._join_queue(place.person)

    def _next_place(self) -> _Place | None:
        firsts = [place for place in map(self._first_allowed, self._queues) if place]
        return min(firsts, key=lambda place: place.due + self._used.of(place.person[:1]), default=None)

    def _first_allowed(self, address: str) -> _Place | None:
        queue, all_but_one, half = self._queues[address], self._workers - 1, self._workers // 2
        if not self._running:
            return queue[0]
        if sum(other[0] == address for other in self._running) >= all_but_one:
            return None
        if not self._is_heavy((address,)):
            return queue[0]
        if sum(self._is_heavy(other[:1]) for other in self._running) >= all_but_one:
            return None
        if sum(map(self._is_heavy, self._running)) < half:
            return queue[0]
        return next((place for place in queue if not self._is_heavy(place.person)), None)

    def _is_heavy(self, key: tuple[str, ...]) -> bool:
        return self._used_in_long_turns.of(key) > HEAVY_USE

    def _charge(self, owner: Owner, seconds: float) -> None:
        for key in (owner[:1], owner[:2], owner):
            self._used.add(key, seconds)
            if seconds > LONG_TURN:
                self._used_in_long_turns.add(key, seconds)
