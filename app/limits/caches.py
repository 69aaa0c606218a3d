"""A cache for functions of what people write, which is bounded in bytes and not in entries."""

import sys
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

T = TypeVar("T")
_ENTRY_BYTES = 300


def cache_in_bytes(most_bytes: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Caches a function as `lru_cache` does, and starts afresh whenever its arguments and results pass `most_bytes`.

    Pages call such functions many times for each move, so a hit is left to `lru_cache`, and runs no Python.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        held = 0

        @lru_cache(maxsize=None, typed=True)
        @wraps(function)
        def cached(*arguments: Any) -> T:
            nonlocal held
            result = function(*arguments)
            size = _ENTRY_BYTES + sys.getsizeof(repr(arguments)) + sys.getsizeof(str(result))
            if held + size > most_bytes:
                cached.cache_clear()
                held = 0
            held += size
            return result

        return cached

    return decorate
