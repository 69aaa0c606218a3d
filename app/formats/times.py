"""Dates and times as people type them, and as they are told to someone whose zone we do not know."""

import re
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.refusals import Invalid

MOST_DAYS_AHEAD = 90
_DATE_AND_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:\d\d)?", re.ASCII)


@cache
def _zones() -> dict[str, str]:
    # Some systems list their own setting as a zone.
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def read_zone(typed: str) -> ZoneInfo:
    if (name := _zones().get(typed.strip().replace(" ", "_").lower())) is None:
        raise Invalid("There is no such time zone. Name one such as Europe/London or America/New_York.")
    return ZoneInfo(name)


def read_time(typed: str, zone: str | None, now: float) -> float:
    """The seconds since the epoch of a time to come, which has its own offset or is on the clocks of `zone`."""
    place = read_zone(zone) if zone else None
    try:
        if not _DATE_AND_TIME.fullmatch(typed):
            raise ValueError(typed)
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise Invalid("That is not a date and time. Give one such as 2027-03-14T19:30.") from None
    if moment.tzinfo is None:
        if place is None:
            raise Invalid("Say which time zone that is in, such as Europe/London.")
        moment = moment.replace(tzinfo=place)
    first, second = moment.timestamp(), moment.replace(fold=1).timestamp()
    if max(first, second) <= now:
        raise Invalid("That time has passed.")
    if first > now + MOST_DAYS_AHEAD * 24 * 3600:
        raise Invalid(f"That is too far ahead. Choose a time within {MOST_DAYS_AHEAD} days.")
    if first > second:
        raise Invalid(f"There is no {moment:%H:%M} in {place} that day, as the clocks go forward. Choose another time.")
    if first < second:
        raise Invalid(f"{moment:%H:%M} comes twice in {place} that day, as the clocks go back. Choose another time.")
    return first


def in_utc(seconds: float) -> str:
    """Such as "Sun 14 Mar, 19:30 UTC"."""
    moment = datetime.fromtimestamp(round(seconds), UTC)
    return f"{moment:%a} {moment.day} {moment:%b, %H:%M} UTC"
