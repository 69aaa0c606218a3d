"""Uploaded records, and a cache of the replays that have been built."""

import asyncio
import json
import secrets
import time
import zlib
from collections.abc import Awaitable, Callable, Collection, Hashable
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from app.locks import Locks
from app.moderation.published import Publications, Published
from app.nodes import Nodes
from app.refusals import NotFound, TooLarge, Unavailable
from engines.core.record import Record, read_record, write_record
from engines.core.replay import Replay

UPLOADED = "file-"
"""Starts the id of a replay that no room stands behind."""
KEPT_SECONDS = 6 * 3600
UPLOAD_BYTES = 64_000_000
OWNER_BYTES = 2_000_000
LEAST_BYTES = 16_000
"""What even the smallest upload counts as, which bounds their number."""
CACHE_KILOBYTES = 64_000
_GONE = "That replay was of an uploaded record or a sample bout, and is no longer kept."


class _Upload(NamedTuple):
    owner: str
    data: bytes
    size: int
    title: str
    at: float


class ReplayStore(Publications):
    """An upload stays on the node that it came to, and the others ask for it there."""

    kind = "replay"

    def __init__(self, nodes: Nodes, clock: Callable[[], float] = time.monotonic) -> None:
        self._nodes = nodes
        self._uploads: TTLCache[str, _Upload] = TTLCache(UPLOAD_BYTES, KEPT_SECONDS, clock, lambda upload: upload.size)
        self._built: LRUCache[Hashable, Replay] = LRUCache(CACHE_KILOBYTES, lambda r: min(r.weight, CACHE_KILOBYTES))
        self._building = Locks()

    def keep(self, record: Record, owner: str, key: str | None = None) -> str:
        """Holds a record that is known to play, and returns its id. Only `owner`'s own oldest can make way for it.

        It is held once under the same `key`, which nobody must be able to guess.
        """
        if (id := UPLOADED + (key or secrets.token_hex(12))) in self._uploads:
            return id
        data = zlib.compress(json.dumps(write_record(record)).encode(), 1)
        if (size := max(len(data), LEAST_BYTES)) > OWNER_BYTES:
            raise TooLarge("That record is too large to keep.")
        with self._uploads.timer:  # Stops its clock, so that nothing expires between the counting and the dropping.
            own = [(old, upload.size) for old, upload in self._uploads.items() if upload.owner == owner]
            excess, freed, dropped = size + sum(held for _, held in own) - OWNER_BYTES, 0, []
            for old, held in own:
                if freed < excess:
                    freed += held
                    dropped.append(old)
            if self._uploads.currsize - freed + size > UPLOAD_BYTES:
                raise Unavailable("The server has no room for more uploaded records just now. Try again later.")
            for old in dropped:
                del self._uploads[old]
            self._uploads[id] = _Upload(owner, data, size, record.game.title_of(record.options), time.time())
        return id

    async def uploaded(self, id: str) -> Replay:
        if not (self._has(id) or any(await self._nodes.everywhere(self._has, id))):
            raise NotFound(_GONE)
        return await self.cached(id, lambda: self._read(id))

    async def with_ids(self, ids: Collection[str]) -> list[Published]:
        return [upload for some in await self._nodes.everywhere(self._with_ids_here, ids) for upload in some]

    async def take_down(self, id: str) -> None:
        await self._nodes.everywhere(self._drop, id)

    async def cached(self, key: Hashable, read: Callable[[], Awaitable[Record]]) -> Replay:
        """When a match ends its whole audience may ask at once, and one build serves them all."""
        async with self._building[key]:
            if (replay := self._built.get(key)) is None:
                replay = self._built[key] = await asyncio.to_thread(Replay, await read())
            return replay

    async def _read(self, id: str) -> Record:
        for data in filter(None, await self._nodes.everywhere(self._data_of, id)):
            return await asyncio.to_thread(read_record, zlib.decompress(data))
        raise NotFound(_GONE)

    def _with_ids_here(self, ids: Collection[str]) -> list[Published]:
        held = {id: self._uploads.get(id) for id in ids}
        return [Published(id, each.title, each.at, f"/replay/{id}", each.owner) for id, each in held.items() if each]

    def _drop(self, id: str) -> None:
        self._uploads.pop(id, None)
        self._built.pop(id, None)

    def _has(self, id: str) -> bool:
        return id in self._uploads

    def _data_of(self, id: str) -> bytes | None:
        return upload.data if (upload := self._uploads.get(id)) else None
