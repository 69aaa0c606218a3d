"""The replays in memory, and what of each a visitor may see."""

import asyncio
import secrets
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from app.locks import Locks
from app.refusals import Conflict, NotFound
from app.replays.replay import Replay
from app.rooms import export
from app.rooms.state import RoomState
from app.storage.journal import Journal
from engines.core.view import DEALER, PUBLIC, Viewer

LOOSE = "file-"
"""Starts the id of a replay that no room stands behind."""
_KILOBYTES = 64_000


class Showing(NamedTuple):
    """A replay for one visitor. Without `unsealed` they may have neither its record nor its seed."""

    id: str
    replay: Replay
    viewers: tuple[Viewer, ...]
    unsealed: bool


class Library:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._of_rooms: LRUCache[tuple[str, ...], Replay] = LRUCache(_KILOBYTES, lambda replay: replay.weight)
        self._loose: TTLCache[str, Replay] = TTLCache(_KILOBYTES, 6 * 3600, getsizeof=lambda replay: replay.weight)
        self._building = Locks()

    def keep(self, replay: Replay) -> str:
        """Holds an uploaded record or a sample bout for some hours, and returns its id."""
        id = LOOSE + secrets.token_hex(12)
        self._loose[id] = replay
        return id

    def loose(self, id: str) -> Showing:
        if id not in self._loose:
            raise NotFound("That replay was of an uploaded record or a sample bout, and is no longer kept.")
        replay = self._loose[id]
        return Showing(id, replay, _every_viewer(replay), unsealed=True)

    async def of_room(self, room: RoomState, person: str | None) -> Showing:
        if room.status != "finished":
            raise Conflict("A match can be replayed once it has ended.")
        key = (room.code, *room.names.values())
        # When a match ends its whole audience may ask at once, and one build serves them all.
        async with self._building[key]:
            if (replay := self._of_rooms.get(key)) is None:
                replay = await asyncio.to_thread(Replay, await export.record_of(room, self._journal))
                if replay.weight <= _KILOBYTES:
                    self._of_rooms[key] = replay
        if unsealed := room.record_is_for(person):
            return Showing(room.watch_code, replay, _every_viewer(replay), unsealed)
        # A substitute who gave the seat back must not learn what it did afterwards.
        own = [number for number, seat in enumerate(room.seats) if person and person in (seat.owner, seat.holder)]
        viewers: tuple[Viewer, ...] = (PUBLIC, DEALER) if person in room.dealers else (PUBLIC, *own)
        return Showing(room.watch_code, replay, viewers, unsealed)


def _every_viewer(replay: Replay) -> tuple[Viewer, ...]:
    game = replay.record.game
    seats = range(len(replay.names)) if game.has_secrets else ()
    return (PUBLIC, *seats, DEALER) if game.has_dealer else (PUBLIC, *seats)
