"""A list that is only ever added to, for what a long match gathers by the thousand."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar, overload

T = TypeVar("T")
BLOCK = 256


class Series(Sequence[T]):
    """It is immutable, and equals a tuple of the same items. Adding to a tuple copies it, and this copies one block.

    A series shares its full blocks with the one that it was made from, so comparing the two is quick as well.
    """

    __slots__ = ("_blocks", "_rest")

    def __init__(self, blocks: tuple[tuple[T, ...], ...] = (), rest: tuple[T, ...] = ()) -> None:
        self._blocks, self._rest = blocks, rest

    def plus(self, *items: T) -> "Series[T]":
        blocks, rest = self._blocks, self._rest + items
        while len(rest) >= BLOCK:
            blocks, rest = (*blocks, rest[:BLOCK]), rest[BLOCK:]
        return Series(blocks, rest)

    def __len__(self) -> int:
        return BLOCK * len(self._blocks) + len(self._rest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._blocks, self._rest)

    @overload
    def __getitem__(self, place: int) -> T: ...

    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...

    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        if isinstance(place, int):
            block, within = divmod(range(len(self))[place], BLOCK)
            return self._block(block)[within]
        places = range(len(self))[place]
        if places.start == 0 and places.step == 1:
            block, within = divmod(len(places), BLOCK)
            return Series(self._blocks[:block], self._block(block)[:within])
        return tuple(self[each] for each in places)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Series):
            return len(self) == len(other) and self._rest == other._rest and self._blocks == other._blocks
        return isinstance(other, tuple) and len(self) == len(other) and tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Series{tuple(self)!r}"

    def for_json(self) -> Any:
        return tuple(self)

    def _block(self, number: int) -> tuple[T, ...]:
        return self._blocks[number] if number < len(self._blocks) else self._rest
