"""The steps of a duel's draw that a season takes by itself, whoever runs it."""

from app.rooms.commands import lobby
from app.seasons import events
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.season import entries, seed_chain


def next_step(state: SeasonState) -> list[SeasonEvent]:
    season, duels = state.season, state.duel_list
    if state.shut or season.stage == "over":
        return []
    lacks_seeds = not season.commitment or season.seeds_used == seed_chain.LENGTH
    if lacks_seeds and (season.has_started or season.stage == "final"):
        secret = lobby.new_seed()
        return [events.DrawSecretSet(secret), Entered(entries.DrawsCommitted(seed_chain.seed_of(secret, 0)))]
    for match in duels.unopened:
        draw = duels.draw_of(match)
        if draw is None and (season.format.duel_bans or state.running.status == "running"):
            return [Entered(duels.opening(match))]
        if draw and not draw.result and not draw.to_ban:
            return [Entered(duels.drawing(match, state.draw_secret))]
    return []
