"""What a season may do to the room of its match. The season checks who is asking; no page can send these."""

from collections.abc import Sequence

from pydantic import InstanceOf

from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from app.rooms.nights import Nights, takes_rest_away
from engines.core.dealing import needs_dealer


class SeasonsCommand(Command):
    """It is the season's act, so it neither counts against the person that it names nor shows that they are here."""

    def advances(self, ask: Ask) -> bool:
        return True

    def shows_presence(self, ask: Ask) -> bool:
        return False


class TakeOver(Command):
    def decide(self, ask: Ask) -> Sequence[Event]:
        person = ask.sender.known()
        return [] if person == ask.room.host else [events.HostTookOver(person)]


class TakeCharge(TakeOver):
    """In a match that cannot go on without a dealer, a host who has not played in it becomes one."""

    def decide(self, ask: Ask) -> Sequence[Event]:
        person, room = ask.sender.known(), ask.room
        may_deal = room.status == "playing" and person not in (*room.hosting.dealers, *room.seating.players)
        deals = may_deal and needs_dealer(room.game, room.setup.options)
        return [*super().decide(ask), *([events.CommentatorJoined(person, "")] if deals else [])]


class CallOff(SeasonsCommand):
    def decide(self, ask: Ask) -> Sequence[Event]:
        if ask.room.is_over:
            return []
        return [*TakeOver().decide(ask), events.Ended(True) if ask.room.play.match else events.CalledOff()]


class FollowHosts(SeasonsCommand):
    """Takes the room back from someone who had it as one of the season's `hosts` or players, and no longer is one."""

    hosts: tuple[str, ...]

    def decide(self, ask: Ask) -> Sequence[Event]:
        room = ask.room
        may_keep_it = room.host in self.hosts or (room.hosting.handed_over and room.host not in room.seating.dismissed)
        return [] if room.is_over or may_keep_it else TakeOver().decide(ask)


class FollowCast(SeasonsCommand):
    """Dismisses those whose places are no longer theirs. `holders` has who now has each seat's place, if anyone."""

    holders: tuple[str | None, ...]
    out: tuple[int, ...] = ()
    """The seats whose places have left the season."""

    def decide(self, ask: Ask) -> Sequence[Event]:
        room = ask.room
        gone = [seat for seat, holder in enumerate(self.holders) if room.seating.claimant(seat) not in (None, holder)]
        return [] if room.is_over else [events.Dismissed(seat, seat in self.out) for seat in gone]


class Recast(SeasonsCommand):
    """Seats the person who now has a place in the cast. Once there are secrets, only a substitute's link can."""

    seat: int
    name: str

    def decide(self, ask: Ask) -> Sequence[Event]:
        person, room = ask.sender.known(), ask.room
        current = room.seat_of(person)
        if (
            room.status == "playing"
            and room.seating.dismissed.get(person) == room.seating.players.get(person) == self.seat
        ):
            return [events.Reinstated(person)]
        if room.play.match or room.setup.called_off or current == self.seat or person in room.hosting.dealers:
            return []
        cast = events.Cast(self.seat, person, self.name)
        return [cast] if current is None else [events.Stood(current), cast]


class FollowWebhook(SeasonsCommand):
    url: str | None

    def decide(self, ask: Ask) -> Sequence[Event]:
        return [] if ask.room.is_over or self.url == ask.room.setup.webhook else [events.WebhookSet(self.url)]


class FollowNights(SeasonsCommand):
    """A match under way takes only longer nights, since the host who changed them may be playing in it."""

    nights: InstanceOf[Nights] | None

    def decide(self, ask: Ask) -> Sequence[Event]:
        setup = ask.room.setup
        if ask.room.status == "playing" and takes_rest_away(setup.nights, self.nights):
            return []
        stays = ask.room.is_over or setup.has_own_nights or self.nights == setup.nights
        return [] if stays else [events.NightsSet(self.nights, by_season=True)]
