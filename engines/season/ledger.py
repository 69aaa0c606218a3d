"""Garnets. A balance changes only by a new line of the ledger, and never goes below zero."""

from msgspec.structs import replace

from engines.core.errors import RulesError
from engines.core.text import counted
from engines.season.entries import Adjusted, Gave
from engines.season.state import LedgerLine, Season

MOST_AT_ONCE = 999
"""Stored adjustments are checked against this again whenever they are read, so it may never be lowered."""


def post(season: Season, player: int, change: int, reason: str, at: float) -> Season:
    if not change:
        return season
    who = season.cast[player]
    balance = who.garnets + change
    if balance < 0:
        raise RulesError(f"{who.name} has only {counted(who.garnets, 'garnet')}, and cannot lose {-change}.")
    return replace(
        season,
        cast=(*season.cast[:player], replace(who, garnets=balance), *season.cast[player + 1 :]),
        ledger=(*season.ledger, LedgerLine(at, player, change, balance, reason)),
    )


def give(season: Season, gift: Gave, at: float) -> Season:
    if gift.giver == gift.to or not {gift.giver, gift.to} <= {*season.living}:
        raise RulesError("Garnets pass only between two players who are still in the season.")
    if gift.garnets < 1:
        raise RulesError("Give at least 1 garnet.")
    if season.garnets_held:
        raise RulesError("The Main Match holds everyone's garnets. Give them there.")
    season = post(season, gift.giver, -gift.garnets, f"Gift to {season.cast[gift.to].name}", at)
    return post(season, gift.to, gift.garnets, f"Gift from {season.cast[gift.giver].name}", at)


def adjust(season: Season, adjustment: Adjusted, at: float) -> Season:
    if adjustment.player not in season.living:
        raise RulesError("Only a player who is still in the season has garnets.")
    if not 1 <= abs(adjustment.garnets) <= MOST_AT_ONCE:
        raise RulesError(f"Adjust by 1 to {MOST_AT_ONCE} garnets, up or down.")
    if not adjustment.reason:
        raise RulesError("Give a reason: everyone will see it in the ledger.")
    if season.garnets_held:
        return replace(season, waiting=(*season.waiting, adjustment))
    return post(season, adjustment.player, adjustment.garnets, f"Host: {adjustment.reason}", at)


def release(season: Season, at: float) -> Season:
    """Makes the adjustments that were waiting. Nobody could know the balance then, so one takes only what there is."""
    for waited in season.waiting:
        change = max(waited.garnets, -season.cast[waited.player].garnets)
        short = "" if change == waited.garnets else f" (of {waited.garnets}; there were no more)"
        season = post(season, waited.player, change, f"Host: {waited.reason}{short}", at)
    return replace(season, waiting=())
