"""Measures the CPU time that a coroutine takes from the event loop."""

import time
import types
from collections.abc import Callable, Coroutine, Generator
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
REPORT_FROM_MS = 1
"""Less than this is kept until there is more, or until the coroutine ends."""


class Stopwatch:
    """A coroutine runs in steps, from one wait to the next, and other coroutines run in between.

    So the clock is read before and after each step. It is the thread's CPU clock, which stands still while the machine
    is busy with other things.
    """

    def __init__(self) -> None:
        self._is_running = False

    @types.coroutine
    def run(self, work: Coroutine[Any, Any, T], report: Callable[[float], None]) -> Generator[Any, None, T]:
        """Awaits `work`, and calls `report` with the milliseconds that it uses as it goes, even if it fails."""
        step = partial(work.send, None)
        unreported = 0.0
        try:
            while True:
                # When one timed coroutine awaits another, the outer one counts for both.
                is_outermost = not self._is_running
                began = time.thread_time() if is_outermost else 0
                self._is_running = True
                try:
                    awaited = step()
                except StopIteration as end:
                    result: T = end.value
                    return result
                finally:
                    if is_outermost:
                        self._is_running = False
                        unreported += 1000 * (time.thread_time() - began)
                if unreported >= REPORT_FROM_MS:
                    report(unreported)
                    unreported = 0
                try:
                    yield awaited
                    step = partial(work.send, None)
                except BaseException as error:
                    step = partial(work.throw, error)
        finally:
            # These may hold an exception, which holds this frame: a cycle, with a whole room hanging from it.
            del step
            awaited = None
            if unreported:
                report(unreported)
