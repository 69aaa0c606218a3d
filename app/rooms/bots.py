"""Plays the seats that bots hold, by the same path as people."""

import asyncio
from contextlib import suppress
from random import SystemRandom

from app.refusals import Conflict, Unavailable
from app.rooms.commands.play import BotMove
from app.rooms.room import Room
from app.tasks import Tasks
from app.workers import Worker
from engines.core.catalogue import games
from engines.core.game import Action
from engines.core.view import View

_MIND = SystemRandom()
RETRY = 1.0


class Bots:
    """A listener on one room."""

    def __init__(self, room: Room, tasks: Tasks, pace: float, worker: Worker) -> None:
        self._room = room
        self._tasks = tasks
        self._pace = pace
        self._worker = worker
        self._playing: set[int] = set()

    def __call__(self) -> None:
        state = self._room.state
        for seat in state.awaited:
            if state.seats[seat].bot and seat not in self._playing and not self._room.closed:
                self._playing.add(seat)
                self._tasks.start(self._play(seat))

    async def _play(self, seat: int) -> None:
        room, loop = self._room, asyncio.get_running_loop()
        turn, show_at = None, 0.0
        try:
            while not room.closed and seat in room.state.awaited and (bot := room.state.seats[seat].bot):
                match = room.state.match
                assert match is not None
                if match.turn.number != turn:
                    turn = match.turn.number
                    show_at = loop.time() + match.game.bot_pause * self._pace * _MIND.uniform(0.8, 1.2)
                away = self._worker.run if bot in match.game.heavy_bots else asyncio.to_thread
                action = await away(_think, match.game.key, bot, match.view(seat))
                # The one pause of a turn covers its thinking and secret actions, so its length tells nothing.
                if not action.secret:
                    await asyncio.sleep(show_at - loop.time())
                try:
                    with suppress(Conflict):
                        await room.submit(BotMove(seat=seat, bot=bot, action=action, turn=turn))
                except Unavailable:
                    await asyncio.sleep(RETRY)
        finally:
            self._playing.discard(seat)


def _think(game: str, bot: str, view: View) -> Action:
    return games()[game].bots[bot](view, _MIND)
