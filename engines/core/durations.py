"""Reads a length of time that was typed with its unit."""

from engines.core.numbers import read_decimal

_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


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
