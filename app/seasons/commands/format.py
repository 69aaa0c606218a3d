"""The host's choice of a season's format."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace
from pydantic import BaseModel, Field

from app.refusals import Conflict
from app.runtime.commands import Sender
from app.seasons.commands.base import HostCommand
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.season.entries import FormatSet


class FormatChanges(BaseModel):
    """A setting that is left out stays as it is."""

    death_match_prize: int | None = Field(None, ge=0, le=99)
    losers_garnets: Literal["vanish", "to-winner"] | None = None
    final_wins: int | None = Field(None, ge=1, le=4)
    balances: Literal["public", "private"] | None = None

    def events_for(self, state: SeasonState) -> Sequence[SeasonEvent]:
        format = replace(
            state.season.format, **self.model_dump(include={*FormatChanges.model_fields}, exclude_none=True)
        )
        if state.season.garnets_held and format.balances == "private" != state.season.format.balances:
            raise Conflict(
                "The open Main Match shows everyone's garnets. Make balances private after it, or call it off first."
            )
        return [] if format == state.season.format else [Entered(FormatSet(format))]


class SetFormat(HostCommand, FormatChanges, verb="set-format"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return self.events_for(state)
