"""The items that outlast a match: those that its players bring from a season, and those that its script grants.

At the table they are items like any other. One that a dealer hands out lasts only if it has the name of one of them.
"""

from collections import Counter

from msgspec.structs import replace

from engines.core.items import Holding, item_key
from engines.house_game import items
from engines.house_game.inventory import Lot
from engines.house_game.state import State


def bring(state: State) -> State:
    """Puts the items of the options before their seats. That is no move, so nobody is told of it."""
    brought = state.options.brought_items
    for each in brought:
        state = items.adding(state, each.seat, [Lot(each.item, each.count)], public=not each.secret)
    return replace(state, lasting_items=frozenset(item_key(each.item) for each in brought))


def grant(state: State, seat: int, item: str, count: int, public: bool) -> State:
    """A script gives a seat some public or secret copies, or with a negative count takes them."""
    state = replace(state, lasting_items=state.lasting_items | {item_key(item)})
    if count > 0:
        return items.give(state, [seat], (Lot(item, count),), public)
    return items.take_copies(state, seat, Lot(item, -count), public)


def held(state: State) -> list[Holding]:
    return [
        Holding(seat, stack.item, stack.count, not stack.public)
        for seat, own in enumerate(state.holdings)
        for stack in own.inventory.stacks
        if item_key(stack.item) in state.lasting_items
    ]


def changes(state: State) -> tuple[Holding, ...]:
    """What each seat has gained or lost since the start."""
    brought = [Holding(each.seat, each.item, -each.count, each.secret) for each in state.options.brought_items]
    counts: Counter[tuple[int, str, bool]] = Counter()
    names: dict[tuple[int, str, bool], str] = {}
    for each in (*brought, *held(state)):
        key = each.holder, item_key(each.item), each.secret
        counts[key] += each.count
        names.setdefault(key, each.item)
    return tuple(Holding(key[0], names[key], count, key[2]) for key, count in counts.items() if count)
