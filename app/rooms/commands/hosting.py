"""The host's powers over a match, and how they pass to another."""

from collections.abc import Sequence

from pydantic import Field

from app.discord import webhook_address
from app.refusals import Conflict
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from app.rooms.presence import Presence
from app.rooms.state import RoomState

WARNING_SECONDS = 20


class Pause(Command, verb="pause"):
    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        ask.during("playing")
        return [events.Paused()] if ask.room.play.paused_at is None else []


class Resume(Command, verb="resume"):
    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        ask.during("playing")
        return [] if ask.room.play.paused_at is None else [events.Resumed()]

    def advances(self, room: RoomState) -> bool:
        return True


class AddTime(Command, verb="add-time"):
    seconds: int = Field(ge=1, le=24 * 3600)

    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        ask.during("playing")
        if ask.room.play.deadline is None:
            raise Conflict("This match has no clock.")
        return [events.TimeAdded(self.seconds)]


class Force(Command, verb="force"):
    """Warns that this turn's move will be forced, or withdraws the warning. It lapses with the turn."""

    turn: int | None = None
    on: bool = True

    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        room = ask.room
        if self.turn not in (None, ask.live_match().turn.number) and self.on:
            raise Conflict("That turn is over.")
        if not room.game.has_forced_moves:
            raise Conflict(f"A move cannot be forced in {room.game.title}.")
        if self.on and room.play.paused_at is not None:
            raise Conflict("The match is paused.")
        return (
            [] if (room.play.force_at is not None) == self.on else [events.Warned(WARNING_SECONDS if self.on else None)]
        )


class End(Command, verb="end"):
    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        ask.during("playing")
        return [events.Ended()]

    def advances(self, room: RoomState) -> bool:
        return True


class HandOver(Command, verb="hand-over"):
    seat: int

    def decide(self, ask: Ask) -> Sequence[Event]:
        host = ask.host()
        person = ask.seat(self.seat).person
        if person is None:
            raise Conflict("Only a seated person can become the host.")
        return [] if person == host else [events.HostChanged(person, handed_over=True)]


class Succeed(Command):
    """Passes the powers on if the host has gone and a player is here to take them."""

    def decide(self, ask: Ask) -> Sequence[Event]:
        heir = successor(ask.room, ask.presence) if is_hostless(ask.room, ask.presence) else None
        return [events.HostChanged(heir)] if heir else []


class SetWebhook(Command, verb="webhook"):
    """A blank `url` turns posting off."""

    url: str = ""

    def decide(self, ask: Ask) -> Sequence[Event]:
        ask.host()
        if ask.room.setup.booking:
            raise Conflict("This match posts wherever its season does. Change that on the season's page.")
        url = webhook_address(self.url)
        return [] if url == ask.room.setup.webhook else [events.WebhookSet(url)]


def is_hostless(room: RoomState, presence: Presence) -> bool:
    return room.status != "finished" and presence.is_gone(room.host)


def successor(room: RoomState, presence: Presence) -> str | None:
    """The first player who is here. Never a spectator, who may hold only the watch code.

    In a season there is none, since a player could then end a match that they were losing. Its hosts take over instead.
    """
    if room.setup.booking:
        return None
    for seat in room.seats:
        if seat.person and seat.person != room.host and not seat.left and presence.is_attending(seat.person):
            return seat.person
    return None
