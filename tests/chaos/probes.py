"""Rooms in which a move can be made at any moment, to time how long one waits."""

import asyncio
import time
from contextlib import suppress

from app.nodes.single import shard_of
from engines.core.view import DEALER
from tests.chaos.courier import LOST, new_id, new_people, open_socket
from tests.chaos.players import Kind, open_room
from tests.support.clients import PageSocket

MOST_MOVES = 60
_KIND = Kind("house-game", 0, 2, {})


class Probe:
    """A dealer who makes announcements from a page. `refusals` has all that the page would have shown them."""

    def __init__(self, cluster, random):
        self.refusals = []
        self._cluster, self._random = cluster, random
        self._dealer = self._courier = None

    @property
    def shard(self):
        return shard_of(self._courier.path.rpartition("/")[2])

    async def renew(self):
        """A long log would be slow to load, which is not what is being timed."""
        if not self._courier or len(self._courier.notes.acknowledged) >= MOST_MOVES:
            await self.open_another()

    async def open_another(self):
        await self.finish()
        self._dealer = self._dealer or (await new_people(self._cluster, 1))[0]
        self._courier = await open_room(self._cluster, self._random, _KIND, self._dealer, [])

    async def finish(self):
        if self._courier:
            await self._courier.must(self._dealer, "commands", type="end")

    async def move(self, is_enough=lambda: True):
        """Moves once, and then until `is_enough`. Gives the longest wait for an answer, reconnections included."""
        id, began, longest = new_id("move"), time.monotonic(), 0
        while True:
            with suppress(*LOST):
                async with open_socket(self._cluster, f"{self._courier.page}/socket", self._dealer.cookie) as socket:
                    page, action = PageSocket(socket), {"type": "announce", "text": "Hear ye"}
                    while not (refusal := (await page.do("move", action=action, id=id)).get("refusal")):
                        self._courier.note(id, (DEALER, "announce"))
                        longest = max(longest, time.monotonic() - began)
                        if is_enough() or len(self._courier.notes.acknowledged) > 2 * MOST_MOVES:
                            return longest
                        await asyncio.sleep(0.1)
                        id, began = new_id("move"), time.monotonic()
                    self.refusals.append(refusal)
            await asyncio.sleep(0.03)
