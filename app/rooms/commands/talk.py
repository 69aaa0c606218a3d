"""Chat, side rooms and whispers."""

from collections.abc import Sequence
from typing import Any

from pydantic import AliasChoices, Field, model_validator

from app.chat.messages import Message, checked_text
from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.audience import Audience, writable_channels
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event
from app.rooms.talk import Channel


class Say(Command, verb="say"):
    """With `to`, a seat, it is a whisper. With no `channel` either, it goes to the widest one open to the sender."""

    text: str
    to: int | None = None
    channel: Channel | None = None

    @model_validator(mode="before")
    @classmethod
    def _split_channel(cls, fields: Any) -> Any:
        """One form field names both, as "whisper:3"."""
        if isinstance(fields, dict) and str(fields.get("channel")).startswith("whisper:"):
            return {**fields, "channel": "whisper", "to": int(fields["channel"].removeprefix("whisper:"))}
        return fields

    def decide(self, ask: Ask) -> Sequence[Message]:
        person, room = ask.sender.known(), ask.room
        channels, seat = writable_channels(room, Audience.of(room, ask.sender)), room.seat_of(person)
        channel = self.channel or ("whisper" if self.to is not None else next(iter(channels), None))
        if channel not in channels:
            raise Forbidden("You cannot write in that chat.")
        if person in room.talk.muted:
            raise Forbidden("The host has muted you.")
        if self.to is not None and channel != "whisper":
            raise Invalid("Only a whisper goes to one seat.")
        # By person and not by seat, so that a substitute inherits nothing that was said in private.
        readers = to = side_room = None
        if channel == "whisper":
            if self.to is None or (to := ask.seat(self.to).person) is None or to == person:
                raise Invalid("A whisper needs another person at the table to hear it.")
            readers = frozenset((person, to))
        elif channel == "side-room":
            if (side_room := room.talk.side_rooms.get(ask.own_seat())) is None:
                raise Conflict("Step into a side room first.")
            inside = (room.seats[other] for other, where in room.talk.side_rooms.items() if where == side_room)
            readers = frozenset(other.person for other in inside if other.person)
        text = checked_text(self.text)
        return [Message(person, channel, text, seat, readers, to, side_room)] if text else []

    def shows_presence(self, ask: Ask) -> bool:
        return self.channel in ("table", None) and self.to is None


class Wander(Command, verb="wander"):
    """Goes into a side room, or with none, back to the table."""

    side_room: int | None = None

    def decide(self, ask: Ask) -> Sequence[Event]:
        seat, room = ask.own_seat(), ask.room
        if room.status == "lobby":
            raise Conflict("The side rooms open when the match starts.")
        if self.side_room is not None and not 0 <= self.side_room < len(room.game.side_rooms(room.setup.options)):
            raise Invalid("There is no such side room.")
        return [] if room.talk.side_rooms.get(seat) == self.side_room else [events.Wandered(seat, self.side_room)]


class Mute(Command, verb="mute"):
    player: str = Field(validation_alias=AliasChoices("player", "person"))
    muted: bool

    def decide(self, ask: Ask) -> Sequence[Event]:
        host = ask.host()
        if self.player not in ask.room.people.names or (self.player == host and self.muted):
            raise Invalid("There is no such person here to mute.")
        return [] if (self.player in ask.room.talk.muted) == self.muted else [events.Muted(self.player, self.muted)]
