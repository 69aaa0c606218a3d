"""Nightly hours in which a slow clock stands still. Times here are seconds since the epoch."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

SLOW_CLOCK = 3600
"""The shortest clock whose players are not expected to stay at the table."""
DAY = 24 * 3600
Span = tuple[float, float]


class Nights(Struct, frozen=True):
    """A stored format. `start` and `end` are such as "23:00", on the clocks of `zone`."""

    start: str
    end: str
    zone: str

    def __str__(self) -> str:
        return f"from {self.start} to {self.end}, {self.zone} time"

    @property
    def seconds(self) -> int:
        """The length of a night in which the zone's clocks do not change."""
        return _seconds_between(self.start, self.end)

    def following(self, moment: float) -> Iterator[Span]:
        """Every night that ends after `moment`.

        As in a calendar, a time that happens twice means the first, and one that is skipped comes an hour later.
        """
        zone = ZoneInfo(self.zone)
        eve = datetime.fromtimestamp(moment, zone).date() - timedelta(days=1)
        evening = datetime.combine(eve, time.fromisoformat(self.start), zone)
        while True:
            # Adding to a zoned time moves it along the zone's own clock, whatever that does in between.
            start, end = evening.timestamp(), (evening + timedelta(seconds=self.seconds)).timestamp()
            if end > max(start, moment):
                yield start, end
            evening += timedelta(days=1)

    def run(self, moment: float, seconds: float) -> tuple[float, list[Span]]:
        """When a clock that has `seconds` at `moment` ends, and the nights in which it stands still until then."""
        nights: list[Span] = []
        for start, end in self.following(moment):
            if seconds <= (evening := max(0, start - moment)):
                break
            nights.append((start, end))
            moment, seconds = end, seconds - evening
        return moment + seconds, nights


def takes_rest_away(old: Nights | None, new: Nights | None) -> bool:
    """Whether changing from `old` to `new` would let a clock run at some time when it now stands still."""
    if old is None:
        return False
    if new is None or new.zone != old.zone:
        return True
    return _seconds_between(new.start, old.start) + old.seconds > new.seconds


def _seconds_between(earlier: str, later: str) -> int:
    """From one time of day until the other next comes."""
    start, end = (datetime.combine(date.min, time.fromisoformat(each)) for each in (earlier, later))
    return (end - start).seconds
