"""The host's choice of a season's format."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace
from pydantic import BaseModel, Field, PrivateAttr, model_validator

from app.formats.times import read_zone
from app.refusals import Conflict, Invalid
from app.runtime.commands import Sender
from app.seasons.commands.base import HostCommand
from app.seasons.events import Entered, OwnGameListed, SeasonEvent
from app.seasons.state import SeasonState
from engines.core.presets import is_own
from engines.season.draws import Playable, all_games, checked_list
from engines.season.entries import FormatSet

GameKeys = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=200)]
_RESET_BY_NULL = {"main_matches", "duels", "daily_at"}


def pace_settings(pace: str, hour: str, zone: str | None) -> dict[str, Any]:
    """Returns the settings that a form's `pace` stands for. Only `daily` uses the hour and its zone. Raises Invalid."""
    if pace not in ("host", "tonight", "daily"):
        raise Invalid("Choose who runs the season.")
    if pace == "daily":
        return {"runs_itself": True, "daily_at": hour, "zone": zone}
    return {"runs_itself": pace == "tonight", "daily_at": None, "zone": None}


class FormatChanges(BaseModel):
    """A setting that is left out stays as it is."""

    death_match_prize: int | None = Field(None, ge=0, le=99)
    losers_garnets: Literal["vanish", "to-winner"] | None = None
    final_wins: int | None = Field(None, ge=1, le=4)
    balances: Literal["public", "private"] | None = None
    runs_itself: bool | None = Field(None, description="Once a host sends `begin`, the server opens each match.")
    main_matches: GameKeys | None = Field(
        None,
        description="Keys from `GET /games`, or `saved/ID` for your own. Null is all in that list that fit.",
    )
    duels: GameKeys | None = Field(None, description="The same, for Death Matches and the final.")
    duel_bans: int | None = Field(None, ge=0, le=3, description="How many of `duels` each duellist may `ban`.")
    spare_token: bool | None = Field(None, description="A sole winner sends `pass-token` before anyone picks.")
    daily_at: str | None = Field(None, description="Such as `19:00`, for one episode a day. Null opens each at once.")
    zone: str | None = Field(None, max_length=64, description="Of `daily_at`, such as `Europe/London`.")
    _own_games: Sequence[OwnGameListed] = PrivateAttr(())

    @model_validator(mode="before")
    @classmethod
    def _from_a_form(cls, given: Any) -> Any:
        """A page sends a `pace` in place of the settings that it stands for."""
        if not (isinstance(given, dict) and "do" in given and "pace" in given):
            return given
        return given | pace_settings(given["pace"], given.get("hour") or "", given.get("zone") or None)

    def own_keys(self) -> list[str]:
        """The keys of the saved games on its lists."""
        return list(dict.fromkeys(filter(is_own, (*(self.main_matches or ()), *(self.duels or ())))))

    def with_own_games(self, copies: Sequence[OwnGameListed]) -> Self:
        completed = self.model_copy()
        completed._own_games = copies
        return completed

    def events_for(self, state: SeasonState) -> Sequence[SeasonEvent]:
        copies = [copy for copy in self._own_games if copy != state.own_games.get(copy.key)]
        # A refusal may name a game, and another host's must not be named.
        unnamed = [copy.playable._replace(title="A host\u2019s own game") for copy in state.own_games.values()]
        format = replace(state.season.format, **self.changes([*unnamed, *(copy.playable for copy in self._own_games)]))
        if state.season.garnets_held and format.balances == "private" != state.season.format.balances:
            raise Conflict(
                "The open Main Match shows everyone's garnets. Make balances private after it, or call it off first."
            )
        return copies if format == state.season.format else [*copies, Entered(FormatSet(format))]

    def changes(self, own: Sequence[Playable] = ()) -> dict[str, Any]:
        """The settings that it gives, as they are stored. Raises Invalid or RulesError."""
        changes: dict[str, Any] = dict.fromkeys(self.model_fields_set & _RESET_BY_NULL)
        changes |= self.model_dump(include={*FormatChanges.model_fields}, exclude_none=True)
        for name, keys in (("main_matches", self.main_matches), ("duels", self.duels)):
            if keys is not None:
                checked = checked_list(keys, duels=name == "duels", own=own)
                is_all = {*checked} == {game.key for game in all_games(duels=name == "duels")}
                changes[name] = None if is_all else checked
        if self.daily_at is not None and not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", self.daily_at):
            raise Invalid("Give each episode's hour as a time such as 19:00.").about("hour")
        if self.zone is not None:
            changes["zone"] = read_zone(self.zone).key
        return changes


class SetFormat(HostCommand, FormatChanges, verb="set-format"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return self.events_for(state)
