"""What a season may do to the room of its match. The season checks who is asking; no page can send these."""

from collections.abc import Sequence

from pydantic import InstanceOf

from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.nights import Nights, takes_rest_away
from app.rooms.state import RoomState


class SeasonsCommand(Command):
    """It is the season's act, so it neither counts against the person that it names nor shows that they are here."""

    def advances(self, ask: Ask) -> bool:
        return True

    def shows_presence(self, ask: Ask) -> bool:
        return False


class TakeOver(Command):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person = ask.sender.known()
        return [] if person == ask.room.host else [events.HostTookOver(person)]


class TakeCharge(TakeOver):
    """In a match that cannot go on without a dealer, a host who has not played in it becomes one."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person = ask.sender.known()
        deals = _would_deal(ask.room, person)
        return [*super().decide(ask), *([events.CommentatorJoined(person, "")] if deals else [])]


def in_charge(room: RoomState) -> str | None:
    """Returns the host, unless `TakeCharge` would still give them something."""
    return None if _would_deal(room, room.host) else room.host


def _would_deal(room: RoomState, person: str) -> bool:
    may_deal = room.status == "playing" and person not in room.hosting.dealers and person not in room.seating.players
    return may_deal and room.cannot_go_on_without_dealer


class CallOff(SeasonsCommand):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if ask.room.is_over:
            return []
        return [*TakeOver().decide(ask), events.Ended(True) if ask.room.play.match else events.CalledOff()]


class FollowWebhook(SeasonsCommand):
    url: str | None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [] if ask.room.is_over or self.url == ask.room.setup.webhook else [events.WebhookSet(self.url)]


class FollowNights(SeasonsCommand):
    """A match under way takes only longer nights, since the host who changed them may be playing in it."""

    nights: InstanceOf[Nights] | None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        setup = ask.room.setup
        if ask.room.status == "playing" and takes_rest_away(setup.nights, self.nights):
            return []
        stays = ask.room.is_over or setup.has_own_nights or self.nights == setup.nights
        return [] if stays else [events.NightsSet(self.nights, by_season=True)]
