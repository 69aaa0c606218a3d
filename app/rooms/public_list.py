"""Chooses which public rooms are listed when there are too many, so that no host or address can fill the list."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Candidate(NamedTuple):
    code: str
    host: str


def in_turns(latest_first: Sequence[Candidate], opened_from: Mapping[str, str]) -> list[str]:
    """Returns the rooms' codes, with every address's first before any address's second, and likewise for hosts.

    `opened_from` has the addresses by code. A room that it lacks counts as from an address of its host's own.
    """
    by_host = _interleaved(latest_first, lambda room: room.host)
    return [room.code for room in _interleaved(by_host, lambda room: opened_from.get(room.code, room.host))]


def _interleaved(rooms: Sequence[Candidate], source_of: Callable[[Candidate], str]) -> list[Candidate]:
    seen: Counter[str] = Counter()
    turns = {}
    for room in rooms:
        turns[room] = seen[source_of(room)]
        seen[source_of(room)] += 1
    return sorted(rooms, key=turns.__getitem__)
