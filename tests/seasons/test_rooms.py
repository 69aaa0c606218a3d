"""The room of an open match follows what happens to its season's people."""

import asyncio

import pytest

from tests.games.among_ox.party import link
from tests.support.clients import names, ok, refused
from tests.support.pages import location, words
from tests.support.seasons import Season
from tests.support.waiting import until


async def has_seat(person, room, seat):
    async def seated():
        return (await person.table(room))["seat"] == seat

    await until(seated)


async def test_a_replacement_gets_the_seat_in_the_lobby_and_in_play(server):
    season = await Season.found(server)
    room = await season.open("among-ox", guests=1)
    lost, found, late = season.people[0], await server.person("Ada"), await server.person("Zed")
    assert ok(await found.api("POST", f"/rooms/{room.code}/seats", {})) == {"seat": 4}
    location(await found.post(await link(season.desk, "replace", player=0)))
    await has_seat(found, room, 0)
    await server.reload(room)
    assert (await lost.table(room))["seat"] is None
    assert names(await found.table(room))[:4] == ["Ada", "Bo", "Cy", "Di"]
    assert location(await found.get(f"{season.path}/match")) == f"/r/{room.code}"
    assert location(await lost.get(f"{season.path}/match")) == f"/w/{room.watch_code}"
    assert "Ada no longer has a place" in words(await lost.get(f"/r/{room.code}"))

    assert ok(await season.host.api("POST", f"/rooms/{room.code}/seats", {"bot": "random"})) == {"seat": 4}
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
    location(await late.post(await link(season.desk, "replace", player=0)))
    await (await season.host.page(room)).must("end")
    await season.shows("will be played again")
    assert [(await person.table(room))["seat"] for person in (found, late)] == [None, 0]


async def test_a_replaced_player_cannot_start_the_duel_while_the_place_is_unclaimed(server):
    season = await Season.found(server)
    await season.to_death_match()
    room = await season.open("oxing-ring")
    cy, di = season.people[2:]
    claim = await link(season.desk, "replace", player=3, name="Zed")
    await has_seat(di, room, None)
    ok(await cy.api("POST", f"/rooms/{room.code}/seats", {}))
    refused(await di.api("POST", f"/rooms/{room.code}/seats", {}), 403)
    assert "to be claimed" in refused(await season.host.api("POST", f"/rooms/{room.code}/start"), 409)
    assert "Kept for the season" in words(await di.get(f"/r/{room.code}"))
    location(await di.post(claim))
    await has_seat(di, room, 0)
    assert names(await di.table(room)) == ["Zed", "Cy"]


async def test_guests_and_bots_are_kept_out_of_a_seat_whose_place_is_unclaimed(server):
    season, guest = await Season.found(server), await server.person("Guest")
    room = await season.open("among-ox", guests=2)
    await link(season.desk, "replace", player=0)
    await has_seat(season.people[0], room, None)
    assert "belongs to a player" in await (await guest.page(room)).refused("sit", seat=0)
    assert ok(await guest.api("POST", f"/rooms/{room.code}/seats", {})) == {"seat": 4}
    await (await season.host.page(room)).must("add-bot", bot="random", fill=True)
    assert [bool(seat and seat["name"]) for seat in (await guest.table(room))["seats"]] == [False, *[True] * 5]


async def test_a_dealer_who_claims_a_place_is_seated_once_they_stop_dealing(server):
    season = await Season.found(server)
    room = await season.open("among-ox")
    page = await season.host.page(room)
    await page.must("deal", on=True)
    location(await season.host.post(await link(season.desk, "replace", player=0)))
    await has_seat(season.people[0], room, None)
    assert (await season.host.table(room))["seat"] is None
    assert "only once that is off" in await page.refused("start")
    await page.must("deal", on=False)
    await has_seat(season.host, room, 0)


async def test_a_substitute_can_play_a_replaced_players_seat_until_the_place_is_claimed(server):
    season, sue, zed = await Season.found(server), await server.person("Sue"), await server.person("Zed")
    await season.to_death_match()
    room = await season.start("oxing-ring")
    di, tools = season.people[3], await season.host.page(room)
    claim = await link(season.desk, "replace", player=3, name="Zed")
    offer = await link(tools, "offer-seat", seat=0)
    assert (await di.post(offer)).status_code == 403
    location(await sue.post(offer))
    assert [(await person.table(room))["seat"] for person in (di, sue, zed)] == [None, 0, None]
    location(await zed.post(claim))
    await server.reload(room)
    assert [(await person.table(room))["seat"] for person in (di, sue, zed)] == [None, None, 0]
    assert names(await zed.table(room)) == ["Zed", "Cy"]
    for person in (di, sue):
        assert "no seat to take back" in await (await person.page(room)).refused("reclaim")


