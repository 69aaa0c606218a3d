"""Remembers which Discord posts show an announcement, so that they can be deleted with it."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from app.chat.messages import Change, DiscordPost
from app.runtime.commands import RepeatId, Sender
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import SeasonState
from app.tokens import new_token


class NoteDiscordPost(Command):
    """The answer says whether the announcement was deleted while its post was on the way."""

    message: int
    post: str
    # It adds no row of its own, so it needs a receipt for the journal to know its commit by.
    id: RepeatId = Field(default_factory=new_token)

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        return [] if self._is_deleted(state) else [DiscordPost(self.message, self.post)]

    def answer(self, state: SeasonState, logged: Sequence[SeasonEvent], sender: Sender) -> dict[str, Any]:
        return {"is_deleted": self._is_deleted(state)}

    def _is_deleted(self, state: SeasonState) -> bool:
        return state.chat.find(self.message, lambda message: True).deleted_by is not None
