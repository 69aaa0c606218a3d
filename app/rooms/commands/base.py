"""What every command has, and the checks that they share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.chat.messages import Change
from app.refusals import Conflict, Forbidden, Invalid
from app.rooms.events import RoomEvent
from app.rooms.presence import Presence
from app.rooms.seating import Seat
from app.rooms.state import RoomState, Status
from app.runtime import commands
from app.storage.clock import ShardClock
from engines.core.match import Match
from engines.core.text import listed

_WRONG_STATUS: dict[Status, str] = {
    "lobby": "The match has not started yet.",
    "playing": "The match is being played.",
    "finished": "The match has ended.",
}


class Ask(Struct, frozen=True):
    """A command's circumstances."""

    room: RoomState
    sender: commands.Sender
    now: float
    presence: Presence
    clock: ShardClock

    @property
    def time(self) -> float:
        """Now, in seconds since the epoch."""
        return self.clock.wall(self.now)

    def reading_at(self, time: float) -> float:
        return time - self.clock.wall(0)

    def guest(self) -> str:
        """The asker, who must have the invitation."""
        person = self.sender.known()
        if not self.sender.invited:
            raise Forbidden("A watch link is only for watching. Ask the host for the invite link.")
        return person

    def host(self, during: Status | None = None) -> str:
        if self.guest() != self.room.host:
            raise Forbidden("Only the host can do that.")
        if during:
            self.during(during)
        return self.room.host

    def would_be_player(self) -> str:
        """The asker, who must be free to take a seat."""
        person = self.guest()
        if person == self.room.hosting.sealer:
            raise Forbidden("You sealed this game's script. A host who plays can use only one that everyone can read.")
        if self.room.hosting.has_seen_secrets(person):
            raise Forbidden("You have the dealer's view, or have had it, so you cannot take a seat in this match.")
        if self.room.access(person).has_seen_lounge:
            raise Forbidden("You have been in this season's lounge, so you cannot take a seat in its matches.")
        if not self.room.access(person).may_sit:
            raise Forbidden("You are out of this season, so you cannot take a seat in its matches.")
        return person

    def own_seat(self, during: Status | None = None) -> int:
        seat = self.room.seat_of(self.guest())
        if seat is None:
            raise Forbidden("You have no seat in this room.")
        if during:
            self.during(during)
        return seat

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.room.seats):
            raise Invalid("There is no such seat.")
        return self.room.seats[number]

    def bot(self, name: str) -> str:
        if name not in self.room.game.bots:
            raise Invalid(f"There is no such bot. Choose {listed(list(self.room.game.bots), 'or')}.")
        return name

    def unreserved(self, seat: int) -> int:
        if seat < self.room.setup.reserved:
            raise Forbidden("That seat belongs to a player of the season.")
        return seat

    def during(self, status: Status) -> None:
        if self.room.setup.called_off:
            raise Conflict("This match was called off." if self.room.setup.booking else "This room is closed.")
        if self.room.status != status:
            raise Conflict(_WRONG_STATUS[self.room.status])

    def live_match(self) -> Match:
        self.during("playing")
        assert self.room.play.match is not None
        return self.room.play.match


class Command(commands.Command, ABC):
    @abstractmethod
    def decide(self, ask: Ask) -> Sequence[RoomEvent | Change]:
        """What to store, which may be nothing. Raises a Refusal or a RulesError, and changes nothing itself."""

    def advances(self, ask: Ask) -> bool:
        """Whether this takes the match toward its end, so that it cannot be repeated without limit."""
        return False

    def shows_presence(self, ask: Ask) -> bool:
        """Whether others may learn from this that the asker is here."""
        return True

    def brings(self, decided: Sequence[RoomEvent | Change]) -> Mapping[str, str]:
        """The names of any people besides its sender whom what it has `decided` brings into the room."""
        return {}
