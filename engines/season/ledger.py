"""Garnets. A balance changes only by a new line of the ledger, and never goes below zero."""

from collections.abc import Sequence

from msgspec.structs import replace

from engines.core.errors import RulesError
from engines.core.text import counted, isolated, listed
from engines.season import items
from engines.season.entries import Adjusted, Gave
from engines.season.state import LedgerLine, Season

MOST_AT_ONCE = 999
"""Stored adjustments are checked against this again whenever they are read, so it may never be lowered."""


def post(season: Season, player: int, change: int, reason: str, at: float) -> Season:
    """Writes a line, unless nothing changes."""
    return write_line(season, player, change, reason, at) if change else season


def empty(season: Season, player: int, reason: str, at: float) -> Season:
    """For a player who is going out."""
    return post(season, player, -season.balances[player], reason, at)


def write_line(season: Season, player: int, change: int, reason: str, at: float) -> Season:
    who = season.cast[player]
    balance = season.balances[player] + change
    if balance < 0:
        raise RulesError(
            f"{who.name} has only {counted(season.balances[player], 'garnet')}, and cannot lose {-change}."
        )
    return replace(
        season,
        balances=(*season.balances[:player], balance, *season.balances[player + 1 :]),
        ledger=(*season.ledger, LedgerLine(at, player, who.name, change, balance, reason)),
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
    """Writes a line for each adjustment that waited. Nobody could know the balance, so one takes only what there is."""
    for waited in (each for each in season.waiting if each.player in season.living):
        change = max(waited.garnets, -season.balances[waited.player])
        left = "no more" if change else "none"
        short = "" if change == waited.garnets else f" (of {waited.garnets}; there were {left})"
        season = write_line(season, waited.player, change, f"Host: {waited.reason}{short}", at)
    return replace(season, waiting=())


def reverse(season: Season, lines: Sequence[LedgerLine], reason: str, at: float) -> Season:
    """Undoes `lines` by new ones."""
    season = items.post_changes(season, items.undoing(lines), reason, at)
    lines = [line for line in lines if line.item is None]
    balances = {line.player: season.balances[line.player] for line in lines}
    for line in lines:
        balances[line.player] -= line.change
    if short := [f"{isolated(season.names[player])} by +{-left}" for player, left in balances.items() if left < 0]:
        raise RulesError(
            f"That would take back garnets that have since been given away or deducted. Adjust {listed(short)} first."
        )
    # What is given back comes first, so that no balance dips below zero on the way.
    twice = len(balances) < len(lines)
    for line in sorted(lines, key=lambda line: line.change) if twice else reversed(lines):
        season = post(season, line.player, -line.change, reason, at)
    return season
