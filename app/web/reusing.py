"""Keeps the HTML of pieces that a match draws again and again, such as a playing piece or a question's controls."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached
from markupsafe import Markup

CACHE_BYTES = 8 * 1024 * 1024
_ENTRY_BYTES = 1000


def _bytes_held(html: Markup) -> int:
    """The arguments are kept too. They are counted as twice the size of what they drew."""
    return 3 * sys.getsizeof(html) + _ENTRY_BYTES


CACHE: LRUCache[object, Markup] = LRUCache(CACHE_BYTES, getsizeof=_bytes_held)


@cached(CACHE, lock=Lock())
def reused(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Calls a macro, unless it was lately called with equal arguments. Unlike `remembered`, it can take people's text.

    The macro must draw no list and no `markdown`, and its arguments must hold little that it does not draw.
    """
    return macro(*arguments)
