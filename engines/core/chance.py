"""Chance: the one way that luck enters a game."""

import hashlib
import hmac
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from engines.core.errors import ChanceError

Drawn = int | str
T = TypeVar("T", bound=Drawn)


class Chance(ABC):
    """The luck of one entry. `drawn` lists what it has given so far."""

    def __init__(self) -> None:
        self.drawn: list[Drawn] = []

    def pick(self, values: Sequence[T]) -> T:
        """One of `values`, each as likely as any other."""
        value = values[self._choose(values)]
        self.drawn.append(value)
        return value

    @abstractmethod
    def _choose(self, values: Sequence[Drawn]) -> int:
        """The index of the next value."""


class SeededChance(Chance):
    """Live chance. Draw number n of a match depends on its seed and n alone, so nothing can be re-rolled."""

    def __init__(self, seed: str, draws_so_far: int = 0) -> None:
        super().__init__()
        self._key = seed.encode()
        self._first = draws_so_far

    def _choose(self, values: Sequence[Drawn]) -> int:
        return self._number(len(self.drawn)) % len(values)

    def upcoming(self, count: int) -> list[int]:
        """The numbers behind its next draws. Each picks the value whose index it is, modulo how many there are."""
        return [self._number(len(self.drawn) + ahead) for ahead in range(count)]

    def _number(self, draw: int) -> int:
        return int.from_bytes(hmac.digest(self._key, str(self._first + draw).encode(), "sha256"))


class RecordedChance(Chance):
    """Chance as a record or a log tells it."""

    def __init__(self, recorded: Sequence[Drawn]) -> None:
        super().__init__()
        self._recorded = recorded

    def _choose(self, values: Sequence[Drawn]) -> int:
        place = len(self.drawn)
        if place == len(self._recorded):
            raise ChanceError(f"chance is missing: value {place + 1} should be one of {_spell(values)}")
        value = self._recorded[place]
        if value not in values:
            raise ChanceError(
                f"chance value {place + 1} is impossible: {_spell([value])} is not one of {_spell(values)}"
            )
        return values.index(value)

    def finish(self) -> None:
        """Raises ChanceError unless every recorded value was used."""
        if spare := self._recorded[len(self.drawn) :]:
            raise ChanceError(f"chance has spare values that nothing called for: {_spell(spare)}")


def commitment(seed: str) -> str:
    """What is public of a seed from the start of its match."""
    return hashlib.sha256(seed.encode()).hexdigest()


def _spell(values: Sequence[Drawn]) -> str:
    return ", ".join(json.dumps(value) for value in values[:200])[:200]
