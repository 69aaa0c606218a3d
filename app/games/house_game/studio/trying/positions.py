"""A trial after some of its steps. A room's own commands decide each move, and its own fold makes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from app.chat.messages import Change
from app.games.house_game.studio.trying import opening
from app.games.house_game.studio.trying.messages import END_CLOCK, MOST_STEPS, MOVES_BYTES, TOO_LONG, Fault, Move, Setup
from app.games.house_game.studio.trying.steps import Printer, Step, step_of
from app.refusals import Conflict, Invalid
from app.rooms import events, fold
from app.rooms.commands import COMMANDS
from app.rooms.commands.base import Ask
from app.rooms.presence import Presence
from app.rooms.scripts import after_all, failing
from app.rooms.state import RoomState
from app.runtime.commands import Sender
from app.scripts import record_size
from app.scripts.errors import ScriptError
from app.scripts.playtest import with_seat_names
from app.scripts.running import RunningScript
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.storage.clock import Clock, ShardClock
from app.web.forms import nested, validated, validated_form
from engines.core.chance import SeededChance
from engines.core.errors import RulesError
from engines.core.match import DealerAct, Entry, Match, Timeout
from engines.core.series import Series
from engines.core.view import Viewer

STOPPED_CLOCK = ShardClock(Clock())
"""It always reads 0, so every turn has all of its time left."""
_VERBS = ("move", "form-move", "say", "delete-message")


def fault_of(error: ScriptError) -> Fault:
    return Fault(with_seat_names(error.message), error.line)


@dataclass(frozen=True)
class Position:
    """It never changes, so a trial can go on from any that it has had."""

    room: RoomState
    script: RunningScript | None
    steps: Series[Step]
    """The start, and then one for each move."""
    fault: Fault | None = None
    """How the script failed at the last step."""
    moves_size: int = 0
    steps_size: int = 0

    @classmethod
    async def first(cls, sandbox: Sandbox, owner: Owner, setup: Setup, printer: Printer) -> "Position":
        """Raises ScriptError if a script fails before its `game(...)`, and Invalid if the file is at fault."""
        room = await opening.started_room(sandbox, owner, setup)
        assert room.play.match is not None
        state = room.play.match.script
        unstarted = cls(room, RunningScript(sandbox, owner, state.source) if state else None, Series())
        return await unstarted._with_reply(room, None, [], Step(None, "The start"), printer)

    @property
    def match(self) -> Match:
        assert self.room.play.match is not None
        return self.room.play.match

    @property
    def number(self) -> int:
        """How many moves have been made."""
        return len(self.steps) - 1

    @property
    def is_playing(self) -> bool:
        return self.fault is None and self.match.outcome is None

    def has_viewer(self, viewer: Viewer | None) -> bool:
        return viewer in range(self.match.seats) if isinstance(viewer, int) else viewer is not None

    def charged_to(self, owner: Owner) -> "Position":
        return replace(self, script=replace(self.script, owner=owner)) if self.script else self

    async def after(self, move: Move, printer: Printer) -> "Position":
        """Raises a Refusal if the move cannot be made. A script that fails at it gives a position with a `fault`."""
        if self.fault:
            raise Conflict("The script has failed. Mend it, or step back.")
        try:
            decided = self._end_of_clock(move) if move.command.get("do") == END_CLOCK else self._decide(move)
            logged = [each for each in decided if isinstance(each, events.RoomEvent)]
            room = after_all(self.room, logged, 0, 0)
            if not logged:
                changes = [each for each in decided if not isinstance(each, events.RoomEvent)]
                return self._with_talk(move, changes)
            move = self._as_kept(move, logged[0])
            found = fold.entry_of(room, logged[0])
            assert found is not None
            assert room.play.match is not None
            step = step_of(move, self.match, found[0], room.play.match)
            return await self._with_reply(room, found[0], logged, step, printer)
        except RulesError as error:
            raise Invalid(with_seat_names(str(error))) from None

    def _decide(self, move: Move) -> Sequence[events.RoomEvent | Change]:
        verb = move.command.get("do")
        if verb not in _VERBS:
            raise Invalid("That cannot be done in a trial.")
        if move.by is None or not self.has_viewer(move.by):
            raise Invalid("There is no such seat.")
        if verb == "move":
            command = validated(COMMANDS[verb], move.command, "That cannot be done: ")
        else:
            command = validated_form(COMMANDS[verb], nested(move.command), "That cannot be done: ")
        sender = Sender(opening.person_of(move.by), opening.name_of(move.by))
        return command.decide(Ask(self.room, sender, 0, Presence(STOPPED_CLOCK), STOPPED_CLOCK))

    def _end_of_clock(self, move: Move) -> list[events.RoomEvent]:
        match = self.match
        chance = SeededChance(self.room.play.seed, match.draws)
        match.after(Timeout(), chance)
        if move.command.get("turn") != match.turn.number:
            raise Conflict("That was the clock of another turn.")
        return [events.TimedOut(tuple(chance.drawn), forced=match.seconds is None)]

    def _as_kept(self, move: Move, event: events.RoomEvent) -> Move:
        """Returns the move without whatever else its page sent."""
        turn = self.match.turn.number
        if isinstance(event, events.Played):
            return Move({"do": "move", "turn": turn, "action": event.action}, event.seat)
        return Move({"do": END_CLOCK, "turn": turn})

    def _with_talk(self, move: Move, changes: Sequence[Change]) -> "Position":
        assert move.by is not None
        chat, _ = self.room.talk.chat.after(opening.CODE, changes, move.time)
        room = structs.replace(self.room, talk=structs.replace(self.room.talk, chat=chat))
        deed = "writes" if move.command["do"] == "say" else "deletes"
        return replace(self, room=room)._with_step(Step(move, f"{opening.name_of(move.by)} {deed} a message."))

    async def _with_reply(
        self, room: RoomState, entry: Entry | None, logged: list[events.RoomEvent], step: Step, printer: Printer
    ) -> "Position":
        """Returns the position once the script has replied to the `entry` that led to `room`."""
        match, script, fault = room.play.match, self.script, None
        assert match is not None
        try:
            if script:
                hearing = replace(script, on_print=printer.hear)
                reply = await hearing.follow(self.match if entry else None, entry, match, room.play.seed)
                if reply:
                    dealt = reply.step.entry
                    assert isinstance(dealt, DealerAct)
                    event = events.DealerPlayed(dealt.action.as_json(), reply.step.chance)
                    replied = fold.entered(room, event, dealt, reply.match, 0, 0)
                    if replied.play.record_size > record_size.SCRIPTED_RECORD_BYTES:
                        raise ScriptError(record_size.TOO_LONG, await script.paused_line())
                    room, script = replied, reply.script
                    step = step.with_reply(match, dealt, reply.match)
        except ScriptError as error:
            room, fault = after_all(room, failing(error, logged), 0, 0), fault_of(error)
        return replace(self, room=room, script=script, fault=fault)._with_step(step._replace(printed=printer.take()))

    def _with_step(self, step: Step) -> "Position":
        moves_size = self.moves_size + (step.move.size if step.move else 0)
        if self.number >= MOST_STEPS or moves_size > MOVES_BYTES:
            raise Conflict(f"{TOO_LONG} Step back, or restart.")
        steps_size = self.steps_size + step.size
        return replace(self, steps=self.steps.plus(step), moves_size=moves_size, steps_size=steps_size)
