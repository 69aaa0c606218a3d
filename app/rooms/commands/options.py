"""The host's choice of a room's options."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from app.refusals import Conflict, Forbidden
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from engines.core.text import counted, listed
from engines.core.view import as_json


class Configure(Command, verb="configure"):
    """Changes the seat count, and the options that are given, as a form spells them."""

    seats: int | None = None
    options: dict[str, Any] = Field(default_factory=dict)

    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        ask.during("lobby")
        room, game = ask.room, ask.room.game
        seats = len(room.seats) if self.seats is None else self.seats
        raw = as_json(room.setup.options) | self.options
        if seats != len(room.seats):
            raw = {key: value for key, value in raw.items() if key not in game.defaults_for(len(room.seats))}
        options = game.read_options(raw, seats, typed=False)
        if seats < (filled := sum(seat.filled for seat in room.seats)):
            raise Conflict(f"{counted(filled, 'seat')} are taken. Remove someone first.")
        fixed = room.setup.booking.fixed_options if room.setup.booking else ()
        if room.setup.booking and (
            seats != len(room.seats) or any(getattr(options, key) != getattr(room.setup.options, key) for key in fixed)
        ):
            raise Forbidden(f"The season sets the {listed(['seats', *fixed])} of this match.")
        unchanged = (seats, options) == (len(room.seats), room.setup.options)
        return [] if unchanged else [events.Configured(seats, as_json(options))]
