"""Plays the seats that bots hold in scripted matches, where they have offers to use as well as questions to answer."""

import asyncio
from contextlib import suppress
from random import Random

from msgspec import Struct

from app.concurrency.tasks import Tasks
from app.refusals import Conflict, Invalid, NotFound, Unavailable, Unreadable
from app.rooms.commands.play import BotMove
from app.rooms.commands.scripts import StopScript
from app.rooms.registry import Rooms
from app.rooms.scripts import failing
from app.rooms.state import RoomState
from app.runtime.commands import SERVER
from app.scripts.bots import Bot, habit, has_offers
from app.scripts.errors import ScriptError
from app.scripts.running import RunningScript
from app.tokens import derived_token
from engines.core.game import Action
from engines.core.match import Match

RETRY = 1.0


class Round(Struct):
    """What one bot has done in one round."""

    turn: int
    mind: Random
    looks: int = 0
    quiet_looks: int = 0
    steps_seen: int = 0
    is_stuck: bool = False


class ScriptBots:
    def __init__(self, rooms: Rooms, pace: float) -> None:
        self._rooms, self._pace = rooms, pace
        self._tasks = Tasks()
        self._playing: set[tuple[str, int]] = set()

    def room_changed(self, before: RoomState | None, room: RoomState) -> None:
        if room.script_status != "running" or room.play.paused_at is not None:
            return
        for number, seat in enumerate(room.seats):
            if seat.bot and (room.setup.code, number) not in self._playing:
                self._playing.add((room.setup.code, number))
                self._tasks.start(self._play(room.setup.code, number))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def _play(self, code: str, seat: int) -> None:
        """Goes on while the bot has anything to do. Each change to the room starts it again."""
        try:
            while self._rooms.holds(code) and (round := self._round_with_work(code, seat)):
                try:
                    # The pause comes first and is always alike, so its length tells nothing of what the bot has.
                    await asyncio.sleep(self._pause(code, round))
                    await self._take_turn(code, seat, round)
                except (Unreadable, NotFound):
                    return
                except Unavailable:
                    await asyncio.sleep(RETRY)
        finally:
            self._playing.discard((code, seat))

    def _pause(self, code: str, round: Round) -> float:
        return self._rooms.loaded[code].state.game.bot_pause * self._pace * round.mind.uniform(0.8, 1.2)

    def _round_with_work(self, code: str, seat: int) -> Round | None:
        room = self._rooms.loaded.get(code)
        if room is None or not _may_move(room.state, seat):
            return None
        play = room.state.play
        assert play.match is not None
        assert play.match.script is not None
        turn, round = play.match.turn.number, room.bot_rounds.get(seat)
        if not isinstance(round, Round) or round.turn != turn:
            round = room.bot_rounds[seat] = Round(turn, Random(derived_token(play.seed, f"bot {seat} in turn {turn}")))
        if round.steps_seen != play.match.script.steps:
            round.steps_seen, round.quiet_looks, round.is_stuck = play.match.script.steps, 0, False
        must_answer = seat in play.awaited and not round.is_stuck
        return round if must_answer or _may_look(play.match, seat, round) else None

    async def _take_turn(self, code: str, seat: int, round: Round) -> None:
        room = self._rooms.loaded.get(code)
        if room is None:
            return
        try:
            async with room.turn:
                state, match = room.state, room.state.play.match
                if match is None or match.turn.number != round.turn or not _may_move(state, seat):
                    return
                script = await self._rooms.scripts.script_of(room, match)
            await self._move(state, script, seat, round)
        except ScriptError as error:
            round.is_stuck, round.looks = True, habit(match).looks if match else 0
            await self._rooms.send(code, SERVER, StopScript(events=failing(error), turn=round.turn))

    async def _move(self, room: RoomState, script: RunningScript, seat: int, round: Round) -> None:
        """Uses an offer if it wants to, and answers after that if it must."""
        match, name = room.play.match, room.seats[seat].bot
        assert match is not None
        assert name is not None
        if _may_look(match, seat, round):
            round.looks += 1
            round.quiet_looks += 1
            if use := await Bot(script, match, seat, name, round.mind, forgiving=True).use():
                await self._send(room, seat, name, use, round)
                # What it did may be secret, so it must not take a second pause before it answers.
                if (loaded := self._rooms.loaded.get(room.setup.code)) and seat in loaded.state.play.awaited:
                    await self._take_turn(room.setup.code, seat, round)
                return
        if seat not in room.play.awaited or round.is_stuck:
            return
        if submit := await Bot(script, match, seat, name, round.mind, forgiving=True).answer():
            await self._send(room, seat, name, submit, round)
            return
        round.is_stuck = True
        if room.play.deadline is None:
            advice = "A bot cannot find an answer, and no clock will end the round. Give the question a bot function."
            raise ScriptError(advice, await script.paused_line())

    async def _send(self, room: RoomState, seat: int, bot: str, action: Action, round: Round) -> None:
        try:
            with suppress(Conflict):
                await self._rooms.send(
                    room.setup.code, SERVER, BotMove(seat=seat, bot=bot, action=action, turn=round.turn)
                )
        except Invalid:
            # Another's move came first. That is a new step, after which the bot tries again.
            round.is_stuck = not action.any_time


def _may_move(room: RoomState, seat: int) -> bool:
    return room.script_status == "running" and room.play.paused_at is None and room.seats[seat].bot is not None


def _may_look(match: Match, seat: int, round: Round) -> bool:
    looks, patience, _ = habit(match)
    return has_offers(match, seat) and round.looks < looks and round.quiet_looks < patience
