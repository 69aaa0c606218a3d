"""Chat, side rooms and whispers."""

from collections.abc import Sequence
from typing import Any

from pydantic import model_validator

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.audience import Audience, writable_channels
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Channel, Event
from app.rooms.state import RoomState
from engines.core.text import tidy

MESSAGE_LENGTH = 500


class Say(Command):
    """A whisper goes `to` a seat. One form field can name both, as "whisper:3"."""

    channel: Channel
    text: str
    to: int | None = None

    @model_validator(mode="before")
    @classmethod
    def _split_channel(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and str(fields.get("channel")).startswith("whisper:"):
            return {**fields, "channel": "whisper", "to": fields["channel"].removeprefix("whisper:")}
        return fields

    def decide(self, ask: Ask) -> Sequence[Event]:
        person, room = ask.named(), ask.room
        if self.channel not in writable_channels(room, Audience.of(room, person, ask.invited, ask.has_name)):
            raise Forbidden("You cannot write in that chat.")
        if person in room.muted:
            raise Forbidden("The host has muted you.")
        if self.channel == "side-room" and ask.own_seat() not in room.side_rooms:
            raise Conflict("Step into a side room first.")
        if self.channel == "whisper" and (self.to is None or ask.seat(self.to).person in (None, person)):
            raise Invalid("A whisper needs another person at the table to hear it.")
        text = tidy(self.text)
        if len(text) > MESSAGE_LENGTH:
            raise Invalid(f"A message can have at most {MESSAGE_LENGTH} characters.")
        return [events.Said(person, self.channel, text, self.to if self.channel == "whisper" else None)] if text else []

    def shows_presence(self, room: RoomState) -> bool:
        return self.channel == "table"


class Wander(Command):
    """Goes into a side room, or with none, back to the table."""

    side_room: int | None = None

    def decide(self, ask: Ask) -> Sequence[Event]:
        seat, room = ask.own_seat(), ask.room
        if room.status == "lobby":
            raise Conflict("The side rooms open when the match starts.")
        if self.side_room is not None and not 0 <= self.side_room < len(room.game.side_rooms(room.options)):
            raise Invalid("There is no such side room.")
        return [] if room.side_rooms.get(seat) == self.side_room else [events.Wandered(seat, self.side_room)]


class Mute(Command):
    person: str
    muted: bool

    def decide(self, ask: Ask) -> Sequence[Event]:
        host = ask.host()
        if self.person not in ask.room.names or (self.person == host and self.muted):
            raise Invalid("There is no such person here to mute.")
        return [] if (self.person in ask.room.muted) == self.muted else [events.Muted(self.person, self.muted)]
