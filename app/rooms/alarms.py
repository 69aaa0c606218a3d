"""Wakes rooms at their deadlines, whether or not they are in memory."""

import asyncio
from collections.abc import Callable

from app.storage.clock import Clock


class Alarms:
    """At most one alarm for each room. It may ring early, so whoever is woken checks the time and sets it again."""

    def __init__(self, clock: Clock, ring: Callable[[str], None]) -> None:
        self._clock = clock
        self._ring = ring
        self._set: dict[str, tuple[float, asyncio.TimerHandle]] = {}

    def set(self, code: str, reading: float) -> None:
        # Most moves put the deadline later. Keeping the earlier alarm saves making a timer for each of them.
        if code in self._set and self._set[code][0] <= reading:
            return
        self.cancel(code)
        delay = reading - self._clock.now() if self._clock.running else 3600
        self._set[code] = (reading, asyncio.get_running_loop().call_later(max(delay, 0.005), self._due, code))

    def cancel(self, code: str) -> None:
        if alarm := self._set.pop(code, None):
            alarm[1].cancel()

    def reset(self) -> None:
        """Sets every alarm again, after the clock has stopped, started or jumped."""
        for code, (reading, _) in list(self._set.items()):
            self.cancel(code)
            self.set(code, reading)

    def clear(self) -> None:
        for code in list(self._set):
            self.cancel(code)

    def _due(self, code: str) -> None:
        del self._set[code]
        self._ring(code)
