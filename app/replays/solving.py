"""Asks a game's solver, in a worker that gives way to the server and to its bots."""

import asyncio
import pickle
from collections.abc import Hashable
from concurrent.futures.process import BrokenProcessPool
from typing import Literal

from cachetools import LRUCache

from app.concurrency.locks import Locks
from app.concurrency.tasks import Tasks
from app.concurrency.workers import Worker
from app.refusals import Unavailable
from engines.core.catalogue import find_game
from engines.core.game import AnyGame
from engines.core.view import View

Question = Literal["best_play", "analyse"]
MOST_WAITING = 50
CACHE_BYTES = 4_000_000
"""Of the answers as they are pickled, which is a fraction of what they take in memory."""


class Solver:
    def __init__(self) -> None:
        self.worker = Worker(niceness=15)
        self._tasks = Tasks()
        self._answers: LRUCache[Hashable, object] = LRUCache(CACHE_BYTES, _size_of)
        self._turns = Locks()
        self._waiting: dict[Hashable, asyncio.Task[object]] = {}

    async def ask(self, question: Question, game: AnyGame, public: View, about: Hashable, address: str) -> object:
        """`about` stands for the view. A whole crowd asks at once, and is given one answer.

        An address has one place in the queue for each kind of question, however many it asks.
        """
        if (key := (question, about)) in self._answers:
            return self._answers[key]
        async with self._turns[address, question]:
            return await self._ask_in_turn(key, question, game, public)

    async def _ask_in_turn(self, key: Hashable, question: Question, game: AnyGame, public: View) -> object:
        if key in self._answers:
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


def _size_of(answer: object) -> int:
    return min(CACHE_BYTES, len(pickle.dumps(answer)))


def _answer(question: Question, game: str, version: int, public: View) -> object:
    return getattr(find_game(game, version), question)(public)
