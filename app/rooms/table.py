"""A room as one audience may know it. Pages, sockets and the API are built from this and the game's view."""

from typing import Any, Literal, NamedTuple

from app.rooms.audience import Audience, may_read, viewer_of, writable_channels
from app.rooms.commands.hosting import WARNING_SECONDS
from app.rooms.commands.lobby import why_not_start
from app.rooms.commands.substitutes import is_vacated
from app.rooms.events import Booking, Channel
from app.rooms.presence import Presence
from app.rooms.state import RoomState, Status, StoryLine
from app.storage.clock import Clock
from engines.core.chance import commitment
from engines.core.game import AnyGame, Options
from engines.core.text import isolated
from engines.core.view import View


class Place(NamedTuple):
    """A seat as everyone sees it."""

    number: int
    name: str
    bot: str | None
    ready: bool
    is_host: bool
    whereabouts: Literal["here", "away", "left"]


class Countdown(NamedTuple):
    """`ends_at` is in seconds since the epoch while the clock runs; `frozen_at` is the time left while it does not."""

    ends_at: float | None
    frozen_at: float | None
    length: int


class ChatLine(NamedTuple):
    author: str
    seat: int | None
    channel: Channel
    where: str
    text: str


class SideRoom(NamedTuple):
    name: str
    seats: tuple[int, ...]


class Voice(NamedTuple):
    """Someone whom the host could mute."""

    person: str
    name: str
    muted: bool


MOVING = frozenset(
    {"view", "turn", "awaited", "my_turn", "deadline", "countdown", "warning", "forcible_turn", "advice", "story"}
)
"""The attributes of a table that a move can change without changing its `scenery`."""


