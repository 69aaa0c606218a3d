"""One request's work on a trial: playing its moves again, making new ones, and having bots make theirs."""

import time
from collections.abc import Collection
from dataclasses import replace
from random import Random

from app.games.house_game.studio.trying.messages import END_CLOCK, Misfit, Move, Press
from app.games.house_game.studio.trying.opening import name_of
from app.games.house_game.studio.trying.pacing import Pacer
from app.games.house_game.studio.trying.positions import Position
from app.games.house_game.studio.trying.steps import Printer
from app.games.house_game.studio.trying.trial import Trial
from app.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal
from app.scripts.bots import Bot, habit
from app.scripts.errors import ScriptError
from app.scripts.playtest import BOT
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from engines.core.game import Action
from engines.core.view import Viewer

SECONDS = 1.0
"""After this long a request takes no further step, and its page sends another."""
LONGEST_THOUGHT = 20
"""Seconds more, for bots that have made no move yet."""
MOVE_REFUSALS = (Conflict, Forbidden, Invalid, NotFound)
"""These are a move's own fault, and not the server's."""


class OutOfTime(Exception):
    """What has been done so far is kept."""


class Player:
    def __init__(self, trial: Trial, sandbox: Sandbox, pacer: Pacer, owner: Owner) -> None:
        self._trial, self._sandbox, self._pacer, self._owner = trial, sandbox, pacer, owner
        self._deadline = time.monotonic() + SECONDS
        self._has_progressed = False
        self.printer = Printer()
        self.added: list[Move] = []

    @property
    def position(self) -> Position:
        assert self._trial.current is not None
        return self._trial.current

    async def go_to(self, at: int) -> Misfit | None:
        """Plays up to `at` moves, as far as they fit. Raises OutOfTime, or what `Position.first` does."""
        trial = self._trial
        at, nearest = min(at, len(trial.moves)), trial.nearest(at)
        if nearest is None:
            async with self._pacer.turn(self._owner):
                nearest = await Position.first(self._sandbox, self._owner, trial.setup, self.printer)
            self._has_progressed = True
        trial.go_to(nearest.charged_to(self._owner))
        while self.position.number < at and not self.position.fault:
            if self._has_progressed:
                self._check_time()
            move = trial.moves[self.position.number]
            try:
                trial.go_to(await self._after(move))
            except MOVE_REFUSALS as refusal:
                return Misfit(self.position.number + 1, self._why_misfit(move, refusal))
        return None

    def _why_misfit(self, move: Move, refusal: Refusal) -> str:
        whose = "the end of the clock" if move.by is None else f"{name_of(move.by)}\u2019s move"
        turn = move.command.get("turn")
        if not self.position.is_playing or not isinstance(turn, int) or turn == self._turn_number:
            return f"{whose}: {refusal}"
        return f"{whose}: Its round {'is now over by then' if turn < self._turn_number else 'has not opened by then'}."

    async def press(self, press: Press, shown: Viewer | None, bots: Collection[int]) -> Press | None:
        """Returns what to press next, if time ran out. Raises a Refusal, or ScriptError if a bot fails."""
        seats = range(self.position.match.seats)
        bots = [seat for seat in seats if seat in bots]
        held = [seat for seat in seats if seat not in bots]
        turn = self._turn_number
        next_press = Press("start")
        try:
            if press.kind == "command":
                is_talk = press.command.get("do") in ("say", "delete-message")
                await self._make(Move(press.command, shown, time.time() if is_talk else 0))
                if is_talk:
                    return None
            elif press.kind == "end-clock":
                await self._end_clock()
            elif press.kind == "round":
                next_press = press
                await self._finish_turn(seats)
                next_press = Press("start")
            elif press.kind == "match":
                next_press = press
                while self.position.is_playing:
                    await self._finish_turn(seats)
            if press.kind == "bots" or (press.kind == "command" and self._is_at(turn) and self._is_a_wait):
                await self._use_offers(bots, looks=1)
            if held or press.kind == "bots":
                await self._move_bots(bots, held)
        except OutOfTime:
            return next_press
        return None

    async def _move_bots(self, bots: Collection[int], held: Collection[int]) -> None:
        """They play on until the author is needed. In a wait, they leave the author the first chance to move."""
        while bots and self.position.is_playing:
            turn, play = self._turn_number, self.position.room.play
            is_their_wait = self._is_a_wait and not any(seat in held for seat in play.free_to_move)
            if is_their_wait or any(seat in bots for seat in play.awaited):
                await self._use_offers(bots)
                await self._answer(bots, turn)
            if self._is_at(turn) or not held:
                return

    async def _finish_turn(self, seats: Collection[int]) -> None:
        """As in a playtest, bots use their offers and then answer. If that does not end the turn, its clock does."""
        turn = self._turn_number
        await self._use_offers(seats)
        await self._answer(seats, turn)
        if not self._is_at(turn):
            return
        if self.position.match.seconds is None:
            advice = "This wait has no clock, and bots cannot end it. Give it seconds=, or its offers a bot function."
            raise await self._stuck(advice)
        await self._end_clock()

    async def _use_offers(self, seats: Collection[int], looks: int | None = None) -> None:
        if not (self.position.script and self.position.is_playing):
            return
        turn, (most_looks, patience, eagerness) = self._turn_number, habit(self.position.match)
        quiet_looks = 0
        for look in range(looks or most_looks):
            quiet_looks += 1
            for seat in self._mind(f"order {look}").sample(list(seats), len(seats)):
                if not self.position.match.state.furniture.own[seat].offers:
                    continue
                self._check_time()
                async with self._pacer.turn(self._owner):
                    use = await self._bot(seat, f"look {look}").use(eagerness)
                if use:
                    await self._act(seat, use)
                    quiet_looks = 0
                if not self._is_at(turn):
                    return
            if quiet_looks == patience:
                return

    async def _answer(self, seats: Collection[int], turn: int) -> None:
        for seat in seats:
            match = self.position.match
            if not (self._is_at(turn) and seat in match.turn.awaited):
                continue
            self._check_time()
            action: Action | None
            async with self._pacer.turn(self._owner):
                if self.position.script:
                    action = await self._bot(seat, "answer").answer()
                else:
                    action = match.game.bots[BOT](match.view(seat), self._mind(f"seat {seat}"))
            if action is None:
                advice = "Bots cannot find an answer that its check accepts. Give the question a bot function."
                raise await self._stuck(advice)
            await self._act(seat, action)

    def _bot(self, seat: int, purpose: str) -> Bot:
        assert self.position.script is not None
        script = replace(self.position.script, on_print=self.printer.hear)
        return Bot(script, self.position.match, seat, BOT, self._mind(f"seat {seat}/{purpose}"), forgiving=False)

    def _mind(self, purpose: str) -> Random:
        """With the same luck and the same moves so far, a bot does the same."""
        return Random(f"{self._trial.setup.seed}/step {self.position.number}/{purpose}")

    async def _stuck(self, advice: str) -> ScriptError:
        assert self.position.script is not None
        async with self._pacer.turn(self._owner):
            return ScriptError(advice, await self.position.script.paused_line())

    async def _act(self, seat: int, action: Action) -> None:
        await self._make(Move({"do": "move", "turn": self._turn_number, "action": action.as_json()}, seat))

    async def _end_clock(self) -> None:
        await self._make(Move({"do": END_CLOCK, "turn": self._turn_number}))

    async def _make(self, move: Move) -> None:
        self._trial.add(await self._after(move))
        self.added.append(self._trial.moves[-1])

    async def _after(self, move: Move) -> Position:
        async with self._pacer.turn(self._owner):
            position = await self.position.after(move, self.printer)
        self._has_progressed = True
        return position

    @property
    def _turn_number(self) -> int:
        return self.position.match.turn.number

    @property
    def _is_a_wait(self) -> bool:
        return self.position.is_playing and not self.position.match.turn.awaited

    def _is_at(self, turn: int) -> bool:
        return self.position.is_playing and self._turn_number == turn

    def _check_time(self) -> None:
        """Every request takes a step, however busy the server. But bots that only ever pass are stopped in the end."""
        late = time.monotonic() - self._deadline
        if late > 0 and self._has_progressed:
            raise OutOfTime
        if late > LONGEST_THOUGHT:
            raise Conflict("The bots are taking too long to think. End the clock, or make their functions quicker.")
