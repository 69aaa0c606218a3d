"""Picking a fighter, and handing a corner to a bot."""

import pytest

from tests.games.ring_doctors.fighters.cards import exported, make, typed
from tests.support.clients import Room, names, ok, refused
from tests.support.pages import location, words
from tests.support.waiting import until

ATTACK = {"type": "attack", "hold": True}


@pytest.fixture
async def lobby(server):
    room = await server.lobby("ring-doctors", turn_seconds=None)
    room.pages = [await person.page(room) for person in room.people]
    return room


async def fighters(room):
    return [card["name"] for card in (await room.host.table(room))["options"]["fighters"]]


async def finished(room):
    async def ended():
        table = await room.host.table(room)
        return table["status"] == "finished" and table

    return await until(ended)


async def test_each_picks_their_own_corner_and_both_must_be_ready_again(lobby):
    ada, bo = lobby.pages
    await bo.must("pick", seat=1, choice="hornet")
    await ada.see("A swarmer")
    assert await fighters(lobby) == ["Daniel Dubois", "The Hornet"]
    assert "Waiting for Bo" in await ada.refused("start")
    for page, seat in ((ada, 1), (bo, 0)):
        assert "whoever has the seat" in await page.refused("pick", seat=seat, choice="smoke")
    assert "no such choice" in await bo.refused("pick", seat=1, choice="nobody")
    await bo.must("stand")
    await ada.must("add-bot", bot="random")
    await ada.must("pick", seat=1, choice="smoke")
    await ada.must("start")
    assert await fighters(lobby) == ["Daniel Dubois", "Smoke"]
    assert "being played" in await ada.refused("pick", seat=0, choice="anvil")


async def test_a_pick_follows_its_player_to_the_other_corner(lobby):
    ada, bo = lobby.pages
    await bo.must("pick", seat=1, choice="hornet")
    await ada.must("pick", seat=0, choice="smoke")
    await bo.must("stand")
    await ada.must("sit", seat=1)
    assert (await fighters(lobby))[1] == "Smoke"
    await bo.must("sit")
    assert await fighters(lobby) == ["The Hornet", "Smoke"]
    for page in lobby.pages:
        await page.must("stand")
    await ada.must("sit", seat=0)
    await ada.must("pick", seat=1, choice="anvil")
    await bo.must("sit")
    assert await fighters(lobby) == ["Smoke", "The Hornet"]


async def test_a_card_that_is_no_longer_allowed_does_not_come_back_with_its_player(lobby):
    ada, bo = lobby.pages
    await ada.must("allow-own-picks", allowed=True)
    await bo.must("pick", seat=1, value=await exported(lobby.host, await make(lobby.people[1])))
    await bo.must("stand")
    await ada.must("allow-own-picks", allowed=False)
    await bo.must("sit")
    assert "Zoë" not in await fighters(lobby)


async def test_an_own_card_needs_the_hosts_leave_and_goes_when_that_does(lobby):
    ada, bo = lobby.pages
    card = await exported(lobby.host, await make(lobby.people[1]))
    assert "has not allowed" in await bo.refused("pick", seat=1, value=card)
    assert "Only the host" in await bo.refused("allow-own-picks", allowed=True)
    await ada.must("allow-own-picks", allowed=True)
    assert "power" in await bo.refused("pick", seat=1, value=card | {"power": 9})
    await bo.must("pick", seat=1, value=card)
    await ada.must("pick", seat=0, choice="anvil")
    await ada.must("configure", options={"rounds": "3"})
    assert await fighters(lobby) == ["The Anvil", "Zoë"]
    await ada.must("allow-own-picks", allowed=False)
    assert await fighters(lobby) == ["The Anvil", "Joseph Parker"]


async def pick_own(lobby, card):
    ada = lobby.host
    headers = ada.cookie | {"HX-Current-URL": f"{ada.server.url}/r/{lobby.code}"}
    return await ada.server.http.post(f"{ada.server.url}{card}/pick?seat=0", headers=headers)


