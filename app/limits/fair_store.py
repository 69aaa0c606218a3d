"""Things that visitors leave in memory for a while, where nobody can crowd the others out."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from cachetools import TTLCache

V = TypeVar("V")


class _Entry(NamedTuple, Generic[V]):
    value: V
    size: int
    address: str
    person: str


class FairStore(Generic[V]):
    """It never refuses. When it is full, the address that holds most gives way, and there the person who does."""

    def __init__(self, most_size: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._entries: TTLCache[str, _Entry[V]] = TTLCache(most_size, seconds, clock, lambda entry: entry.size)

    def put(self, key: str, value: V, address: str, person: str, size: int = 1) -> None:
        """Keeps `value` for that person at that address. `size` must be no more than the whole store's."""
        # This stops its clock, so that nothing expires between the counting and the dropping.
        with self._entries.timer:
            self.discard(key)
            if self._entries.currsize + size > self._entries.maxsize:
                self._make_room(size, address, person)
            self._entries[key] = _Entry(value, size, address, person)

    def get(self, key: str) -> V | None:
        entry = self._entries.get(key)
        return entry.value if entry else None

    def discard(self, key: str) -> None:
        self._entries.pop(key, None)

    def values(self) -> list[V]:
        with self._entries.timer:
            return [entry.value for entry in self._entries.values()]

    def _make_room(self, size: int, address: str, person: str) -> None:
        """Drops the oldest entries of whoever holds most, counting the newcomer's as held already."""
        of_address = Counter({address: size})
        of_person = Counter({(address, person): size})
        keys: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for key, entry in self._entries.items():
            holder = entry.address, entry.person
            of_address[entry.address] += entry.size
            of_person[holder] += entry.size
            keys[holder].append(key)
        while self._entries.currsize + size > self._entries.maxsize:
            holder = max(keys, key=lambda each: (of_address[each[0]], of_person[each]))
            dropped = self._entries.pop(keys[holder].pop(0))
            of_address[dropped.address] -= dropped.size
            of_person[holder] -= dropped.size
            if not keys[holder]:
                del keys[holder]
