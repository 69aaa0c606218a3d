"""The option that each seat picks for itself in the lobby, such as a fighter."""

from collections.abc import Sequence
from typing import Any

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from engines.core.view import as_json


class Pick(Command, verb="pick"):
    """Picks one of the game's ready-made values by its `choice` of key, or a `value` of one's own.

    The host picks for seats that no person has.
    """

    seat: int
    choice: str | None = None
    value: dict[str, Any] | None = None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room, person = ask.room, ask.guest()
        if person != (ask.seat(self.seat).person or room.host):
            raise Forbidden("That is for whoever has the seat to pick.")
        ask.during("lobby")
        choices = room.game.seat_choices()
        if self.value is not None and not room.setup.own_picks:
            raise Forbidden("The host has not allowed picks of your own.")
        if self.value is None and self.choice not in choices:
            raise Invalid("There is no such choice.")
        picks = _picks(room)
        picks[self.seat] = as_json(choices[self.choice]) if self.value is None and self.choice else self.value
        return _configured(room, picks)


class AllowOwnPicks(Command, verb="allow-own-picks"):
    """Turning it off puts any seat with a pick of its own back to the default."""

    allowed: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        room, picks = ask.room, _picks(ask.room)
        if room.setup.own_picks == self.allowed:
            return []
        if not self.allowed:
            ready_made = [as_json(choice) for choice in room.game.seat_choices().values()]
            defaults = as_json(room.game.read_options({}, len(room.seats)))[room.game.seat_option]
            picks = [pick if pick in ready_made else default for pick, default in zip(picks, defaults, strict=True)]
        return [events.OwnPicksAllowed(self.allowed), *_configured(room, picks)]


def bringing_pick(room: RoomState, person: str, seat: int) -> list[RoomEvent]:
    """Gives `seat` the pick that `person` has in another, or had when they stood up."""
    if room.game.seat_option is None:
        return []
    picks, current = _picks(room), room.seat_of(person)
    pick = room.setup.left_picks.get(person) if current is None else picks[current]
    ready_made = [as_json(choice) for choice in room.game.seat_choices().values()]
    if pick is None or (current is None and pick not in ready_made and not room.setup.own_picks):
        return []
    # The seat that they come from gets this one's in exchange.
    for other in range(len(picks)):
        if picks[other] == pick and (other == current or not room.seats[other].filled):
            picks[other] = picks[seat]
    picks[seat] = pick
    return _configured(room, picks)


def _picks(room: RoomState) -> list[Any]:
    if room.game.seat_option is None:
        raise Conflict(f"There is nothing to pick in {room.game.title}.")
    return list(as_json(room.setup.options)[room.game.seat_option])


def _configured(room: RoomState, picks: list[Any]) -> list[RoomEvent]:
    options = room.game.read_options(as_json(room.setup.options) | {room.game.seat_option: picks}, len(room.seats))
    return [] if options == room.setup.options else [events.Configured(len(room.seats), as_json(options))]
