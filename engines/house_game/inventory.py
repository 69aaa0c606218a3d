"""The items that a seat holds, by name and count, and what its player may do with them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from engines.core.text import isolated


class Lot(Struct, frozen=True):
    """Some copies of one item."""

    item: str
    count: int

    @property
    def label(self) -> str:
        return self.item if self.count == 1 else f"{isolated(self.item)} \N{MULTIPLICATION SIGN}{self.count}"


class Stack(Lot, frozen=True):
    """A seat's secret copies of an item, or its public ones."""

    public: bool
    may_give: bool
    may_spend: bool


class Permission(Struct, frozen=True):
    give: bool = False
    spend: bool = False


class Permissions(Struct, frozen=True, dict=True):
    """What the dealer lets players do with their items. A player learns it only of those that they hold."""

    usual: Permission = Permission()
    exceptions: tuple[tuple[str, Permission], ...] = ()

    @cached_property
    def by_item(self) -> dict[str, Permission]:
        return dict(self.exceptions)

    def of(self, item: str) -> Permission:
        return self.by_item.get(item, self.usual)

    def stack(self, item: str, count: int, public: bool) -> Stack:
        allowed = self.of(item)
        return Stack(item, count, public, allowed.give, allowed.spend)


class Inventory(Struct, frozen=True, dict=True):
    stacks: tuple[Stack, ...] = ()
    """In the order in which they came."""

    @cached_property
    def by_key(self) -> dict[tuple[str, bool], Stack]:
        return {(stack.item, stack.public): stack for stack in self.stacks}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(item for item, _ in self.by_key))

    @property
    def shown(self) -> tuple[Lot, ...]:
        """What everyone knows that it has."""
        return tuple(Lot(stack.item, stack.count) for stack in self.stacks if stack.public)

    def count(self, item: str, public: bool) -> int:
        stack = self.by_key.get((item, public))
        return stack.count if stack else 0

    def total(self, item: str) -> int:
        return self.count(item, public=False) + self.count(item, public=True)

    def plus(self, lots: Iterable[Lot], public: bool, permissions: Permissions) -> "Inventory":
        """A negative count takes copies away."""
        by_key = dict(self.by_key)
        for lot in lots:
            key = (lot.item, public)
            count = lot.count + (by_key[key].count if key in by_key else 0)
            if count:
                by_key[key] = permissions.stack(lot.item, count, public)
            else:
                del by_key[key]
        return Inventory(tuple(by_key.values()))

    def under(self, permissions: Permissions) -> "Inventory":
        return Inventory(tuple(permissions.stack(each.item, each.count, each.public) for each in self.stacks))


def merged(lots: Sequence[Lot]) -> tuple[Lot, ...]:
    """Returns one lot for each item that is named."""
    counts: dict[str, int] = {}
    for lot in lots:
        counts[lot.item] = counts.get(lot.item, 0) + lot.count
    return tuple(Lot(item, count) for item, count in counts.items())
