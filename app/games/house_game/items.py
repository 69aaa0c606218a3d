"""What a table shows of items and of the scoreboard, and which forms it offers for them."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from app.games.house_game.showing import element_key, is_at_desk
from engines.core.text import isolated, listed
from engines.core.view import Outcome
from engines.house_game.fields import MOST_OPTIONS
from engines.house_game.inventory import Lot, Permission, Permissions, Stack
from engines.house_game.options import HouseOptions
from engines.house_game.standings import ScoreRow, score_rows
from engines.house_game.view import Truth

Names = tuple[str, ...]
_MOST_NAMED = 8
_MAY = {
    Permission(give=False, spend=False): "neither give nor spend",
    Permission(give=True, spend=False): "give",
    Permission(give=False, spend=True): "spend",
    Permission(give=True, spend=True): "give and spend",
}


class ItemOption(NamedTuple):
    key: str
    item: str


class Allowed(NamedTuple):
    text: str
    is_used: bool


class ItemTool(NamedTuple):
    names: Names
    in_play: list[ItemOption]
    allowed: Allowed


def item_tool(
    deals: bool,
    status: str,
    options: HouseOptions,
    is_taken_over: bool,
    names: Names,
    truth: Truth | None,
    item_permissions: Permissions | None,
) -> ItemTool | None:
    if not (truth and item_permissions and is_at_desk(deals, status, options, is_taken_over)):
        return None
    in_play = sorted(
        _options(stack for stacks in truth.inventories for stack in stacks), key=lambda option: option.item
    )
    is_used = bool(truth.transfers) or item_permissions != Permissions()
    return ItemTool(names, in_play, Allowed(_tell_permissions(item_permissions), is_used))


def _tell_permissions(permissions: Permissions) -> str:
    clauses = []
    for permission, verbs in _MAY.items():
        items = [isolated(item) for item, own in permissions.by_item.items() if own == permission != permissions.usual]
        if len(items) > _MOST_NAMED:
            items[_MOST_NAMED:] = ["more"]
        if items:
            clauses.append(f"Players may {verbs} {listed(items)}.")
    usual = (
        f"They may {_MAY[permissions.usual]} the rest." if clauses else f"Players may {_MAY[permissions.usual]} items."
    )
    return " ".join([*clauses, usual])


class ItemMoves(NamedTuple):
    spendable: list[ItemOption]
    givable: list[ItemOption]
    receivers: list[tuple[int, str]]


def item_moves(
    names: Names, seat: int | None, live: bool, status: str, my_inventory: tuple[Stack, ...] = ()
) -> ItemMoves | None:
    spendable = _options(stack for stack in my_inventory if stack.may_spend)
    givable = _options(stack for stack in my_inventory if stack.may_give)
    if not ((spendable or givable) and live and status == "playing"):
        return None
    return ItemMoves(spendable, givable, [(other, name) for other, name in enumerate(names) if other != seat])


def _options(stacks: Iterable[Stack]) -> list[ItemOption]:
    items = dict.fromkeys(stack.item for stack in stacks)
    return [ItemOption(element_key(item), item) for item in islice(items, MOST_OPTIONS)]


def own_labels(stacks: Iterable[Stack]) -> list[str]:
    return [f"{each.label} (public)" if each.public else each.label for each in stacks]


def labels_by_seat(seats: int, shown_items: tuple[tuple[Lot, ...], ...], truth: Truth | None) -> list[list[str]]:
    """Returns every item for someone who knows all, and otherwise the public ones."""
    if truth and truth.inventories:
        return [own_labels(own) for own in truth.inventories]
    return [[lot.label for lot in lots] for lots in shown_items or [()] * seats]


class Scoreboard(NamedTuple):
    rows: list[ScoreRow]
    names: Names


def scoreboard(
    has_scoreboard: bool,
    outcome: Outcome | None,
    names: Names,
    tie_order: tuple[int, ...],
    shown_points: tuple[int, ...],
) -> Scoreboard | None:
    if outcome or not has_scoreboard:
        return None
    return Scoreboard(score_rows(tie_order, shown_points, (), None, None, None), names)
