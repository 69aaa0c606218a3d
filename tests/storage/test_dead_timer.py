import time
from datetime import datetime
from types import SimpleNamespace

from app.storage import clock
from tests.support.clients import ok
from tests.support.process import server_process
from tests.support.site import live_site
from tests.support.waiting import until


async def test_a_kill_with_20_seconds_left_keeps_the_bid_and_the_time_and_times_out_once(tmp_path, monkeypatch):
    async with live_site(tmp_path) as live:
        room = await live.match(turn_seconds=3600)
        await live.skip(3600 - 20)
    ada = room.host
    async with server_process(tmp_path) as killed:
        ada.server = killed
        deadline = datetime.fromisoformat(ok(await ada.bid(room, 2, turn=1))["deadline"]).timestamp()
        left = deadline - time.time()
        await killed.kill()

    # Five minutes later, and held there, so that the time left can be read exactly.
    later = time.monotonic() + 300, time.time() + 300
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: later[0], time=lambda: later[1]))
    async with live_site(tmp_path) as live:
        ada.server, journal = live, live.site.journal
        given_back = await live.wake_clock(room) - live.site.database.clock.now()
        assert 0 < given_back <= 20.1
        assert given_back > left - 5
        stored = len(await journal.read(room.code))
        await live.skip(21)
        await until(lambda: journal.read(room.code, stored))
        await live.restart()
        assert (await ada.table(room))["view"]["history"][0]["bids"] == [2, 0]
        await ada.resign(room)
        assert sum("timeout" in entry for entry in (await ada.record(room))["entries"]) == 1
