"""What an operator may do to a room. No page can send these, and none tells the operator anything."""

from collections.abc import Sequence

from app.chat.commands import Deleting
from app.chat.messages import Change
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent


class Delist(Command):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [] if ask.room.setup.delisted else [events.Delisted()]


class Shut(Command):
    """A season's match is called off, so that the season can play it again."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room = ask.room
        if room.is_over:
            return [] if room.setup.shut else [events.Shut()]
        return [events.Shut(), events.Ended(room.setup.booking is not None) if room.play.match else events.CalledOff()]


class RemoveMessage(Deleting, Command):
    def decide(self, ask: Ask) -> Sequence[Change]:
        return ask.room.talk.chat.removal(self.message)


class RenameCast(Command):
    person: str
    name: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        is_right = ask.room.people.names.get(self.person, self.name) == self.name
        return [] if is_right else [events.CastRenamed(self.person, self.name)]


class AnnounceLink(Command):
    person: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room, person = ask.room, self.person
        has_part = room.takes_part(person) or person in (*room.seating.players, *room.hosting.dealers)
        return [events.SignInLinkIssued(person)] if has_part else []


class RevokeLinks(Command):
    """Ends the room's unused links if this person has hosted it, since they could come back by one."""

    person: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room = ask.room
        if self.person not in room.hosting.all_hosts:
            return []
        decided: list[RoomEvent] = [events.OfferWithdrawn(n) for n, seat in enumerate(room.seats) if seat.is_offered]
        return [*decided, events.CommentatorLinksEnded()] if room.hosting.commentator_links else decided
