"""Nodes that join, leave and lose their connections. tests/chaos kills and freezes real processes."""

import asyncio

import pytest
from sqlalchemy import select

from app.cluster import shards
from app.nodes.single import Moved, shard_of
from app.refusals import StartupError
from app.server.site import open_site
from app.storage.database import InDoubt, NotStored
from app.storage.models import RECEIPT, SERVER
from tests.support.clients import ok, refused
from tests.support.nodes import live_nodes
from tests.support.ports import free_port
from tests.support.site import live_site, settings_for
from tests.support.waiting import until


async def seconds_left(server, room):
    inside = await server.inside(room)
    return inside.state.play.deadline - inside.clock.now()


async def test_no_command_fails_or_is_doubled_while_a_node_joins_and_another_leaves(nodes):
    rooms, is_done = [await nodes.match() for _ in range(6)], False

    async def talk(room):
        number = 0
        while not (is_done and number):
            number += 1
            # With no id, nothing but the nodes themselves may try again.
            ok(await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": "say", "text": str(number)}))
            await asyncio.sleep(0.05)
        return number

    leaving, nodes.through = nodes.owner(rooms[0].code), nodes.other_than(nodes.owner(rooms[0].code))
    talking = asyncio.gather(*map(talk, rooms))
    await nodes.add()
    await nodes.evened_out()
    assert nodes.shares() == [30] * 4
    await nodes.remove(leaving)
    await nodes.evened_out()
    is_done = True
    for room, last in zip(rooms, await talking, strict=True):
        said = ok(await room.host.api("GET", f"/rooms/{room.code}/messages"))
        assert [message["text"] for message in said] == [str(number) for number in range(1, last + 1)]


async def test_a_clock_goes_on_at_the_next_owner_and_runs_out_there_with_nobody_looking(nodes):
    room = await nodes.match(turn_seconds=600)
    await nodes.skip(500)
    await nodes.remove(nodes.owner(room.code))
    await nodes.evened_out()
    await until(lambda: any(site.rooms._alarms._set.get(room.code) for site in nodes.sites))
    lines = len(await nodes.site.journal.read(room.code))
    await nodes.skip(101)

    async def has_timed_out():
        return len(await nodes.site.journal.read(room.code)) > lines

    await until(has_timed_out)
    await nodes.add()
    await nodes.evened_out()
    assert 500 < await seconds_left(nodes, room) <= 600


async def test_a_node_that_is_replaced_moves_only_its_own_shards(nodes):
    leaving, *staying = nodes.sites
    before = [set(site.database.held) for site in staying]
    await nodes.remove(leaving)
    await nodes.evened_out()
    await nodes.add()
    await nodes.evened_out()
    assert [set(site.database.held) for site in staying] == before


async def test_a_node_that_loses_the_database_closes_its_pages_and_stores_nothing_that_it_had_decided(nodes):
    room = await nodes.match()
    nodes.through = old = nodes.owner(room.code)
    near, held = await room.host.page(room), old.database.clock_of(room.code)
    nodes.through = nodes.other_than(old)
    far = await room.host.page(room)
    old.database.cut_off()
    await until(lambda: near.socket.close_code == far.socket.close_code == 1012)
    ok(await room.host.bid(room, 2, id="after"))
    await nodes.evened_out()
    with pytest.raises(Moved):
        await old.journal.append([(RECEIPT, [(room.code, "stale", 0, "{}")])], held)
    assert "{}" not in await old.journal.receipts(room.code)


async def test_a_move_renews_the_lease_of_a_node_that_is_too_busy_for_its_heartbeat(nodes, monkeypatch):
    room, is_busy, is_free = await nodes.match(), asyncio.Event(), asyncio.Event()
    survey = (database := nodes.owner(room.code).database).survey

    async def held_up():
        is_busy.set()
        await is_free.wait()
        return await survey()

    monkeypatch.setattr(database, "survey", held_up)
    await is_busy.wait()
    before = database.confirmed_at
    ok(await room.host.bid(room, 2))
    renewed = database.confirmed_at
    is_free.set()
    assert renewed > before


async def test_a_statement_that_its_own_nodes_cut_off_breaks_is_in_doubt(nodes):
    async def write(database):
        async with database.as_owner():
            database.cut_off()
            raise AttributeError("as asyncpg does, between two steps of a statement")

    with pytest.raises(InDoubt):
        await write(nodes.site.database)
    await nodes.evened_out()


async def test_while_nats_is_down_all_is_503_and_no_clock_runs(nodes, nats):
    room = await nodes.match(turn_seconds=600)
    page, secret = await room.host.page(room), await nodes.site.database.read(select(SERVER.c.owner))
    nats.stop()
    await until(lambda: not any(site.nodes.is_up for site in nodes.sites) and page.socket.close_code == 1012)
    for _ in nodes.sites:
        assert "cut off" in refused(await room.host.bid(room, 2, turn=1), 503)
    for path, status in (("/healthz", 503), ("/livez", 200), (f"/r/{room.code}", 503)):
        assert (await nodes.public.get(path)).status_code == status
    assert "Refresh" in (await nodes.public.get(f"/r/{room.code}")).headers
    assert "Refresh" not in (await nodes.public.post("/new/oxing-ring", name="Ada")).headers
    await until(lambda: not any(site.database.up.is_set() for site in nodes.sites))
    with pytest.raises(NotStored):
        await nodes.site.directory.create("Cy")
    for site in nodes.sites:
        # As if the outage had lasted a day.
        site.database.clock.run_from(site.database.clock.now() + 86400)
    nats.start()
    await nodes.evened_out()
    assert ok(await room.host.bid(room, 2))["turn"] == 1
    assert await seconds_left(nodes, room) > 500
    assert await nodes.site.database.read(select(SERVER.c.owner)) != secret


async def test_no_clock_runs_out_while_nats_hangs(nodes, nats):
    room = await nodes.match(turn_seconds=600)
    inside, clock = await nodes.inside(room), nodes.owner(room.code).database.clock
    nats.freeze()
    clock.run_from(clock.now() + 601)
    await asyncio.sleep(0.3)
    assert inside.state.play.match.turn.number == 1
    nats.start()
    await room.host.reaches_turn(room, 2)


async def test_a_site_moves_from_one_server_to_nodes_and_back_with_its_clocks(tmp_path, postgres_url, nats):
    async with live_site(tmp_path, postgres_url) as alone:
        room = await alone.match(turn_seconds=3000)
        await alone.skip(1000)
    async with live_nodes(settings_for(tmp_path, postgres_url, nats_url=nats.url), 2) as nodes:
        assert 1900 < await seconds_left(nodes, room) <= 2000
        await nodes.skip(1000)
    async with live_site(tmp_path, postgres_url) as alone:
        assert alone.site.database.clocks[shard_of(room.code)].ahead > 900
        assert 900 < await seconds_left(alone, room) <= 1000
        room.host.server = alone
        await alone.skip(1001)
        await room.host.reaches_turn(room, 2)


@pytest.mark.parametrize("other", ["a lone server", "another version"])
async def test_only_nodes_of_one_version_run_together(nodes, monkeypatch, caplog, other):
    monkeypatch.setattr(shards, "__version__", "99")
    settings = nodes.settings.model_copy(update={"nats_url": None} if other == "a lone server" else {})
    joining = asyncio.create_task(nodes.add(settings))
    await until(lambda: "Standing by" in caplog.text)
    assert not joining.done()
    joining.cancel()
    await asyncio.wait([joining])
    assert nodes.shares() == [40] * 3


async def test_a_node_that_cannot_reach_nats_says_so_without_its_password(nodes):
    settings = nodes.settings.model_copy(update={"nats_url": f"nats://ada:sesame@127.0.0.1:{free_port()}"})
    with pytest.raises(StartupError, match="Cannot reach NATS") as raised:
        async with open_site(settings):
            pass
    assert "sesame" not in str(raised.value)


def test_nodes_need_postgresql(tmp_path):
    with pytest.raises(ValueError, match="needs DATABASE_URL"):
        settings_for(tmp_path, nats_url="nats://127.0.0.1")
