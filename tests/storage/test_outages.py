import asyncio
import time
from types import SimpleNamespace

import pytest

from app.rooms import queries
from app.runtime.commands import SERVER
from app.storage import clock as clock_module
from app.storage.clock import Clock
from tests.support.clients import ok, refused
from tests.support.site import live_site
from tests.support.waiting import until


async def health(server):
    return (await server.public.get("/healthz")).status_code


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_play_stands_still_while_postgresql_is_down_and_then_goes_on(tmp_path, postgres, postgres_url, mode):
    async with live_site(tmp_path, postgres_url) as live:
        room, clock = await live.match(), live.site.database.clock
        ada, bo = room.people
        ok(await ada.bid(room, 2))
        page, deadline = await bo.page(room), (await bo.table(room))["deadline"]
        assert await health(live) == 200

        await asyncio.to_thread(postgres.stop, mode)
        assert "Not saved" in refused(await bo.bid(room, 3, id="a"), 503)
        await page.see("cannot reach its database")
        stopped_at = clock.now()
        assert await health(live) == 503
        refused(await live.public.api("POST", "/players", {"name": "Cy"}), 503)
        refused(await ada.api("POST", "/rooms", {"game": "oxing-ring"}), 503)
        assert "data-frozen-at" in (await ada.page(room)).html
        assert (await ada.table(room))["deadline"] is None
        assert clock.now() == stopped_at

        await asyncio.to_thread(postgres.start)
        await until(lambda: clock.running)
        assert await health(live) == 200
        assert (await bo.table(room))["deadline"] > deadline
        assert ok(await bo.bid(room, 1, id="a"))["view"]["history"][0]["bids"] == [2, 1]


@pytest.fixture
def wait(monkeypatch):
    """Makes time pass for every `Clock`, and for nothing else."""
    passed = [0]
    monkeypatch.setattr(clock_module, "time", SimpleNamespace(monotonic=lambda: sum(passed), time=lambda: sum(passed)))
    return passed.append


def test_a_hung_database_stops_the_clock_too(wait):
    clock = Clock()
    clock.run_from(100)
    wait(1)
    reading = clock.now()
    wait(300)
    assert clock.now() == 100 + Clock.LEAD
    clock.stored(reading)
    wait(1)
    assert clock.now() == 101 + Clock.LEAD
    assert clock.wall(clock.now()) == 302


async def test_five_minutes_of_downtime_are_given_back(stored, monkeypatch):
    room = await stored.match(turn_seconds=200)
    ok(await room.host.bid(room, 2))
    await stored.stop()
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + 300, time=lambda: time.time() + 300)
    monkeypatch.setattr(clock_module, "time", later)
    await stored.start()
    table = (await stored.site.rooms.view(room.code, SERVER, queries.table)).play
    assert (table.turn, table.view.has_bid) == (1, (True, False))
    assert 150 < table.deadline - later.time() < 200 + Clock.LEAD + 1
