"""What an operator may do to a season. No page can send these."""

from collections.abc import Sequence
from typing import Any

from app.chat.commands import Deleting
from app.chat.messages import Change
from app.people.lookalikes import look_alike
from app.refusals import Invalid
from app.runtime.commands import Sender
from app.seasons import events
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import SeasonState


class Shut(Command):
    """The answer has the codes of its open `rooms`."""

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [] if state.shut else [events.Shut()]

    def answer(self, state: SeasonState, logged: Sequence[SeasonEvent], sender: Sender) -> dict[str, Any]:
        return {"rooms": [room.code for room in state.rooms.values()]}


class RemoveMessage(Deleting, Command):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        return state.chat.removal(self.message)


class Rename(Command):
    person: str
    name: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        self.check(state)
        if self.person in state.members:
            return [events.PersonRenamed(self.person, self.name)]
        return [events.ViewerRenamed(self.person, self.name)] if self.person in state.lounge.seen_by else []

    def check(self, state: SeasonState) -> None:
        """The new name takes the old one's place in the season's past too, so nobody else may ever have had it."""
        own = state.place_of(self.person)
        others = (name for place, name in state.names_given if place != own)
        if own is not None and any(look_alike(self.name, other) for other in others):
            raise Invalid("Someone in one of their seasons has a name like that, or once had. Choose another.")


class AnnounceLink(Command):
    person: str
    name: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [events.SignInLinkIssued(self.person, self.name)] if self.person in state.members else []


class RevokeLinks(Command):
    """Someone who is banned could otherwise come back by a link of their own."""

    person: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [events.LinksRevoked(self.person)] if self.person in state.hosts else []
