"""Plays the seats that bots hold in scripted matches, where they have offers to use as well as questions to answer.

A bot stirs only when its own view changes, and does all that it does for a round's question after one pause. So the
time at which it moves tells nothing of what it holds, or of what others have done in private.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from weakref import WeakKeyDictionary

from app.concurrency.tasks import Tasks
from app.refusals import Conflict, Invalid, NotFound, Unavailable
from app.rooms import queries
from app.rooms.commands.play import BotMove, BotsGiveUp
from app.rooms.commands.scripts import StopScript
from app.rooms.registry import Rooms
from app.rooms.room import Room
from app.rooms.scripts import failing
from app.rooms.state import RoomState
from app.runtime.commands import SERVER
from app.scripts.bots import Bot, habit, has_offers, live_eagerness, uses_this_round
from app.scripts.errors import ScriptError
from app.tokens import derived_token
from engines.core.game import Action
from engines.core.match import Match
from engines.core.view import View

RETRY = 1.0
ANSWER_TRIES = 3
"""Someone's use of an offer can make an answer illegal while it is on its way."""


@dataclass
class BotRound:
    """What one bot has done in one round."""

    seat: int
    turn: int
    uses: int
    seen: View | None = None
    quiet_looks: int = 0
    """How often it has looked through its offers and passed, since its view changed."""
    is_stuck: bool = False
    """It has found no answer since then."""
    is_playing: bool = False

    def notice(self, view: View) -> None:
        if view != self.seen:
            self.seen, self.quiet_looks, self.is_stuck = view, 0, False

    def may_look(self, match: Match) -> bool:
        looks, patience, _ = habit(match)
        return has_offers(match, self.seat) and self.uses < looks and self.quiet_looks < patience

    def must_answer(self, match: Match) -> bool:
        return self.seat in match.turn.awaited and not self.is_stuck

    def mind(self, room: RoomState, purpose: str) -> Random:
        """Its choices follow from the log, so a bot that has passed does so again after a restart."""
        place = f"bot {self.seat} in turn {self.turn}, use {self.uses}, look {self.quiet_looks}: {purpose}"
        return Random(derived_token(room.play.seed, place))


class ScriptBots:
    def __init__(self, rooms: Rooms, pace: float) -> None:
        self._rooms, self._pace = rooms, pace
        self._tasks = Tasks()
        self._rounds: WeakKeyDictionary[Room, dict[int, BotRound]] = WeakKeyDictionary()

    def room_changed(self, before: RoomState | None, state: RoomState) -> None:
        if not state.script_is_dealing or not any(seat.bot for seat in state.seats):
            return
        room, match = self._rooms.loaded.get(state.setup.code), state.play.match
        if room is None or match is None:
            return
        rounds = self._rounds.setdefault(room, {})
        for seat in (number for number, each in enumerate(state.seats) if each.bot):
            # A new round gets a new task, which does not wait for a pause of the last round to end.
            if seat not in rounds or rounds[seat].turn != match.turn.number:
                rounds[seat] = BotRound(seat, match.turn.number, uses_this_round(match, seat))
            if not rounds[seat].is_playing and self._has_work(room, rounds[seat]):
                rounds[seat].is_playing = True
                self._tasks.start(self._play(room, rounds[seat]))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def _play(self, room: Room, round: BotRound) -> None:
        try:
            while self._has_work(room, round):
                usual_pause = room.state.game.bot_pause * self._pace
                await asyncio.sleep(usual_pause * round.mind(room.state, "pause").uniform(0.8, 1.2))
                try:
                    await self._rooms.scripts.at_owners_cost(room, partial(self._move, room, round))
                except Unavailable:
                    await asyncio.sleep(RETRY)
            if room.closed and self._rooms.holds(room.key):
                # Loading the room again sets its bots going.
                await self._rooms.view(room.key, SERVER, queries.exists)
        except (NotFound, Unavailable):
            pass
        finally:
            round.is_playing = False

    def _has_work(self, room: Room, round: BotRound) -> bool:
        if (match := _match_to_play(room, round)) is None:
            return False
        if round.seat in match.turn.awaited or has_offers(match, round.seat):
            round.notice(match.view(round.seat))
        return round.must_answer(match) or round.may_look(match) or self._is_deadlocked(room, round)

    def _is_deadlocked(self, room: Room, round: BotRound) -> bool:
        """Whether the round has no clock, and waits only for this bot and others that can find no answer."""
        play, rounds = room.state.play, self._rounds[room]
        if play.deadline is not None or round.seat not in play.awaited:
            return False
        return all(room.state.seats[seat].bot and seat in rounds and rounds[seat].is_stuck for seat in play.awaited)

    async def _move(self, room: Room, round: BotRound) -> None:
        try:
            has_used = await self._use_an_offer(room, round)
            while has_used and round.seat in room.state.play.awaited:
                has_used = await self._use_an_offer(room, round)
            await self._answer(room, round)
        except ScriptError as error:
            await self._rooms.send(room.key, SERVER, StopScript(events=failing(error), turn=round.turn))
        if self._is_deadlocked(room, round):
            await self._rooms.send(room.key, SERVER, BotsGiveUp(turn=round.turn))

    async def _use_an_offer(self, room: Room, round: BotRound) -> bool:
        """Looks through its offers once, if it still may, and returns whether it used one."""
        match = _match_to_play(room, round)
        if match is None or not round.may_look(match) or (bot := await self._bot(room, round, "use")) is None:
            return False
        use = await bot.use(live_eagerness(match, round.seat, round.quiet_looks))
        if use and await self._send(room, round, use):
            round.uses += 1
            return True
        round.quiet_looks += 1
        return False

    async def _answer(self, room: Room, round: BotRound) -> None:
        for attempt in range(ANSWER_TRIES):
            match = _match_to_play(room, round)
            if match is None or not round.must_answer(match):
                return
            if (bot := await self._bot(room, round, f"answer {attempt}")) is None:
                return
            if (submit := await bot.answer()) is None:
                break
            if await self._send(room, round, submit):
                return
        round.is_stuck = True

    async def _bot(self, room: Room, round: BotRound, purpose: str) -> Bot | None:
        async with room.turn:
            match, name = _match_to_play(room, round), room.state.seats[round.seat].bot
            if match is None or name is None:
                return None
            script = await self._rooms.scripts.script_of(room, match)
            return Bot(script, match, round.seat, name, round.mind(room.state, purpose), forgiving=True)

    async def _send(self, room: Room, round: BotRound, action: Action) -> bool:
        """Returns whether the move was made."""
        name = room.state.seats[round.seat].bot
        if name is not None:
            move = BotMove(seat=round.seat, bot=name, action=action, turn=round.turn)
            with suppress(Conflict, Invalid):
                await self._rooms.send(room.key, SERVER, move)
                return True
        return False


def _match_to_play(room: Room, round: BotRound) -> Match | None:
    """Returns the match if the bot may still move in this round."""
    state, match = room.state, room.state.play.match
    if room.closed or not state.script_is_dealing or not state.seats[round.seat].bot:
        return None
    return match if match and match.turn.number == round.turn else None
