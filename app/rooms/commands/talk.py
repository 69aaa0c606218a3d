"""Chat."""

from collections.abc import Sequence

from app.refusals import Forbidden, Invalid
from app.rooms import events
from app.rooms.audience import Audience, writable_channels
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Channel, Event
from app.rooms.state import RoomState
from engines.core.text import tidy

MESSAGE_LENGTH = 500


class Say(Command):
    channel: Channel
    text: str

    def decide(self, ask: Ask) -> Sequence[Event]:
        person = ask.named()
        if self.channel not in writable_channels(ask.room, Audience.of(ask.room, person, ask.invited)):
            raise Forbidden("You cannot write in that chat.")
        text = tidy(self.text)
        if len(text) > MESSAGE_LENGTH:
            raise Invalid(f"A message can have at most {MESSAGE_LENGTH} characters.")
        return [events.Said(person, self.channel, text)] if text else []

    def shows_presence(self, room: RoomState) -> bool:
        return self.channel == "table"
