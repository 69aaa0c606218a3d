"""What a season's hosts may do to the room of its match. The season checks who they are; no page can send these."""

from collections.abc import Sequence

from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import Event


class TakeOver(Command):
    def decide(self, ask: Ask) -> Sequence[Event]:
        person = ask.named()
        return [] if person == ask.room.host else [events.HostTookOver(person)]


class CallOff(Command):
    def decide(self, ask: Ask) -> Sequence[Event]:
        if ask.room.is_over:
            return []
        return [*TakeOver().decide(ask), events.Ended() if ask.room.match else events.CalledOff()]