class Table:
    """Each public attribute is something that a template's part may name as a parameter."""

    __slots__ = ("_audience", "_clock", "_presence", "_room", "scenery", "seat", "view", "viewer")
    live = True

    def __init__(
        self, room: RoomState, audience: Audience, presence: Presence, clock: Clock, scenery: int | None = None
    ) -> None:
        """Two tables of one room and audience with the same `scenery` differ only in what is `MOVING`."""
        self._room = room
        self._audience = audience
        self._presence = presence
        self._clock = clock
        self.scenery = scenery
        self.viewer = viewer_of(room, audience)
        self.seat = self.viewer if isinstance(self.viewer, int) else None
        self.view: View | None = room.match.view(self.viewer) if room.match else None

    @property
    def game(self) -> AnyGame:
        return self._room.game

    @property
    def options(self) -> Options:
        return self._room.options

    @property
    def status(self) -> Status:
        return self._room.status

    @property
    def paused(self) -> bool:
        return self._room.paused_at is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        return self._room.awaited

    @property
    def public(self) -> bool:
        return self._room.public

    @property
    def locked(self) -> bool:
        return self._room.locked

    @property
    def booking(self) -> Booking | None:
        return self._room.booking

    @property
    def called_off(self) -> bool:
        return self._room.called_off

    @property
    def reserved(self) -> int:
        return self._room.reserved

    @property
    def has_webhook(self) -> bool:
        return self._room.webhook is not None

    @property
    def own_picks(self) -> bool:
        return self._room.own_picks

    @property
    def starts_itself(self) -> bool:
        return self._room.starts_itself

    @property
    def watch_code(self) -> str:
        return self._room.watch_code

    @property
    def story(self) -> tuple[StoryLine, ...]:
        return self._room.story

    @property
    def turn(self) -> int | None:
        return self._room.match.turn.number if self._room.match else None

    @property
    def is_host(self) -> bool:
        return self._audience.person == self._room.host

    @property
    def invited(self) -> bool:
        return self._audience.invited

    @property
    def named(self) -> bool:
        return self._audience.named

    @property
    def code(self) -> str | None:
        """The room's own code, which a watch link must not give away."""
        return self._room.code if self.invited or self.public else None

    @property
    def path(self) -> str:
        return f"/r/{self._room.code}" if self.invited else f"/w/{self.watch_code}"

    @property
    def my_turn(self) -> bool:
        return self.seat in self._room.awaited

    @property
    def host_name(self) -> str:
        return self._room.spoken(self._room.host)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(isolated(self._room.name_at(number)) for number in range(len(self._room.seats)))

    @property
    def bots(self) -> tuple[str | None, ...]:
        return tuple(seat.bot for seat in self._room.seats)

    @property
    def places(self) -> tuple[Place, ...]:
        room = self._room
        return tuple(
            Place(
                number,
                room.name_at(number),
                seat.bot,
                seat.ready,
                seat.person == room.host,
                "left" if seat.left else "here" if seat.bot or self._presence.is_here(seat.person) else "away",
            )
            for number, seat in enumerate(room.seats)
        )

    @property
    def spectators(self) -> int:
        return self._presence.spectators

    @property
    def obstacle(self) -> str | None:
        """What the start is waiting for."""
        return why_not_start(self._room)

    @property
    def outage(self) -> bool:
        """The database is down: clocks stand still, and no move can be saved."""
        return not self._clock.running

    @property
    def deadline(self) -> float | None:
        due = self._room.due
        return None if due is None or self.outage else self._clock.wall(due)

    @property
    def countdown(self) -> Countdown | None:
        return self._countdown(self._room.deadline, self.options.turn_seconds)

    @property
    def warning(self) -> Countdown | None:
        """The time until the host forces this turn's move."""
        return self._countdown(self._room.force_at, WARNING_SECONDS)

    @property
    def forcible_turn(self) -> int | None:
        """For the host: this turn, if its move could be forced."""
        slow = self.game.has_forced_moves and self.is_host and any(self._room.seats[n].person for n in self.awaited)
        return self.turn if slow and not self.my_turn and self._room.force_at is None else None

    @property
    def dealers(self) -> tuple[str, ...]:
        """The names of all who have the dealer's view."""
        return tuple(map(self._room.spoken, self._room.dealers))

    @property
    def is_dealer(self) -> bool:
        return self._audience.person is not None and self._audience.person == self._room.dealer

    @property
    def commitment(self) -> str | None:
        return commitment(self._room.seed) if self._room.seed else None

    @property
    def vacated(self) -> tuple[int, ...]:
        """For the host: the seats that may be given away."""
        if not self.is_host or self.status != "playing":
            return ()
        return tuple(
            n
            for n in range(len(self._room.seats))
            if is_vacated(self._room.seats[n], self._presence.noticed_gone.__contains__)
        )

    @property
    def can_reclaim(self) -> bool:
        person = self._audience.person
        if person is None or person not in self._room.players or self.status != "playing":
            return False
        seat = self._room.seats[self._room.players[person]]
        if seat.person == person:
            return seat.left or seat.link_hash is not None
        return person in (seat.owner, seat.lent_by)

    @property
    def can_rematch(self) -> bool:
        holds_seat = any(seat.holder and seat.holder == self._audience.person for seat in self._room.seats)
        return self.status == "finished" and not self.booking and (holds_seat or self.is_host)

    @property
    def rematch(self) -> dict[str, Any] | None:
        """Who asked for a rematch, and where to watch it."""
        rematch = self._room.rematch
        return {"by": self._room.spoken(rematch.person), "path": f"/w/{rematch.watch_code}"} if rematch else None

    @property
    def coached(self) -> bool | None:
        """Whether the coach is on, or None where there can be no coach."""
        possible = self.game.is_solved and self.seat is not None and self._room.is_practice
        return self._room.coached if possible and self.status == "playing" else None

    @property
    def advice(self) -> object:
        return self.game.coach(self.view) if self._room.coached and self.coached else None

    @property
    def channels(self) -> tuple[Channel, ...]:
        return writable_channels(self._room, self._audience)

    @property
    def side_rooms(self) -> tuple[SideRoom, ...]:
        inside = self._room.side_rooms
        return tuple(
            SideRoom(name, tuple(sorted(seat for seat, where in inside.items() if where == number)))
            for number, name in enumerate(self.game.side_rooms(self.options) if self.view else ())
        )

    @property
    def voices(self) -> tuple[Voice, ...]:
        """For the host: everyone else who has spoken or sat here."""
        room = self._room
        people = room.names.items() if self.is_host else ()
        return tuple(Voice(id, name, id in room.muted) for id, name in people if id != room.host or id in room.muted)

    def chat(self, skip: int = 0) -> tuple[list[ChatLine], int]:
        """The messages for this audience after the room's first `skip`, and the `skip` to use next time."""
        room = self._room
        if skip == len(room.messages):
            return [], skip
        readable = (message for message in room.messages[skip:] if may_read(room, self._audience, message))
        lines = [ChatLine(room.names[said.author], said.seat, said.channel, said.where, said.text) for said in readable]
        return lines, len(room.messages)

    def _countdown(self, reading: float | None, length: int | None) -> Countdown | None:
        paused_at = self._room.paused_at
        if reading is None or length is None:
            return None
        if paused_at is None and not self.outage:
            return Countdown(self._clock.wall(reading), None, length)
        return Countdown(None, max(0.0, reading - (self._clock.now() if paused_at is None else paused_at)), length)
