"""Nobody waits for someone who has deleted their identity, or has been banned."""

import pytest

from tests.games.among_ox import party
from tests.moderation.operators import Operator, command, listed_lobby
from tests.support.clients import names, ok, refused
from tests.support.pages import location
from tests.support.seasons import Season


@pytest.fixture(params=["deleted", "banned"])
async def lock_out(request, server):
    olga = await Operator.of(server)

    async def lock_out(person):
        if request.param == "banned":
            await olga.does("ban", person=person.id)
        else:
            location(await person.post("/me/delete"))

    return lock_out


async def test_their_ready_seat_in_a_lobby_is_freed(server, lock_out):
    room = await server.lobby()
    await lock_out(room.people[1])
    refused(await room.host.api("POST", f"/rooms/{room.code}/start"), 409)
    assert ok(await (await server.person("Cy")).api("POST", f"/rooms/{room.code}/seats", {}))["seat"] == 1


async def test_their_lobby_passes_to_someone_who_is_seated(server, lock_out):
    room = await server.lobby()
    await lock_out(room.host)
    ok(await command(room.people[1], room, "add-bot", bot="random"))
    assert ok(await room.people[1].api("POST", f"/rooms/{room.code}/start"))["status"] == "playing"


async def test_a_banned_hosts_lobby_does_not_come_back_to_the_home_page_with_its_heir(server):
    room, heir = await listed_lobby(server, "Ada"), await server.person("Bo")
    ok(await heir.api("POST", f"/rooms/{room.code}/seats", {}))
    await (await Operator.of(server)).does("ban", person=room.host.id)
    ok(await command(heir, room, "lock", locked=False))
    assert room.code not in (await server.public.get("/")).text


async def test_the_empty_lobby_of_a_deleted_host_closes_unvisited(server):
    room = await listed_lobby(server, "Ada")
    await server.reload(room)
    location(await room.host.post("/me/delete"))
    assert room.code not in (await server.public.get("/")).text
    refused(await (await server.person("Bo")).api("POST", f"/rooms/{room.code}/seats", {}), 409)


async def test_a_substitute_takes_their_turn_at_once_with_no_clock(server, lock_out):
    room = await party.match(server, host=await server.person("Hana"))
    (seat,) = (await room.host.table(room))["awaited"]
    ok(await room.people[seat].act(room, party.DRAW))
    await lock_out(room.people[seat])
    tools, substitute = await room.host.page(room), await server.person("Sub")
    assert "Give to a bot" in tools.html
    location(await substitute.post(await party.link(tools, "offer-seat", seat=seat)))
    assert names(await party.take_turn(substitute, room))[seat] == "Sub"


async def test_lifting_a_ban_makes_the_seat_theirs_again(server):
    room, olga = await server.match(turn_seconds=None), await Operator.of(server)
    for act in ("ban", "unban"):
        await olga.does(act, person=room.people[1].id)
    refused(await command(room.host, room, "give-to-bot", seat=1, bot="random"), 409)


async def test_a_seasons_new_match_knows_who_was_banned_before_it(server):
    season = await Season.found(server)
    await (await Operator.of(server)).does("ban", person=season.people[0].id)
    room = await season.start("among-ox")
    ok(await command(season.host, room, "give-to-bot", seat=0, bot="random"))
