"""How often anyone may do a thing."""

import time
from dataclasses import dataclass

from cachetools import LRUCache

from app.refusals import TooFast


@dataclass(frozen=True)
class Rate:
    """`burst` at once, and then `per_second`."""

    burst: int
    per_second: float
    refusal: str


NEW_PLAYERS = Rate(200, 0.2, "Too many new players from your address. Try again in a minute.")
NEW_ROOMS = Rate(100, 0.1, "Too many new rooms from your address. Try again in a minute.")
WRONG_CODES = Rate(60, 0.5, "Too many wrong codes from your address. Try again in a minute.")
COMMANDS = Rate(200, 20, "You are going too fast. Wait a moment and try again.")
CHAT = Rate(12, 1, "You are writing too fast. Wait a moment and send it again.")
SEASON_COMMANDS = Rate(60, 1, "You are changing the season too fast. Wait a moment and try again.")
LAB_RUNS = Rate(30, 0.05, "Too many lab runs from your address. Try again in a minute.")
UPLOADS = Rate(40, 0.2, "Too many records from your address. Try again in a minute.")


class Limits:
    """A token bucket for each rate and each person or address."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._buckets: LRUCache[tuple[str, str], tuple[float, float]] = LRUCache(100_000)

    def check(self, rate: Rate, who: str) -> float:
        """What is left in the bucket. Raises TooFast if it is empty."""
        if not self._enabled or (bucket := self._buckets.get((rate.refusal, who))) is None:
            return rate.burst
        left = min(rate.burst, bucket[0] + (time.monotonic() - bucket[1]) * rate.per_second)
        if left < 1:
            raise TooFast(rate.refusal)
        return left

    def spend(self, rate: Rate, who: str) -> None:
        """Takes one from the bucket. Raises TooFast if it is empty."""
        if self._enabled:
            self._buckets[rate.refusal, who] = (self.check(rate, who) - 1, time.monotonic())
