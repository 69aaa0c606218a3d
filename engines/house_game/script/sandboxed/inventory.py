"""The calls for a season's items.

Nothing but the script moves them while it runs, so it keeps its own count, and only its first cue has to bring them.
"""

from typing import Any

from engines.house_game.script.sandboxed.steps import make, run
from engines.house_game.script.sandboxed.values import as_whole, seat_of


def items(player: Any, item: Any = None) -> Any:
    seat = seat_of(player)
    if item is not None:
        return sum([stack["count"] for stack in _stacks_of(seat, item)])
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for stack in run.stacks:
        if stack["seat"] == seat and stack["count"]:
            name = names.setdefault(_item_key(stack["item"]), stack["item"])
            counts[name] = counts.get(name, 0) + stack["count"]
    return counts


def grant(player: Any, item: Any, count: Any = 1, secret: Any = False) -> int:
    seat, count, secret = seat_of(player), as_whole(count), bool(secret)
    if not isinstance(count, int):
        raise TypeError(f"grant needs a whole number of items, and not {repr(count)[:40]}")
    stacks = _stacks_of(seat, item)
    alike = [stack for stack in stacks if stack["secret"] == secret]
    if count > 0:
        if not alike:
            alike.append({"seat": seat, "item": " ".join(item.split()), "count": 0, "secret": secret})
            run.stacks.append(alike[0])
        return _change_stack(alike[0], count)
    change = 0
    for stack in alike + [stack for stack in stacks if stack["secret"] != secret]:
        change += _change_stack(stack, max(count - change, -stack["count"]))
    return change


def _change_stack(stack: Any, change: int) -> int:
    if change:
        make("grant", seat=stack["seat"], item=stack["item"], count=change, public=not stack["secret"])
        stack["count"] += change
    return change


def _stacks_of(seat: int, item: Any) -> list[Any]:
    if not isinstance(item, str):
        raise TypeError(f'this needs the name of an item, such as "Shield", and not {repr(item)[:40]}')
    key = _item_key(item)
    return [stack for stack in run.stacks if stack["seat"] == seat and _item_key(stack["item"]) == key]


def _item_key(name: str) -> str:
    return "".join(name.casefold().split())
