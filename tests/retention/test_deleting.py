import asyncio

import pytest
from sqlalchemy import update
from websockets import ConnectionClosed

from app.refusals import NotFound
from app.rooms.commands.deleting import DeleteRoom
from app.runtime.commands import SERVER
from app.storage.models import LOG
from tests.retention.rows import tables_holding
from tests.support.clients import Room, next_json, ok, refused
from tests.support.season_api import ApiSeason
from tests.support.waiting import until

GONE = "This room has been deleted."


async def send(person, room, type, **fields):
    return await person.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})


async def read_for_ever(stream):
    while True:
        await next_json(stream)


async def finished(server):
    room = await server.match()
    await room.people[1].resign(room)
    return room


async def rematch_of(room):
    return Room(ok(await send(room.host, room, "rematch"))["code"], None, room.host, room.people)


async def in_a_death_match(server):
    season = await ApiSeason.found(server, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", by=3, opponent=2)
    return season, await season.start("oxing-ring")


@pytest.mark.thorough("sqlite")
async def test_deleting_a_room_leaves_only_its_mark(servers):
    room = await finished(servers)
    ok(await send(room.host, room, "say", text="Well played"))
    ok(await send(room.host, room, "webhook", id="changes nothing"))
    assert await tables_holding(servers, room.code) == {"room", "member", "participant", "log", "message", "receipt"}
    for _ in range(2):
        assert ok(await send(room.host, room, "delete")) == {"deleted": True}
    assert await tables_holding(servers, room.code) == {"deleted"}


async def test_every_link_to_a_deleted_room_says_so(server):
    room = await finished(server)
    assert (await room.host.get(f"/replay/{room.watch_code}")).status_code == 200
    ok(await send(room.host, room, "delete"))
    for path in (f"/r/{room.code}", f"/w/{room.watch_code}", f"/replay/{room.watch_code}"):
        answer = await room.host.get(path)
        assert (answer.status_code, GONE in answer.text) == (404, True)
    assert ok(await room.host.get(f"/r/{room.code}/socket")) == {"refusal": GONE}


async def test_followers_are_told_why_they_are_closed(server):
    room = await server.lobby()
    await next_json(stream := await room.people[1].stream(room.code))
    ok(await send(room.host, room, "delete"))
    with pytest.raises(ConnectionClosed) as closed:
        await read_for_ever(stream)
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4404, GONE)


@pytest.mark.thorough("sqlite")
async def test_commands_and_loads_that_race_a_deletion_leave_nothing(servers):
    room = await servers.lobby()
    await servers.reload(room)
    talk = [send(room.people[1], room, "say", text=f"Line {number}") for number in range(10)]
    answers = await asyncio.gather(*talk[:5], send(room.host, room, "delete"), *talk[5:])
    assert {answer.status_code for answer in answers} <= {200, 404}
    assert await tables_holding(servers, room.code) == {"deleted"}


async def test_a_match_that_others_are_playing_must_be_ended_first(server):
    room = await server.match()
    assert "End it first" in refused(await send(room.host, room, "delete"), 409)
    ok(await send(room.host, room, "end"))
    ok(await send(room.host, room, "delete"))


async def test_a_late_repeat_does_not_open_a_deleted_room_again(server):
    host, body = await server.person("Ada"), {"game": "oxing-ring", "id": "once"}
    room = Room(ok(await host.api("POST", "/rooms", body))["code"], None, host, [])
    ok(await send(host, room, "delete"))
    assert refused(await host.api("POST", "/rooms", body), 404) == GONE


async def test_the_server_deletes_a_room_that_cannot_be_read(live):
    room = await live.match()
    await live.reload(room)
    async with live.site.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.key == room.code).values(event="{"))
    refused(await send(room.host, room, "delete"), 503)
    await live.site.rooms.send(room.code, SERVER, DeleteRoom())
    assert await tables_holding(live, room.code) == {"deleted"}


async def test_the_server_cannot_delete_what_never_was(server):
    with pytest.raises(NotFound):
        await server.site.rooms.send("ABCDEFGH", SERVER, DeleteRoom())


@pytest.mark.parametrize("is_told", [True, False])
@pytest.mark.one_node
async def test_a_deleted_rematch_makes_way_for_another(server, monkeypatch, is_told):
    room = await finished(server)
    first = await rematch_of(room)
    if not is_told:
        monkeypatch.setattr(server.site.rooms, "on_delete", [])
    ok(await send(room.host, first, "delete"))
    second = await rematch_of(room)
    assert second.code != first.code
    assert (await room.host.table(second))["status"] == "lobby"


async def test_a_rematch_outlives_its_first_room(server):
    room = await finished(server)
    rematch = await rematch_of(room)
    ok(await send(room.host, room, "delete"))
    ok(await room.people[1].api("POST", f"/rooms/{rematch.code}/seats", {}))
    assert (await room.people[1].resign(rematch))["status"] == "finished"


async def test_a_host_cannot_take_a_match_out_of_its_season(server):
    season, room = await in_a_death_match(server)
    assert "part of a season" in refused(await send(season.host, room, "delete"), 403)
    assert "Call it off first" in refused(await season.send("delete"), 409)


@pytest.mark.thorough
async def test_an_open_match_that_the_server_deletes_is_void(server):
    season, room = await in_a_death_match(server)
    await server.site.rooms.send(room.code, SERVER, DeleteRoom())
    await season.until(lambda seen: seen["matches"][0]["code"] is None)
    assert (await season.start("oxing-ring")).code != room.code


@pytest.mark.thorough
async def test_a_season_keeps_the_result_of_a_match_that_the_server_deletes(server):
    season, room = await in_a_death_match(server)
    await room.people[0].resign(room)
    before = await season.reaches("main-match")
    await server.site.rooms.send(room.code, SERVER, DeleteRoom())
    assert await season.read() == before


@pytest.mark.thorough("sqlite")
async def test_a_season_takes_its_rooms_with_it(servers):
    season, room = await in_a_death_match(servers)
    await room.people[0].resign(room)
    await season.reaches("main-match")
    refused(await season.send("delete", by=0), 403)
    refused(await season.send("delete", by="public"), 401)
    for _ in range(2):
        assert await season.must("delete") == {"deleted": True}

    async def is_gone():
        return await tables_holding(servers, room.code) == await tables_holding(servers, season.id) == {"deleted"}

    await until(is_gone)


@pytest.mark.one_node
async def test_a_crash_leaves_no_room_of_a_deleted_season(live):
    season, room = await in_a_death_match(live)
    await room.people[0].resign(room)
    await season.reaches("main-match")
    live.site.seasons.on_delete.clear()
    await season.must("delete")
    assert "log" in await tables_holding(live, room.code)
    await live.restart()

    async def is_gone():
        return await tables_holding(live, room.code) == {"deleted"}

    await until(is_gone)