async def test_only_a_bot_can_play_the_seat_of_a_place_that_has_left(server):
    season, sue = await Season.found(server, ("Ada", "Bo", "Cy", "Di", "Eve")), await server.person("Sue")
    room = await season.start("among-ox")
    tools, seat = await season.host.page(room), ((await sue.table(room))["awaited"][0] + 1) % 5
    await (await season.people[seat].page(room)).must("leave")
    location(await sue.post(await link(tools, "offer-seat", seat=seat)))
    assert (await sue.table(room))["seat"] == seat
    await season.desk.must("remove", player=seat, reason="Gone")
    assert (await sue.table(room))["seat"] is None
    assert "only a bot" in await tools.refused("offer-seat", seat=seat)
    await tools.must("give-to-bot", seat=seat, bot="random")


async def test_nobody_is_given_a_second_seat_with_a_place(server):
    season = await Season.found(server)
    room = await season.start("among-ox")
    claims = [await link(season.desk, "replace", player=place) for place in (0, 1)]
    location(await season.people[0].post(claims[1]))
    assert (await season.people[0].table(room))["seat"] is None


async def test_a_player_who_claims_their_own_place_again_can_reclaim_its_seat(server):
    season = await Season.found(server)
    await season.to_death_match()
    room = await season.start("oxing-ring")
    di = season.people[3]
    page, claim = await di.page(room), await link(season.desk, "replace", player=3)
    await page.see("Di no longer has a place")
    location(await di.post(claim))
    await page.see("Di is back in their seat")
    await page.must("leave")
    await (await season.host.page(room)).must("give-to-bot", seat=0, bot="random")
    await server.reload(room)
    await (await di.page(room)).must("reclaim")
    assert location(await di.get(claim)) == season.path


async def test_whoever_hosts_the_room_loses_it_with_their_part_in_the_season(server):
    season, co = await Season.found(server), await server.person("Co")
    location(await co.post(await link(season.desk, "invite-co-host")))
    room = await season.start("among-ox")
    location(await co.post(f"{season.path}/match/host"))
    page, tools = await co.page(room), await season.host.page(room)
    await season.desk.must("drop-co-host", person=co.id)
    await page.see("Hana, who hosts the season, has taken over")
    assert "Only the host" in await page.refused("end")

    await tools.must("hand-over", seat=0)
    await link(season.desk, "replace", player=1)
    await page.see("Bo no longer has a place")
    await (await season.people[0].page(room)).must("pause")
    await link(season.desk, "replace", player=0)

    async def is_back():
        return (await season.host.table(room))["is_host"]

    await until(is_back)


async def test_a_host_who_has_sent_too_much_can_still_resume_and_call_off(server, monkeypatch):
    season = await Season.found(server)
    room = await season.start("among-ox")
    tools = await season.host.page(room)
    await tools.must("pause")
    monkeypatch.setattr("app.rooms.allowances.HOST_BYTES", 0)
    await tools.must("resume")
    await tools.refused("pause")
    location(await season.host.post(f"{season.path}/match/call-off", match=room.watch_code))
    await season.shows("will be played again")


@pytest.mark.one_node
async def test_a_room_whose_opening_is_answered_late_has_one_writer(live, monkeypatch):
    season, rooms = await Season.found(live), live.site.rooms
    append, stored, answer, admitted = rooms.journal.append, asyncio.Queue(), asyncio.Event(), []
    rooms.listeners.append(lambda before, room: before or admitted.append(room))

    async def answered_late(batch, shard):
        await append(batch, shard)
        if '"Opened"' in (line := batch[0][1][0]).event:
            stored.put_nowait(line)
            await answer.wait()

    monkeypatch.setattr(rooms.journal, "append", answered_late)
    await season.advance("open-match", game="among-ox")
    line = await stored.get()
    with monkeypatch.context() as patch:
        patch.setattr("app.runtime.registry.ANSWER_WITHIN", 0.2)
        refused(await season.host.api("GET", f"/rooms/{line[0]}"), 503)
    answer.set()
    await season.room()
    assert len(admitted) == 1


async def test_only_a_host_who_does_not_run_the_room_is_offered_it(server):
    season, co = await Season.found(server), await server.person("Co")
    location(await co.post(await link(season.desk, "invite-co-host")))
    room = await season.start("among-ox")

    async def is_offered_to(*people):
        async def is_so():
            pages = [(person, await person.get(season.path)) for person in (season.host, co)]
            return tuple(person for person, page in pages if "/match/host" in page.text) == people

        await until(is_so)

    await is_offered_to(co)
    location(await co.post(f"{season.path}/match/host"))
    await is_offered_to(season.host)
    await (await co.page(room)).must("hand-over", seat=0)
    await is_offered_to(season.host, co)
