"""Which of the host's tools can be used now."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.season.progress import FEWEST_PLAYERS


class Tools(Struct, frozen=True):
    may_record_main_match: bool
    duelists: list[int]
    """The players of the duels whose result can be recorded by hand."""
    amendable_players: list[int]
    may_remove: bool
    balances_stay_public: bool


def tools(view: SeasonView) -> Tools | None:
    if not view.role.hosts:
        return None
    season, is_main = view.season, view.season.stage == "main-match"
    unopened = [player for match in season.due_matches if match not in season.open for player in match.players]
    played = season.living + season.episodes[-1].eliminated + season.removed_since if season.amendable else ()
    return Tools(
        may_record_main_match=is_main and len(unopened) >= FEWEST_PLAYERS,
        duelists=[] if is_main else unopened,
        amendable_players=sorted(played),
        may_remove=season.has_started and season.stage != "over",
        balances_stay_public=season.garnets_held and season.format.balances == "public",
    )
