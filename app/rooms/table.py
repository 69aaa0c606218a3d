"""A room as one audience may know it. Pages, sockets and the API are built from this and the game's view."""

from functools import cached_property
from typing import Any, Literal, NamedTuple

from app.rooms.audience import Audience, may_read, viewer_of, writable_channels
from app.rooms.commands.lobby import why_not_start
from app.rooms.commands.substitutes import is_vacated
from app.rooms.events import Channel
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
    text: str


class Table:
    """Each public attribute is something that a template's part may name as a parameter."""

    def __init__(self, room: RoomState, audience: Audience, presence: Presence, clock: Clock) -> None:
        self._room = room
        self._audience = audience
        self._presence = presence
        self._clock = clock
        self.viewer = viewer_of(room, audience)
        self.seat = self.viewer if isinstance(self.viewer, int) else None
        self.view: View | None = room.match.view(self.viewer) if room.match else None
        self.turn = room.match.turn.number if room.match else None
        self.game: AnyGame = room.game
        self.options: Options = room.options
        self.status: Status = room.status
        self.paused = room.paused_at is not None
        self.awaited = room.awaited
        self.is_host = audience.person == room.host
        self.invited = audience.invited
        self.named = audience.named
        self.public = room.public
        self.locked = room.locked
        self.starts_itself = room.starts_itself
        self.watch_code = room.watch_code
        self.story: tuple[StoryLine, ...] = room.story

    @property
    def code(self) -> str | None:
        """The room's own code, which a watch link must not give away."""
        return self._room.code if self.invited or self.public else None

    @property
    def path(self) -> str:
        return f"/r/{self._room.code}" if self.invited else f"/w/{self.watch_code}"

    @property
    def my_turn(self) -> bool:
        return self.seat in self.awaited

    @property
    def host_name(self) -> str:
        return self._room.spoken(self._room.host)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(isolated(self._room.name_at(number)) for number in range(len(self._room.seats)))

    @cached_property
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
        return None if due is None else self._clock.wall(due)

    @property
    def countdown(self) -> Countdown | None:
        room, length = self._room, self.options.turn_seconds
        if room.deadline is None or length is None:
            return None
        if room.paused_at is None and not self.outage:
            return Countdown(self.deadline, None, length)
        stopped_at = self._clock.now() if room.paused_at is None else room.paused_at
        return Countdown(None, max(0.0, room.deadline - stopped_at), length)

    @property
    def commitment(self) -> str | None:
        return commitment(self._room.seed) if self._room.seed else None

    @property
    def vacated(self) -> tuple[int, ...]:
        """For the host: the seats that may be given away."""
        if not self.is_host or self.status != "playing":
            return ()
        return tuple(n for n in range(len(self._room.seats)) if is_vacated(self._room, n, self._presence))

    @property
    def can_reclaim(self) -> bool:
        person = self._audience.person
        if person is None or person not in self._room.players or self.status != "playing":
            return False
        seat = self._room.seats[self._room.players[person]]
        if seat.person == person:
            return seat.left or seat.link_hash is not None
        return seat.owner == person

    @property
    def can_rematch(self) -> bool:
        return self.status == "finished" and (self.seat is not None or self.is_host)

    @property
    def rematch(self) -> dict[str, Any] | None:
        """Who asked for a rematch, and where to watch it."""
        rematch = self._room.rematch
        return {"by": self._room.spoken(rematch.person), "path": f"/w/{rematch.watch_code}"} if rematch else None

    @property
    def has_record(self) -> bool:
        return self.status == "finished" and not self.game.is_sealed(self.options)

    @property
    def channels(self) -> tuple[Channel, ...]:
        return writable_channels(self._room, self._audience)

    def chat(self, skip: int = 0) -> tuple[list[ChatLine], int]:
        """The messages for this audience after the room's first `skip`, and the `skip` to use next time."""
        room = self._room
        readable = (message for message in room.messages[skip:] if may_read(room, self._audience, message))
        lines = [ChatLine(room.names[said.author], said.seat, said.channel, said.text) for said in readable]
        return lines, len(room.messages)
