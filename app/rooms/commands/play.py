"""Moves. People, bots and the clock all take this path."""

from collections.abc import Sequence
from typing import Any, ClassVar

from app.refusals import Conflict, Invalid
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from app.rooms.state import RoomState
from app.runtime.commands import digest
from engines.core.chance import Drawn, SeededChance
from engines.core.game import Action
from engines.core.match import Act, Entry, Timeout


class Move(Command, verb="move"):
    typed: ClassVar[bool] = True
    action: dict[str, Any]
    turn: int | None = None

    def decide(self, ask: Ask) -> Sequence[Event]:
        seat = ask.own_seat()
        ask.live_match()
        return [_played(ask, seat, self._read(ask.room), self.turn)]

    def fingerprint(self, state: RoomState) -> str:
        return move_fingerprint(self._read(state).as_json())

    def advances(self, room: RoomState) -> bool:
        action = self._read(room)
        return not (action.any_time and action.secret)

    def shows_presence(self, room: RoomState) -> bool:
        return not self._read(room).secret

    def _read(self, room: RoomState) -> Action:
        action: Action = room.game.read_action(self.action, typed=self.typed)
        return action


class FormMove(Move, verb="form-move"):
    """A move filled in on a form, whose numbers come as text."""

    typed: ClassVar[bool] = False


class BotMove(Command):
    seat: int
    bot: str
    action: Action
    turn: int

    def decide(self, ask: Ask) -> Sequence[Event]:
        if ask.room.seats[self.seat].bot != self.bot:
            raise Conflict("The bot no longer has that seat.")
        return [_played(ask, self.seat, self.action, self.turn)]


class Coach(Command, verb="coach"):
    """Shows best play, or stops showing it."""

    on: bool

    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.own_seat()
        ask.during("playing")
        if not (ask.room.game.is_solved and ask.room.is_practice):
            raise Conflict("The coach is only for practice against a bot.")
        return [] if ask.room.setup.coached == self.on else [events.Coached(self.on)]


class TimeOut(Command):
    """Ends the turn if its time is up. A move that was stored first has already changed the deadline."""

    def decide(self, ask: Ask) -> Sequence[Event]:
        due = ask.room.play.due
        if due is None or ask.now < due:
            return []
        return [events.TimedOut(_chance_of(ask, Timeout()), forced=ask.room.play.will_be_forced)]


def move_fingerprint(action: dict[str, Any]) -> str:
    """It leaves out the turn, so that a program may read the table again before it repeats a move."""
    return digest("move", action)


def _played(ask: Ask, seat: int, action: Action, turn: int | None) -> events.Played:
    match = ask.live_match()
    if not action.any_time:
        if turn is None:
            raise Invalid("turn: this is missing.")
        if turn > match.turn.number:
            raise Conflict(f"That move is for a turn that has not come: this is turn {match.turn.number}.")
        if turn < match.turn.number:
            raise Conflict("That move was for a turn that is over, so it did not count. The log shows what did.")
        if ask.room.play.paused_at is not None:
            raise Conflict("The match is paused.")
    return events.Played(seat, action.as_json(), _chance_of(ask, Act(seat, action)))


def _chance_of(ask: Ask, entry: Entry) -> tuple[Drawn, ...]:
    """Tries `entry` against the rules. The draws depend only on the seed, so a failed write never re-rolls."""
    match = ask.live_match()
    chance = SeededChance(ask.room.play.seed, match.draws)
    match.after(entry, chance)
    return tuple(chance.drawn)
