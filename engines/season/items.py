"""Named items. Like garnets, they change only by a line of the ledger, and never go below zero.

A player's public copies of an item and their secret ones are counted apart, and a copy stays what it is wherever it
goes. So a public line never depends on a secret one, even for the spelling of its item's name.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engines.core.errors import RulesError
from engines.core.items import Holding, item_key
from engines.core.text import isolated
from engines.season.entries import GaveItem, Granted, SpentItem
from engines.season.state import ItemChange, LedgerLine, Season

SPENT = "Spent"
MOST_KINDS_BROUGHT = 50
MOST_COPIES_BROUGHT = 1_000_000
"""A table has room for only so many of a player's public items, and as many secret ones. Any more stay behind."""


def count_of(season: Season, player: int, item: str, secret: bool) -> int:
    holding = season.items.get((player, item_key(item), secret))
    return holding.count if holding else 0


def spelled(season: Season, player: int, item: str, secret: bool) -> str:
    """The item's name as everyone knows it, or else as its holder does, or else as it is given."""
    key = item_key(item)
    for holder in range(len(season.cast)):
        if public := season.items.get((holder, key, False)):
            return public.item
    own = season.items.get((player, key, secret))
    return own.item if own else item


def amount(item: str, count: int) -> str:
    """A name is never made plural."""
    return isolated(item) if count == 1 else f"{isolated(item)} \N{MULTIPLICATION SIGN}{count}"


def grant(season: Season, entry: Granted, at: float) -> Season:
    if entry.player not in season.living:
        raise RulesError("Only a player who is still in the season has items.")
    if not entry.count:
        raise RulesError("Grant at least 1, or give a number below 0 to take some.")
    reason = "Granted by the host" if entry.count > 0 else "Taken by the host"
    return _post(season, Holding(entry.player, entry.item, entry.count, entry.secret), reason, at)


def give(season: Season, gift: GaveItem, at: float) -> Season:
    if gift.giver == gift.to or not {gift.giver, gift.to} <= {*season.living}:
        raise RulesError("Items pass only between two players who are still in the season.")
    if gift.count < 1:
        raise RulesError("Give at least 1.")
    # The giver's own spelling could carry a message.
    item = spelled(season, gift.giver, gift.item, gift.secret)
    season = _post(season, Holding(gift.giver, item, -gift.count, gift.secret), f"Gift to {season.names[gift.to]}", at)
    return _post(season, Holding(gift.to, item, gift.count, gift.secret), f"Gift from {season.names[gift.giver]}", at)


def spend(season: Season, entry: SpentItem, at: float) -> Season:
    if entry.count < 1:
        raise RulesError("Spend at least 1.")
    return _post(season, Holding(entry.player, entry.item, -entry.count, entry.secret), SPENT, at)


def brought_to(season: Season, players: Sequence[int]) -> list[Holding]:
    """What these players take to a table, by seat."""
    kinds, brought = Counter[tuple[int, bool]](), []
    for each in season.items.values():
        kinds[each.holder, each.secret] += 1
        if each.holder in players and kinds[each.holder, each.secret] <= MOST_KINDS_BROUGHT:
            brought.append(replace(each, holder=players.index(each.holder), count=min(each.count, MOST_COPIES_BROUGHT)))
    return sorted(brought, key=lambda each: each.secret)


def post_changes(season: Season, changes: Iterable[Holding], reason: str, at: float) -> Season:
    """Takes only what there is. A refusal would stop a result, or show a host who is playing a rival's secret."""
    for change in changes:
        count = max(change.count, -count_of(season, change.holder, change.item, change.secret))
        short = "" if count == change.count else f" (of {change.count}; there were {'no more' if count else 'none'})"
        season = _post(season, replace(change, count=count), reason + short, at)
    return season


def forfeit(season: Season, at: float) -> Season:
    """The items of those who are out vanish."""
    living, reasons = season.living, {each.player: each.how.capitalize() for each in season.exits}
    for each in [each for each in season.items.values() if each.holder not in living]:
        lost = replace(each, count=-each.count)
        season = _post(season, lost, reasons.get(each.holder, "Left the cast"), at, is_forfeit=True)
    return season


def undoing(lines: Iterable[LedgerLine]) -> list[Holding]:
    """The changes that would undo what these lines did to items."""
    undone: dict[tuple[int, str, bool], Holding] = {}
    for line in lines:
        if change := line.item:
            key = line.player, item_key(change.name), change.secret
            so_far = undone.get(key, Holding(line.player, change.name, 0, change.secret))
            undone[key] = replace(so_far, count=so_far.count - change.change)
    return [each for each in undone.values() if each.count]


def after_amendment(season: Season, lines: Iterable[LedgerLine], reason: str, at: float) -> Season:
    """An amended result leaves what its match did to items. Only who is out may differ from what its `lines` have."""
    spared = [line for line in lines if line.item and line.item.is_forfeit and line.player in season.living]
    for change in undoing(spared):
        season = _post(season, change, reason, at, is_forfeit=True)
    return forfeit(season, at)


def _post(season: Season, change: Holding, reason: str, at: float, *, is_forfeit: bool = False) -> Season:
    player, secret = change.holder, change.secret
    name, had = spelled(season, player, change.item, secret), count_of(season, player, change.item, secret)
    if had + change.count < 0:
        raise RulesError(
            f"{season.names[player]} has {f'only {amount(name, had)}' if had else f'no {isolated(name)}'}."
        )
    key, left = (player, item_key(name), secret), had + change.count
    holdings = {**season.items, key: Holding(player, name, left, secret)}
    if not left:
        del holdings[key]
    moved = ItemChange(name, change.count, left, secret, is_forfeit)
    line = LedgerLine(at, player, season.cast[player].name, 0, season.balances[player], reason, moved)
    return replace(season, items=holdings, ledger=(*season.ledger, line))
