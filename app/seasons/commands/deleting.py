"""Deleting a season for good."""

from collections.abc import Sequence

from app.refusals import Conflict, Forbidden
from app.runtime.commands import Removal, Sender
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import SeasonState


class DeleteSeason(Command, Removal, verb="delete"):
    """Deletes the season, with its talk and the rooms of all its matches. The answer is `{"deleted": true}`."""

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if not self.is_servers(sender):
            if sender.known() != state.host:
                raise Forbidden("Only the season's host can delete it. A co-host cannot.")
            if state.rooms:
                raise Conflict("A match of this season is open. Call it off first, or let it end.")
        return []
