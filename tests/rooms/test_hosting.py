from tests.support.clients import ok, refused
from tests.support.waiting import until


async def test_each_power_is_announced_to_all_and_noted_in_the_record(servers):
    room = await servers.match()
    host, bo = [await person.page(room) for person in room.people]
    watcher = await servers.public.page(room, watching=True)
    uses = [
        (host, "pause", {}, "Ada paused the match."),
        (host, "resume", {}, "Ada resumed the match."),
        (host, "add-time", {"seconds": 30}, "Ada added 30 seconds to the clock."),
        (host, "list", {"public": True}, "Ada made the room public."),
        (bo, "leave", {}, "Bo left their seat."),
        (host, "offer-seat", {"seat": 1}, "Ada invited a substitute for Bo."),
        (host, "pause", {}, "Ada paused the match."),
        (host, "give-to-bot", {"seat": 1, "bot": "random"}, "Ada gave the seat of Bo to Bramble Bot (random)."),
        (bo, "reclaim", {}, "Bo is back in their seat."),
        (host, "hand-over", {"seat": 1}, "Ada made Bo the host."),
        (bo, "end", {}, "Bo ended the match."),
    ]
    for page, command, fields, notice in uses:
        await page.must(command, **fields)
        assert notice in await watcher.fresh()
    entries = (await servers.public.record(room))["entries"]
    assert [entry["note"] for entry in entries if "note" in entry] == [notice for *_, notice in uses]
    assert (await room.host.table(room))["view"]["outcome"] == {"winners": [], "reason": "abandoned"}


async def test_a_pause_stops_bids_but_not_resigning_and_is_noted_once(servers):
    room = await servers.match()
    host, bo = await room.host.page(room), room.people[1]
    for command in ("resume", "pause", "pause"):
        await host.must(command)
    assert "paused" in refused(await bo.bid(room, 1), 409)
    table = await bo.table(room)
    assert (table["paused"], table["deadline"], table["awaited"]) == (True, None, [])
    assert (await bo.resign(room))["paused"] is False
    assert sum("note" in entry for entry in (await bo.record(room))["entries"]) == 1


async def test_powers_need_a_match_in_play_and_adding_time_a_clock(servers):
    room = await servers.lobby(turn_seconds=None)
    host = await room.host.page(room)
    for command in ("pause", "resume", "add-time", "end"):
        assert "not started" in await host.refused(command, seconds=5)
    await host.must("start")
    assert "no clock" in await host.refused("add-time", seconds=5)
    for seconds in (0, -5, 10**9, "soon"):
        assert "seconds" in await host.refused("add-time", seconds=seconds)
    await host.must("end")
    for command in ("pause", "resume", "add-time", "end"):
        assert "has ended" in await host.refused(command, seconds=5)


async def test_added_time_is_told_in_its_largest_unit(servers):
    room = await servers.match(turn_seconds=86400)
    host = await room.host.page(room)
    await host.must("add-time", seconds=86400)
    assert "added 1 day to the clock" in host.html


async def test_a_host_who_leaves_their_seat_is_succeeded_at_once_with_no_secret(servers):
    room = await servers.match()
    host, bo = [await person.page(room) for person in room.people]
    ok(await room.host.bid(room, 3))
    await host.must("leave")
    await bo.must("pause")
    assert (await room.people[1].table(room))["view"]["my_bid"] is None


async def test_a_player_who_only_polls_succeeds_a_silent_host(live):
    room = await live.match(turn_seconds=None)
    ada, bo = room.people
    await live.skip(2 * 24 * 3600)
    assert (await bo.table(room))["is_host"] is False
    await live.skip(1)

    async def hosts():
        return (await bo.table(room))["is_host"]

    await until(hosts)
    assert (await ada.table(room))["is_host"] is False
