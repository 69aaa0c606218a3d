"""What every command of a season has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.chat.messages import Change
from app.refusals import Conflict, Forbidden
from app.runtime import commands
from app.runtime.commands import Sender
from app.seasons.events import Entered, RoomCancelled, SeasonEvent
from app.seasons.state import SeasonState, after
from engines.core.text import tidied
from engines.season.entries import MatchVoided
from engines.season.progress import CALLED_OFF, DueMatch

Reason = Annotated[str, tidied(200)]
Garnets = Annotated[int, Field(ge=-999, le=999)]


class Command(commands.Command, ABC):
    @abstractmethod
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        """The events to store. Raises a Refusal; the season's own rules are checked as the events are folded."""


class HostCommand(Command):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if sender.known() not in state.hosts:
            raise Forbidden("Only the season's hosts can do that.")
        return self.for_host(state, sender)

    @abstractmethod
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]: ...


def check_may_take_garnets(state: SeasonState, host: Sender, what: str) -> None:
    """Raises Forbidden for a host who may not know the balances. Being told that one is too low would reveal it."""
    if state.season.has_private_balances and not state.oversees(host.person):
        raise Forbidden(
            f"You are still playing and balances are private, so you cannot {what}. A co-host who is not playing can."
        )


class StepCommand(HostCommand):
    """Moves the season on. `step` is what its form was drawn for, so a repeat cannot land on the next match.

    A match that the season opened by itself makes way for it, unless that match has started.
    """

    step: int | None = Field(None, description="The season's `step`. The command is refused if that has changed.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if sender.known() in state.hosts and self.step not in (None, state.step):
            raise Conflict("The season has moved on since that form was shown, so nothing was changed.")
        making_way: list[SeasonEvent] = []
        for match in filter(self.displaces, state.lobbies):
            room = state.rooms[match]
            void = MatchVoided(room.title, CALLED_OFF, candidate=match.candidate)
            making_way += [RoomCancelled(room.code), Entered(void)]
        for event in making_way:
            state = after(state, event, 0)
        return [*making_way, *super().decide(state, sender)]

    def displaces(self, match: DueMatch) -> bool:
        return True
