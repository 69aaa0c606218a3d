"""Reads and writes a length of time with its unit."""

from engines.core.numbers import read_decimal
from engines.core.text import counted

_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


def duration(seconds: int) -> str:
    """In the largest unit that fits exactly, such as "3 minutes" or "90 seconds"."""
    return next(counted(seconds // size, unit) for unit, size in reversed(_SECONDS_IN.items()) if seconds % size == 0)


def read_seconds(given: object) -> object:
    """Returns the seconds in "1.5 hours" or in 30.0, and anything else as it is. Raises NumberError."""
    if isinstance(given, float) and given.is_integer():
        return int(given)
    if isinstance(given, str):
        amount, _, unit = given.rpartition(" ")
        size = _SECONDS_IN.get(unit.lower().removesuffix("s"))
        if size:
            return round(read_decimal(amount) * size)
    return given
