"""What a season may do to the room of its match. The season checks who is asking; no page can send these."""

from collections.abc import Sequence

from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from app.rooms.state import RoomState


class TakeOver(Command):
    def decide(self, ask: Ask) -> Sequence[Event]:
        person = ask.named()
        return [] if person == ask.room.host else [events.HostTookOver(person)]


class CallOff(Command):
    def decide(self, ask: Ask) -> Sequence[Event]:
        if ask.room.is_over:
            return []
        return [*TakeOver().decide(ask), events.Ended() if ask.room.match else events.CalledOff()]


class Recast(Command):
    """Seats the person who now has a place in the cast. Once there are secrets, only a substitute's link can."""

    seat: int
    name: str

    def decide(self, ask: Ask) -> Sequence[Event]:
        person, room = ask.named(), ask.room
        current = room.seat_of(person)
        if room.match or room.called_off or current == self.seat or person in room.dealers:
            return []
        cast = events.Cast(self.seat, person, self.name)
        return [cast] if current is None else [events.Stood(current), cast]

    def shows_presence(self, room: RoomState) -> bool:
        return False


class FollowWebhook(Command):
    url: str | None

    def decide(self, ask: Ask) -> Sequence[Event]:
        return [] if ask.room.is_over or self.url == ask.room.webhook else [events.WebhookSet(self.url)]
