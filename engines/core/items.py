"""Named items, such as black garnets, which players keep from one match of a season to the next."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

LONGEST_ITEM_NAME = 200
_ITEM_CALL = re.compile(r"(?<![\w.])(def +)?(items|grant) ?\(")


class Holding(Struct, frozen=True):
    """A stored format: someone's public copies of an item or their secret ones, or a change in those."""

    holder: int
    """A seat in a match, and a player in a season."""
    item: str
    count: int
    secret: bool = False


def item_key(name: str) -> str:
    """Names that differ only by case or spaces are one item's. A script's calls have a copy of this rule."""
    return "".join(name.casefold().split())


def item_calls_in(script: str) -> frozenset[str]:
    """Returns which of `items` and `grant` a script calls. Many have a dict's `.items()`, or their own of that name."""
    found = _ITEM_CALL.findall(script)
    return frozenset(name for _, name in found) - {name for is_own, name in found if is_own}


@runtime_checkable
class ItemGame(Protocol):
    """A game to which players can bring a season's items."""

    def item_options(self, options: Mapping[str, Any], held: Sequence[Holding]) -> dict[str, object]:
        """The options to add to `options` in a season. Their `items` is None if such a match has no use for any.

        That must never depend on what is `held`, or it would show whether anyone has a secret item.
        """

    def item_changes(self, state: Any) -> tuple[Holding, ...]:
        """What each seat has gained or lost, of the items that outlast the match."""
