"""Follows a script that has run out of time or memory, as it takes that step again.

The sandbox stops such a script with no traceback, and keeps only what it has printed. So from time to time this prints
the line that it would blame. `engines/house_game/script/tracing.py` puts the calls to it into the script.
"""

from typing import Any

from engines.house_game.script.sandboxed.steps import run

_EACH_OF_THE_FIRST = 200


class Tracer:
    def __init__(self) -> None:
        self.start_step()

    def start_step(self) -> None:
        self.step: Any = run.step
        self.count, self.printed_at = 0, 0
        self.entered_at: dict[int, int] = {}
        self.long_loop = 0
        """The line of a loop that was running when this last printed, and has come round again since."""

    def enter(self, line: int) -> None:
        """A loop begins."""
        self.reach(line)
        self.entered_at[line] = self.count

    def lap(self, line: int) -> None:
        if self.entered_at.get(line, 0) <= self.printed_at:
            self.long_loop = line
        self.reach(line)

    def reach(self, line: int) -> bool:
        """A statement begins, or an item of a comprehension."""
        if self.step is not run.step:
            self.start_step()
        self.count += 1
        if self.count < _EACH_OF_THE_FIRST or self.count > self.printed_at * 1.1:
            print(self.long_loop or line)
            self.printed_at, self.long_loop = self.count, 0
        return True


tracer = Tracer()