async def test_the_picker_hands_over_a_card_as_it_is_now(lobby):
    await lobby.pages[0].must("allow-own-picks", allowed=True)
    card = await make(lobby.host)
    assert f'hx-post="{card}/pick?seat=0"' in (await lobby.host.get("/fighters/picker?seat=0")).text
    location(await lobby.host.post(f"{card}/edit", **typed(name="Edited")))
    await pick_own(lobby, card)
    assert await fighters(lobby) == ["Edited", "Joseph Parker"]


async def test_the_picker_says_that_a_card_has_since_been_deleted(lobby):
    card = await make(lobby.host)
    await lobby.host.post(f"{card}/delete")
    assert "may have deleted it" in words(await pick_own(lobby, card), 404)


async def test_a_later_edit_changes_no_past_bout(server, lobby):
    ada, page = lobby.host, lobby.pages[0]
    path = await make(ada)
    card = await exported(ada, path)
    await page.must("allow-own-picks", allowed=True)
    await page.must("pick", seat=0, value=card)
    await lobby.pages[1].must("ready")
    await page.must("start")
    await ada.resign(lobby)
    location(await ada.post(f"{path}/edit", **typed(name="Renamed", heart="99")))
    await server.reload(lobby)
    assert (await ada.record(lobby))["options"]["fighters"][0] == card
    assert "Zoë" in words(await ada.get(f"/replay/{lobby.watch_code}"))


async def test_a_corner_is_handed_to_a_bot_and_taken_back(server):
    room = await server.match("ring-doctors", turn_seconds=None)
    first = (await room.host.table(room))["awaited"][0]
    lender, rival = room.people[first], room.people[1 - first]
    page = await lender.page(room)
    await page.must("lend", bot="expert")
    assert names(await rival.reaches_turn(room, 2)) == ["Ada", "Bo"]
    refused(await lender.act(room, ATTACK), 403)
    await server.reload(room)
    page = await lender.page(room)
    assert "Take my seat back" in page.html
    await page.must("reclaim")
    ok(await rival.act(room, ATTACK))
    assert ok(await lender.act(room, ATTACK))["turn"] == 4


async def test_whoever_lends_a_corner_keeps_it_and_their_voice(server):
    room = await server.match("ring-doctors", turn_seconds=None)
    ada, bo = [await person.page(room) for person in room.people]
    await bo.must("lend", bot="casual")
    await bo.must("say", channel="table", text="Back in a minute.")
    assert "has not left" in await ada.refused("offer-seat", seat=1)
    assert "Make host" not in (await room.host.page(room)).html


async def test_a_rematch_gives_lent_corners_back_to_their_people(server):
    room = await server.match("ring-doctors", turn_seconds=None, rounds=1)
    for person in room.people:
        await (await person.page(room)).must("lend", bot="random")
    await finished(room)
    for person in room.people:
        path = location(await person.post(f"/r/{room.code}/rematch"))
    table = await room.people[1].table(Room(path.removeprefix("/r/"), None, None, None))
    assert (table["status"], table["seat"]) == ("playing", 1)
    assert [seat["bot"] for seat in table["seats"]] == [None, None]


async def test_no_bot_plays_for_a_person_in_oxing_ring(server):
    room = await server.match()
    assert "cannot play for you" in await (await room.host.page(room)).refused("lend", bot="expert")


async def test_bot_against_bot_is_watched_like_any_match(server):
    room = await server.lobby("ring-doctors", names=(), host=await server.person("Ada"), rounds=2)
    for bot in ("expert", "casual"):
        ok(await room.host.api("POST", f"/rooms/{room.code}/seats", {"bot": bot}))
    watcher = await server.public.page(room, watching=True)
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await watcher.see("Fight report")
    assert (await finished(room))["view"]["outcome"]["reason"] in ("ko", "tko", "decision", "draw")
