"""The host's powers over a match, and how they pass to another."""

from collections.abc import Sequence

from pydantic import Field

from app.formats.times import MOST_DAYS_AHEAD
from app.refusals import Conflict, Forbidden
from app.rooms import events
from app.rooms.absence import BRIEF, is_hostless, successor, unrecorded
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.departures import succession
from app.rooms.events import RoomEvent
from app.rooms.nights import DAY
from app.rooms.webhooks import webhook_address

WARNING_SECONDS = 20


class Pause(Command, verb="pause"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="playing")
        return [events.Paused()] if ask.room.play.paused_at is None else []


class Resume(Command, verb="resume"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="playing")
        if (play := ask.room.play).paused_at is None:
            return []
        if ask.room.script_status == "failed":
            if not ask.room.hosting.may_deal(ask.room.host):
                raise Conflict("The script has failed. Put in a mended one, or end the match.")
            return [events.Resumed(), events.DealerPlayed({"type": "take-over"})]
        # A warning from before the pause must not force the move of someone who is asleep.
        lapses = play.force_at is not None and _is_night(ask)
        return [events.Warned(None), events.Resumed()] if lapses else [events.Resumed()]

    def advances(self, ask: Ask) -> bool:
        return True


class AddTime(Command, verb="add-time"):
    seconds: int = Field(ge=1, le=24 * 3600)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="playing")
        if ask.room.play.deadline is None:
            raise Conflict("This match has no clock.")
        if ask.room.play.timing and ask.room.play.deadline > ask.now + MOST_DAYS_AHEAD * DAY:
            raise Conflict(f"This turn already has more than {MOST_DAYS_AHEAD} days.")
        return [events.TimeAdded(self.seconds)]


class Force(Command, verb="force"):
    """Warns that this turn's move will be forced, or withdraws the warning. It lapses with the turn."""

    turn: int | None = None
    on: bool = True

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        room = ask.room
        if self.turn not in (None, ask.live_match().turn.number) and self.on:
            raise Conflict("That turn is over.")
        if not room.game.has_forced_moves:
            raise Conflict(f"A move cannot be forced in {room.game.title}.")
        if self.on and not room.can_be_forced:
            raise Conflict("Nobody is awaited." if room.play.paused_at is None else "The match is paused.")
        if self.on and room.play.force_at is None and _is_night(ask):
            raise Conflict(f"A move cannot be forced at night, which is {room.nights}.")
        return (
            [] if (room.play.force_at is not None) == self.on else [events.Warned(WARNING_SECONDS if self.on else None)]
        )


class End(Command, verb="end"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="playing")
        return [events.Ended()]

    def advances(self, ask: Ask) -> bool:
        return True


class HandOver(Command, verb="hand-over"):
    seat: int

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        host = ask.host()
        person = ask.seat(self.seat).person
        if person is None or person in ask.room.people.locked_out:
            raise Conflict("Only a seated person can become the host.")
        if not ask.room.access(person).may_host_room:
            raise Conflict(f"{ask.room.spoken(person)} is out of this season, or no longer one of its hosts.")
        return [] if person == host else [events.HostChanged(person, handed_over=True)]


class TakeHostingBack(Command, verb="take-hosting-back"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if ask.guest() != ask.room.hosting.creator or ask.room.setup.booking:
            raise Forbidden("Only the person who made this room can take hosting back.")
        return [] if ask.room.host == ask.room.hosting.creator else [events.HostReturned()]


class SetGoneAfter(Command, verb="gone-after"):
    """How long someone must be away, while no clock runs, before their seat or the room can go to another."""

    seconds: int = Field(ge=BRIEF, le=14 * 24 * 3600)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        return [] if self.seconds == ask.room.setup.gone_after else [events.GoneAfterSet(self.seconds)]


class NoteSeen(Command):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [events.Seen(tuple(people))] if (people := unrecorded(ask.room, ask.presence)) else []


class Succeed(Command):
    """Passes the powers on if the host has gone and a player is here to take them."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        heir = successor(ask.room, ask.presence) if is_hostless(ask.room, ask.presence) else None
        return succession(ask.room, heir) if heir else []


class SetWebhook(Command, verb="webhook"):
    """A blank `url` turns posting off."""

    url: str = ""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        if ask.room.setup.booking:
            raise Conflict("This match posts wherever its season does. Change that on the season's page.")
        url = webhook_address(self.url)
        return [] if url == ask.room.setup.webhook else [events.WebhookSet(url)]


class DropWebhook(Command):
    """Discord has refused the address for good."""

    url: str
    why: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return (
            [events.WebhookSet(None, self.why)] if self.url == ask.room.setup.webhook and not ask.room.is_over else []
        )


def _is_night(ask: Ask) -> bool:
    """Now, or before a warning could end."""
    nights = ask.room.nights
    return nights is not None and next(nights.following(ask.time))[0] <= ask.time + WARNING_SECONDS
