"""Moves. People, bots and the clock all take this path."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.schedule import When, Zone, read_deadline
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import digest
from engines.core.chance import Drawn, SeededChance
from engines.core.dealing import read_dealer_action
from engines.core.errors import IllegalActionError
from engines.core.game import Action, DealtGame
from engines.core.match import Act, DealerAct, Entry, Match, Timeout


class Move(Command, verb="move"):
    typed: ClassVar[bool] = True
    action: dict[str, Any]
    turn: int | None = None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if _deals(ask):
            return DealerMoves(actions=[self.action], turn=self.turn, typed=self.typed).decide(ask)
        return [_played(ask, ask.own_seat(), ask.live_match(), self._read(ask.room), self.turn)]

    def fingerprint(self, state: RoomState) -> str:
        try:
            return move_fingerprint(self._read(state).as_json())
        except IllegalActionError:
            return move_fingerprint(self.action)

    def advances(self, ask: Ask) -> bool:
        seat = ask.room.seat_of(ask.sender.person)
        if seat is None:
            return DealerMoves(actions=[self.action], typed=self.typed).advances(ask)
        action = self._read(ask.room)
        if action.is_move:
            # A script replies to each, and its record has a limit of its own. At a desk they are charged for.
            return ask.room.script_status == "running"
        return not ((action.any_time or action.revisable) and ask.live_match().is_secret(Act(seat, action)))

    def shows_presence(self, ask: Ask) -> bool:
        seat = ask.room.seat_of(ask.sender.person)
        return seat is not None and not ask.live_match().is_secret(Act(seat, self._read(ask.room)))

    def _read(self, room: RoomState) -> Action:
        action: Action = room.game.read_action(self.action, typed=self.typed)
        return action


class DealerMoves(Command, verb="dealer-moves"):
    """Several of a dealer's actions, such as a column of awards. All are made, or none."""

    actions: list[dict[str, Any]] = Field(min_length=1, max_length=100)
    turn: int | None = None
    closes_at: When = None
    """The deadline of the turn that they open."""
    zone: Zone = None
    typed: SkipJsonSchema[bool] = True

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if not _deals(ask):
            raise Forbidden("Only the dealer can do that.")
        match = before = ask.live_match()
        logged: list[RoomEvent] = []
        has_failed = ask.room.script_status == "failed"
        for action in self._read(ask):
            if action.is_servers:
                raise Invalid("Only the server makes that move, for a script.")
            if not action.any_time:
                _check_turn(ask, before, before.turn.number if self.turn is None else self.turn)
            if not (action.any_time or has_failed):
                _check_is_not_paused(ask)
            chance = SeededChance(ask.room.play.seed, match.draws)
            match = match.after(DealerAct(action), chance)
            logged.append(events.DealerPlayed(action.as_json(), tuple(chance.drawn)))
        if has_failed and not (match.script and match.script.status == "failed"):
            # By these moves the dealer carries on by hand.
            logged.insert(0, events.Resumed())
        return logged if self.closes_at is None else [*logged, self._deadline(ask, match, self.closes_at)]

    def advances(self, ask: Ask) -> bool:
        return not any(action.any_time for action in self._read(ask))

    def shows_presence(self, ask: Ask) -> bool:
        return not any(action.secret for action in self._read(ask))

    def _deadline(self, ask: Ask, match: Match, typed: str) -> RoomEvent:
        if match.turn.number == ask.live_match().turn.number:
            raise Invalid("closes_at: these actions open no round. Use schedule-deadline for one that is open.")
        at = read_deadline(ask, match, typed, self.zone)
        return events.DeadlineScheduled(ask.guest(), at, ask.reading_at(at))

    def _read(self, ask: Ask) -> list[Action]:
        return [read_dealer_action(ask.room.game, action, typed=self.typed) for action in self.actions]


class FormMove(Move, verb="form-move"):
    """A move filled in on a form, whose numbers come as text."""

    typed: ClassVar[bool] = False


class BotMove(Command):
    seat: int
    bot: str
    action: Action
    turn: int

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if ask.room.seats[self.seat].bot != self.bot:
            raise Conflict("The bot no longer has that seat.")
        return [_played(ask, self.seat, ask.live_match(), self.action, self.turn)]


class Coach(Command, verb="coach"):
    """Shows best play, or stops showing it."""

    on: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.own_seat()
        ask.during("playing")
        if not (ask.room.game.is_solved and ask.room.is_practice):
            raise Conflict("The coach is only for practice against a bot.")
        return [] if ask.room.setup.coached == self.on else [events.Coached(self.on)]


class TimeOut(Command):
    """Ends the turn if its time is up. A move that was stored first has already changed the deadline."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        due = ask.room.play.due
        if due is None or ask.now < due:
            return []
        return [events.TimedOut(_chance_of(ask, ask.live_match(), Timeout()), forced=ask.room.play.will_be_forced)]


class BotsGiveUp(Command):
    """Ends a turn that has no clock, and waits only for bots that can find no answer."""

    turn: int

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room, match = ask.room, ask.room.play.match
        if match is None or match.turn.number != self.turn or room.play.deadline is not None:
            return []
        if not (room.play.awaited and all(room.seats[seat].bot for seat in room.play.awaited)):
            return []
        return [events.TimedOut(_chance_of(ask, match, Timeout()))]


def move_fingerprint(action: dict[str, Any]) -> str:
    """It leaves out the turn, so that a program may read the table again before it repeats a move."""
    return digest("move", action)


def _deals(ask: Ask) -> bool:
    return ask.room.hosting.may_deal(ask.guest()) and isinstance(ask.room.game, DealtGame)


def _played(ask: Ask, seat: int, match: Match, action: Action, turn: int | None) -> events.Played:
    if not action.any_time:
        _check_turn(ask, match, turn)
    if action.is_move or not action.any_time:
        _check_is_not_paused(ask)
    meant = match.game.as_meant(match.state, seat, action)
    return events.Played(seat, meant.as_json(), _chance_of(ask, match, Act(seat, meant)))


def _check_turn(ask: Ask, match: Match, turn: int | None) -> None:
    now = match.turn.number
    if turn is None:
        raise Invalid("turn: this is missing.")
    if turn > now:
        raise Conflict(f"That move is for a turn that has not come: this is turn {now}.")
    if turn < now:
        raise Conflict("That move was for a turn that is over, so it did not count. The log shows what did.")


def _check_is_not_paused(ask: Ask) -> None:
    if ask.room.play.paused_at is not None:
        raise Conflict("The match is paused.")


def _chance_of(ask: Ask, match: Match, entry: Entry) -> tuple[Drawn, ...]:
    """Tries `entry` against the rules. The draws depend only on the seed, so a failed write never re-rolls."""
    chance = SeededChance(ask.room.play.seed, match.draws)
    match.after(entry, chance)
    return tuple(chance.drawn)
