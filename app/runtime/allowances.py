"""How much each person may add to one room or season. Nobody's allowance depends on what another has done."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from app.refusals import Conflict
from app.runtime.commands import Charge, LogEvent
from engines.core.sizes import VALUE_BYTES, count_values

KB = 1024
LEAST_BYTES = 512
"""What even the smallest entry or message counts as, which bounds their number."""


class Allowance(NamedTuple):
    """Allowances with the same `account` count the same things, as when a host's is larger than a player's."""

    account: str
    most_bytes: int
    refusal: str


class Spending:
    """What each person has used in one room or season. It is stored on receipts, so it outlasts a restart."""

    def __init__(self) -> None:
        self._bytes: Counter[tuple[str, str]] = Counter()

    def charge(self, person: str, allowance: Allowance, size: int) -> Charge:
        """Returns the charge to store with a command of that size. Raises Conflict if it does not fit."""
        if self._bytes[person, allowance.account] + size > allowance.most_bytes:
            raise Conflict(allowance.refusal)
        return Charge(allowance.account, size)

    def add(self, person: str, charge: Charge) -> None:
        self._bytes[person, charge.account] += charge.size


def size_of_events(events: Iterable[LogEvent]) -> int:
    """Returns about the bytes that they take in memory, which is no less than they take in a match's record."""
    size = 0
    for event in events:
        encoded = msgspec.json.encode(event)
        size += max(LEAST_BYTES, len(encoded) + VALUE_BYTES * count_values(encoded))
    return size


def size_of_text(text: str) -> int:
    return max(LEAST_BYTES, len(text.encode(errors="replace")))
