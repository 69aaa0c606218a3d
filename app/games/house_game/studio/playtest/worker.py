"""The playtests' worker process. It keeps each run between its turns, so a long match never holds up another's.

The bots, the rules, the sandbox and the drawing of results all run here, and none of them in the server. The
sandbox's process inherits this one's low priority, and reads from a pipe, so it ends when this one does.
"""

import asyncio
import time
from typing import NamedTuple

from app.games.house_game.studio.playtest.errors import ErrorList
from app.games.house_game.studio.playtest.report import draw_report
from app.games.house_game.studio.playtest.run import Run, Settings
from app.scripts.sandbox import Sandbox
from app.scripts.workers import BlockingWorkers

TURN_SECONDS = 0.5
"""A turn ends with the first of a script's steps that ends after this."""


class Progress(NamedTuple):
    played: int = 0
    planned: int = 0
    html: str = ""
    is_over: bool = False


class Turn(NamedTuple):
    progress: Progress
    examples: dict[int, bytes]
    """The failures that it has found in this turn, by their numbers."""
    seconds: float


class _PausedRun:
    """A run with an event loop of its own, which goes on only during its turns."""

    def __init__(self, settings: Settings) -> None:
        self._run = Run(settings)
        self._errors = ErrorList(self._run)
        self._runner = asyncio.Runner()
        self._task = self._runner.get_loop().create_task(self._run.play(Sandbox(workers=_WORKERS)))

    def take_turn(self) -> Turn:
        began, known = time.monotonic(), len(self._errors.examples)
        self._runner.run(asyncio.wait([self._task], timeout=TURN_SECONDS))
        is_over = self._task.done()
        if is_over:
            self._task.result()
        self._errors.update()
        examples = list(enumerate(self._errors.examples.values()))[known:]
        html = draw_report(self._run, self._errors, is_over)
        progress = Progress(self._run.played, self._run.planned, html, is_over)
        return Turn(progress, {number: each.as_json() for number, each in examples}, time.monotonic() - began)

    def close(self) -> None:
        self._runner.close()


_WORKERS = BlockingWorkers()
_RUNS: dict[str, _PausedRun] = {}


def take_turn(key: str, settings: Settings) -> Turn:
    """Plays on for a moment. A process that takes a dead one's place starts again, and plays the same matches."""
    if key not in _RUNS:
        _RUNS[key] = _PausedRun(settings)
    return _RUNS[key].take_turn()


def forget(key: str) -> None:
    if key in _RUNS:
        _RUNS.pop(key).close()
