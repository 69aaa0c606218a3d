"""Chat, side rooms and whispers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from pydantic import Field, model_validator

from app.chat.commands import Deleting, Marking, Saying
from app.chat.messages import Change, Message, checked_text
from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import conversation, events
from app.rooms.access import KEPT_UNTIL_A_CHAMPION
from app.rooms.audience import Audience, may_read, writable_channels
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.talk import Channel
from engines.core.game import DealtSideRoom


class Say(Saying, Command, verb="say"):
    """With `to`, a seat, it is a whisper. With no `side_room` or `channel`, it goes to the widest one open."""

    to: int | None = None
    channel: Channel | None = None
    side_room: str | None = Field(None, description="The name of one of `my_side_rooms`, in a House Game.")

    @model_validator(mode="before")
    @classmethod
    def _split_channel(cls, fields: Any) -> Any:
        """One form field names both, as "whisper:3" or "side-room:Red team"."""
        channel = str(fields.get("channel")) if isinstance(fields, dict) else ""
        if channel.startswith("whisper:"):
            return {**fields, "channel": "whisper", "to": int(channel.removeprefix("whisper:"))}
        if channel.startswith(conversation.DEALT_ROOM):
            return {**fields, "channel": "side-room", "side_room": channel.removeprefix(conversation.DEALT_ROOM)}
        return fields

    def decide(self, ask: Ask) -> Sequence[Message]:
        person, room = ask.sender.known(), ask.room
        audience = Audience.of(room, ask.sender)
        channels, seat = writable_channels(room, audience), room.seat_of(person)
        channel = self._named_channel() or next(iter(channels), None)
        if channel not in channels:
            raise Forbidden("You cannot write in that chat.")
        if person in room.talk.muted:
            raise Forbidden("The host has muted you.")
        if self.to is not None and channel != "whisper":
            raise Invalid("Only a whisper goes to one seat.")
        if self.side_room is not None and channel != "side-room":
            raise Invalid("A message to a side room cannot go to another channel too.")
        # By person and not by seat, so that a substitute inherits nothing that was said in private.
        readers = to = side_room = None
        chosen, dealt_room = str(channel), ""
        if channel == "whisper":
            if self.to is None or (to := ask.seat(self.to).person) is None or to == person:
                raise Invalid("A whisper needs another person at the table to hear it.")
            readers, chosen = frozenset((person, to)), f"whisper:{self.to}"
        elif channel == "side-room" and (self.side_room is not None or room.dealt_side_rooms(person)):
            dealt = self._dealt_room(room.dealt_side_rooms(person))
            readers, dealt_room = frozenset(conversation.members(room, dealt)), dealt.name
            chosen = conversation.DEALT_ROOM + dealt_room
        elif channel == "side-room":
            if (side_room := room.talk.side_rooms.get(ask.own_seat())) is None:
                raise Conflict("Step into a side room first.")
            readers = frozenset(conversation.inside(room, side_room))
        (destination,) = (each for each in conversation.destinations(room, audience) if each.id == chosen)
        destination.check(self.readers)
        text = checked_text(self.text)
        message = Message(person, channel, text, seat, readers, to, side_room, dealt_room)
        if self.reply_to is not None:
            quoted = room.talk.chat.quotable(self.reply_to, partial(may_read, room, audience))
            message = replace(message, reply_to=quoted.seq)
        return [message] if text else []

    def shows_presence(self, ask: Ask) -> bool:
        return self._named_channel() in ("table", None)

    def _named_channel(self) -> Channel | None:
        if self.channel is None and self.to is not None:
            return "whisper"
        return "side-room" if self.channel is None and self.side_room is not None else self.channel

    def _dealt_room(self, own: Sequence[DealtSideRoom]) -> DealtSideRoom:
        """A side room that they are not in is, for them, one that does not exist."""
        named = [each for each in own if self.side_room in (None, each.name)]
        if not named:
            raise Forbidden("You are in no side room of that name.")
        if len(named) > 1:
            raise Invalid("side_room: you are in several, so name one.")
        return named[0]


class DeleteMessage(Deleting, Command, verb="delete-message"):
    def decide(self, ask: Ask) -> Sequence[Change]:
        person, room, audience = ask.sender.known(), ask.room, Audience.of(ask.room, ask.sender)
        if audience.access.is_silenced:
            raise Forbidden(KEPT_UNTIL_A_CHAMPION)
        moderates = audience.person == room.host
        return room.talk.chat.deletion(self.message, person, moderates, partial(may_read, room, audience))

    def shows_presence(self, ask: Ask) -> bool:
        return False


class MarkRead(Marking, Command, verb="mark-read"):
    def decide(self, ask: Ask) -> Sequence[Change]:
        person, room, audience = ask.sender.known(), ask.room, Audience.of(ask.room, ask.sender)
        readable = partial(may_read, room, audience)
        return room.talk.chat.marking(person, conversation.WHOLE_ROOM, self.up_to, readable) if audience.person else []

    def advances(self, ask: Ask) -> bool:
        return True

    def shows_presence(self, ask: Ask) -> bool:
        return False


class SetPrivateTalk(Command, verb="private-talk"):
    """Opens or closes whispers and side rooms, and in a season's match, its players' private talk there too."""

    open: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        if ask.room.is_over:
            raise Conflict("The match has ended.")
        return [] if ask.room.talk.is_closed != self.open else [events.PrivateTalkSet(self.open)]


class Wander(Command, verb="wander"):
    """Goes into a side room, or with none, back to the table."""

    side_room: int | None = None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        seat, room = ask.own_seat(), ask.room
        if room.status == "lobby":
            raise Conflict("The side rooms open when the match starts.")
        if room.is_over and not room.access(ask.sender.person).may_address_players:
            raise Forbidden("The side rooms are for those who are still in the season.")
        if self.side_room is not None and not 0 <= self.side_room < len(room.game.side_rooms(room.setup.options)):
            raise Invalid("There is no such side room.")
        return [] if room.talk.side_rooms.get(seat) == self.side_room else [events.Wandered(seat, self.side_room)]


class Mute(Command, verb="mute"):
    player: str
    muted: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        host = ask.host()
        if self.player not in ask.room.people.names or (self.player == host and self.muted):
            raise Invalid("There is no such person here to mute.")
        return [] if (self.player in ask.room.talk.muted) == self.muted else [events.Muted(self.player, self.muted)]
