"""A scripted match with no room around it, for playtests and for tests."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Self

from app.scripts import record_size
from app.scripts.bots import Bot, habit
from app.scripts.errors import OverLimit, ScriptError
from app.scripts.running import RunningScript
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import new_match
from engines.core.chance import SeededChance, commitment
from engines.core.match import Act, DealerAct, Entry, Match, Timeout
from engines.core.record import Record, Step


class ScriptedMatch:
    """Each method raises ScriptError if the script fails, and leaves the match as it was before that entry."""

    def __init__(self, script: RunningScript, match: Match, seed: str) -> None:
        self.script, self.match, self.seed = script, match, seed
        self.steps: list[Step] = []
        self._record_size = 0
        self.on_entry: Callable[[Match, Entry, Match], None] | None = None
        """Hears each entry, between the match before and after it. A seat's comes before the script has seen it."""
        self.misses = 0.0
        """The chance that a bot gives no answer to a round, as a person who has dozed off would."""
        self._eagerness: float | None = None
        """In place of the bots' usual chance of using an offer while a question is open."""
        self.most_turns: int | None = None
        """`play_round` fails once the match has had more."""

    @classmethod
    async def start(
        cls, sandbox: Sandbox, options: Mapping[str, Any], seats: int, seed: str, owner: Owner | None = None
    ) -> Self:
        """`options` has the script, and what `starting.options_with_script` adds. Raises OptionsError."""
        started = cls.unstarted(sandbox, options, seats, seed, owner or Owner())
        await started.begin()
        return started

    @classmethod
    def unstarted(cls, sandbox: Sandbox, options: Mapping[str, Any], seats: int, seed: str, owner: Owner) -> Self:
        match = new_match(options, seats, seed)
        return cls(RunningScript(sandbox, owner, match.state.script.source), match, seed)

    async def begin(self) -> None:
        """Takes the script's first step."""
        await self._follow(None, self.match)

    async def act(self, seat: int, raw: object) -> None:
        """Makes a seat's action, as the API takes it. Raises IllegalActionError."""
        game = self.match.game
        await self.enter(Act(seat, game.as_meant(self.match.state, seat, game.read_action(raw))))

    async def enter(self, entry: Entry, is_checked: bool = False) -> None:
        await self._follow(entry, self.match.after(entry, SeededChance(self.seed, self.match.draws)), is_checked)

    async def play_out(self, bots: Sequence[str]) -> None:
        """Has these bots, by seat, play it to its end. The same seed gives the same play."""
        minds = self._new_minds()
        while self.match.outcome is None:
            await self.play_round(bots, minds)

    async def play_to_last_turn(self, bots: Sequence[str], most_turns: int) -> None:
        """Plays to the end with the offers saved up, and goes back to the start of the last turn.

        It stops after `most_turns`, since a game may need an offer to end it.
        """
        minds, self._eagerness = self._new_minds(), 0
        while self.match.outcome is None and self.match.state.rounds_opened < most_turns:
            script, match, steps, size = self.script, self.match, len(self.steps), self._record_size
            await self.play_round(bots, minds)
            if self.match.outcome is not None:
                self.script, self.match, self.steps, self._record_size = script, match, self.steps[:steps], size
                break
        self._eagerness = None

    async def use_saved_offers(self, bots: Sequence[str]) -> None:
        """Plays one turn, in which every bot uses the offers that it has."""
        if self.match.outcome is None:
            self._eagerness = 1
            await self.play_round(bots, self._new_minds())
            self._eagerness = None

    async def play_round(self, bots: Sequence[str], minds: Sequence[Random]) -> None:
        """The bots use their offers, and then answer. If that does not end the round, its clock does."""
        if self.most_turns and self.match.state.rounds_opened > self.most_turns:
            advice = f"The match had not ended after {self.most_turns:,} turns. Make sure that it reaches finish."
            raise OverLimit(advice, await self.script.paused_line())
        turn = self.match.turn.number
        await self._use_offers(bots, minds)
        for seat in self.match.turn.awaited if self._is_at(turn) else ():
            if self.misses and minds[seat].random() < self.misses:
                continue
            submit = await Bot(self.script, self.match, seat, bots[seat], minds[seat], forgiving=False).answer()
            if submit is None:
                advice = "Bots cannot find an answer that its check accepts. Give the question a bot function."
                raise ScriptError(advice, await self.script.paused_line())
            # The bot has put its answer to the script's check already.
            await self.enter(Act(seat, submit), is_checked=True)
        if not self._is_at(turn):
            return
        if self.match.state.open_round.seconds is None and not self.match.turn.awaited:
            advice = "This wait has no clock, and bots cannot end it. Give it seconds=, or its offers a bot function."
            raise ScriptError(advice, await self.script.paused_line())
        await self.enter(Timeout())

    def record(self, names: Sequence[str] | None = None) -> Record:
        match, chance = self.match, SeededChance(self.seed)
        Match.start(match.game, match.options, match.seats, chance)
        names = names or [f"Seat {seat + 1}" for seat in range(match.seats)]
        steps = tuple(self.steps)
        return Record(
            match.game, match.options, tuple(names), tuple(chance.drawn), steps, self.seed, commitment(self.seed)
        )

    def _new_minds(self) -> list[Random]:
        return [Random(f"{self.seed}/seat {seat}") for seat in range(self.match.seats)]

    async def _use_offers(self, bots: Sequence[str], minds: Sequence[Random]) -> None:
        turn, (looks, patience, eagerness) = self.match.turn.number, habit(self.match)
        if self._eagerness is not None and self.match.state.in_round:
            eagerness = self._eagerness
        # No seat is always the first to a buzzer.
        order, quiet_looks = Random(f"{self.seed}/turn {turn}"), 0
        for _ in range(looks):
            quiet_looks += 1
            for seat in order.sample(range(self.match.seats), self.match.seats):
                bot = Bot(self.script, self.match, seat, bots[seat], minds[seat], forgiving=False)
                if use := await bot.use(eagerness):
                    await self.enter(Act(seat, use))
                    quiet_looks = 0
                if not self._is_at(turn):
                    return
            if quiet_looks == patience:
                return

    def _is_at(self, turn: int) -> bool:
        return self.match.outcome is None and self.match.turn.number == turn

    async def _follow(self, entry: Entry | None, match: Match, is_checked: bool = False) -> None:
        if entry and self.on_entry:
            self.on_entry(self.match, entry, match)
        reply = await self.script.follow(None if is_checked else self.match, entry, match, self.seed)
        steps = [Step(entry)] if entry else []
        if reply:
            steps.append(reply.step)
        size = self._record_size + sum(map(_size_in_record, steps))
        if size > record_size.SCRIPTED_RECORD_BYTES:
            raise ScriptError(record_size.TOO_LONG, await self.script.paused_line())
        self.match, self._record_size = match, size
        self.steps.extend(steps)
        if reply:
            if self.on_entry:
                assert isinstance(reply.step.entry, DealerAct)
                self.on_entry(match, reply.step.entry, reply.match)
            self.script, self.match = reply.script, reply.match


def _size_in_record(step: Step) -> int:
    action = step.entry.action.as_json() if isinstance(step.entry, Act | DealerAct) else None
    return record_size.size_of_entry(action, step.chance)
