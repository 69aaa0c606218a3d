"""Asks a game's solver, in a worker that gives way to the server and to its bots."""

import asyncio
from collections.abc import Hashable
from concurrent.futures.process import BrokenProcessPool
from typing import Literal

from cachetools import LRUCache

from app.refusals import Unavailable
from app.tasks import Tasks
from app.workers import Worker
from engines.core.catalogue import find_game
from engines.core.game import AnyGame
from engines.core.view import View

Question = Literal["best_play", "analyse"]
MOST_WAITING = 50


class Solver:
    def __init__(self) -> None:
        self.worker = Worker(niceness=15)
        self._tasks = Tasks()
        self._answers: LRUCache[Hashable, object] = LRUCache(500)
        self._waiting: dict[Hashable, asyncio.Task[object]] = {}

    async def ask(self, question: Question, game: AnyGame, public: View, about: Hashable) -> object:
        """`about` stands for the view. A whole crowd asks at once, and is given one answer."""
        if (key := (question, about)) in self._answers:
            return self._answers[key]
        if key not in self._waiting:
            if len(self._waiting) >= MOST_WAITING:
                raise Unavailable("The solver is busy. Try again in a minute.")
            self._waiting[key] = self._tasks.start(self._work_out(key, question, game, public))
        return await asyncio.shield(self._waiting[key])

    async def stop(self) -> None:
        await self._tasks.stop()
        await self.worker.stop()

    async def _work_out(self, key: Hashable, question: Question, game: AnyGame, public: View) -> object:
        try:
            job = question, game.key, game.version, public
            answer = self._answers[key] = await self.worker.run(_answer, *job, rank=(question == "analyse",))
        except BrokenProcessPool:
            raise Unavailable("The solver has stopped. Try again in a minute.") from None
        finally:
            del self._waiting[key]
        return answer


def _answer(question: Question, game: str, version: int, public: View) -> object:
    return getattr(find_game(game, version), question)(public)
