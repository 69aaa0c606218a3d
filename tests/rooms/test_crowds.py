"""Many spectators, and many lobbies that nobody comes back to."""

import asyncio
import gc
import time
import weakref
from types import SimpleNamespace

import pytest

from app.rooms import codes, listing
from app.rooms.commands.opening import OpenLobby
from app.runtime.commands import Sender
from app.runtime.registry import IDLE_AFTER
from app.storage.backends import READERS
from tests.support.clients import ok
from tests.support.site import live_site


@pytest.mark.one_node
async def test_play_goes_on_with_200_spectators_on_a_pool_of_5(tmp_path, postgres_url, no_errors):
    assert READERS == 5
    async with live_site(tmp_path, postgres_url) as live:
        room = await live.match(turn_seconds=None)
        # With identities, so that each has to be looked up, and after a restart, so that none is cached.
        people = [await live.person(f"Fan {number}") for number in range(200)]
        await live.restart()
        crowd = []
        for first in range(0, 200, 25):
            crowd += await asyncio.gather(*(fan.page(room, watching=True) for fan in people[first : first + 25]))
        await crowd[0].see(">200 watching")
        assert live.site.database.backend.engine.pool.checkedout() == 1, "only the writer holds a connection"
        for person in room.people:
            ok(await person.bid(room, 1))
        await room.host.resign(room)
        assert len((await room.host.record(room))["entries"]) == 3
        for page in crowd:
            await page.see('data-status="finished"')


@pytest.mark.one_node
@pytest.mark.thorough
async def test_1000_empty_lobbies_leave_memory_and_later_the_lists(live, monkeypatch):
    ada, rooms, lists = await live.person("Ada"), live.site.rooms, live.site.room_lists

    async def lobby():
        code = codes.new_code(codes.CODE_LENGTH)
        await rooms.send(code, Sender(ada.id, ada.name), OpenLobby(game="oxing-ring", public=True))
        return weakref.ref(rooms.loaded[code])

    made = []
    for _ in range(10):
        made += await asyncio.gather(*(lobby() for _ in range(100)))
    assert len(rooms.loaded) == 1000
    await live.skip(IDLE_AFTER + 1)
    gc.collect()
    assert (len(rooms.loaded), sum(room() is not None for room in made)) == (0, 0)

    for hours, public, own in ((0, 1000, 1000), (2, 0, 1000), (49, 0, 0)):
        monkeypatch.setattr(listing, "time", SimpleNamespace(time=lambda hours=hours: time.time() + hours * 3600))
        assert (len(await lists.public({}, 2000)), len(await lists.open_for(ada.id, 2000))) == (public, own)
