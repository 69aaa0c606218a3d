"""Each move and the result go to whoever made them."""

import json
import re

import pytest

from engines.core.account import account
from engines.core.record import read_record
from tests.games.among_ox import party
from tests.rooms.test_away import send
from tests.support.clients import names, ok, refused
from tests.support.pages import location, words


async def substituted(server):
    """Cy takes the seat that Bo has left."""
    room, cy = await server.match(turn_seconds=None), await server.person("Cy")
    for person in room.people:
        ok(await person.bid(room, 1))
    ok(await send(room.people[1], room, "leave"))
    room.link = ok(await send(room.host, room, "offer-seat", seat=1))["link"].removeprefix(server.url)
    location(await cy.post(room.link))
    return room, cy


@pytest.fixture
async def won_by_cy(server):
    room, cy = await substituted(server)
    for person, force in ((room.host, 0), (cy, 1)):
        ok(await person.bid(room, force))
    await room.host.resign(room)
    return room, cy


async def tags(person, path=None):
    """Those of the person's own rooms, on their player's page unless `path` is another."""
    page = (await person.get(path or f"/players/{person.id}")).text
    rows = "".join(re.findall(r'<a class="room-row".*?</a>', page, re.DOTALL))
    return re.findall(r'<span class="tag[^"]*">([^<]+)', rows)


@pytest.mark.parametrize("page", ["?at=1", "/analysis"])
async def test_a_substitutes_win_is_theirs_on_the_page(server, won_by_cy, page):
    assert "Cy wins the match" in words(await server.public.get(f"/replay/{won_by_cy[0].watch_code}{page}"))


async def test_the_replay_names_whoever_made_each_bid(server, won_by_cy):
    text = words(await server.public.get(f"/replay/{won_by_cy[0].watch_code}?at=1"))
    assert "Ada bid 0, Cy bid 1." in text


async def test_the_analysis_sums_each_players_own_bids(server, won_by_cy):
    page = (await server.public.get(f"/replay/{won_by_cy[0].watch_code}/analysis")).text
    assert re.findall(r'<th scope="row">.*?</span> (\w+)</th>', page) == ["Ada", "Bo", "Cy"]


async def test_the_record_says_who_took_which_seat(won_by_cy):
    record = await won_by_cy[1].record(won_by_cy[0])
    assert [entry["takes_seat"] for entry in record["entries"] if "takes_seat" in entry] == [{"seat": 1, "name": "Cy"}]
    read = read_record(json.dumps(record))
    assert list(account(read, "public", [match.view("public") for match in read.play()]))[-1].startswith("Cy wins")


async def test_lists_say_who_was_replaced_or_stood_in(won_by_cy):
    room, cy = won_by_cy
    assert [await tags(person) for person in (*room.people, cy)] == [["Lost"], ["Replaced"], ["Stood in", "Won"]]


async def promised(server):
    """Cy must wait for the seat that Bo has left with a bid in it."""
    room, cy = await server.match(turn_seconds=None), await server.person("Cy")
    ok(await room.people[1].bid(room, 1))
    ok(await send(room.people[1], room, "leave"))
    location(await cy.post(ok(await send(room.host, room, "offer-seat", seat=1))["link"].removeprefix(server.url)))
    assert await tags(cy, "/") == ["Waiting for a seat"]
    return room, cy


async def test_a_substitute_has_stood_in_once_the_promised_seat_is_theirs(server):
    room, cy = await promised(server)
    ok(await room.host.bid(room, 0))
    await room.host.resign(room)
    assert await tags(cy, "/") == ["Stood in", "Won"]


async def test_a_substitute_did_not_play_if_the_owner_came_back_first(server):
    room, cy = await promised(server)
    ok(await send(room.people[1], room, "reclaim"))
    assert await tags(cy, "/") == ["Did not play"]


async def test_a_substitute_did_not_play_if_the_match_ended_first(server):
    room, cy = await promised(server)
    await room.host.resign(room)
    assert await tags(cy, "/") == await tags(cy) == ["Did not play"]


async def test_a_bots_win_is_not_its_lenders(server):
    room = await server.match("ring-doctors", turn_seconds=None)
    ok(await send(room.people[1], room, "lend", bot="casual"))
    await room.host.resign(room)
    assert "Bo\u2019s bot" in words(await room.host.get(f"/replay/{room.watch_code}?at=1"))
    assert await tags(room.people[1]) == ["Won by a bot"]


async def test_a_pending_bid_stays_the_substitutes_when_the_owner_returns(server):
    room, cy = await substituted(server)
    page = await cy.page(room)
    ok(await cy.bid(room, 2))
    ok(await send(room.people[1], room, "reclaim"))
    await page.see("Bo has the seat now")
    ok(await room.host.bid(room, 0))
    await page.see("Ada bid 0, Cy bid 2.")
    await room.host.resign(room)
    assert "Ada bid 0, Cy bid 2." in words(await cy.get(f"/replay/{room.watch_code}?at=1"))


async def test_a_forced_move_is_marked_in_the_record(live):
    room = await party.match(live, reveal=True)
    ok(await send(room.host, room, "force"))
    await live.skip(21)
    await room.host.reaches_turn(room, 2)
    ok(await send(room.host, room, "end"))
    assert [entry["forced"] for entry in (await room.host.record(room))["entries"] if "timeout" in entry] == [True]


async def test_a_new_name_shows_at_once_in_the_room_as_in_lists(server):
    room = await server.match()
    await room.host.resign(room)
    location(await room.people[1].post("/me/name", name="Zed"))
    for path in ("/", f"/r/{room.code}", f"/replay/{room.watch_code}?at=1"):
        assert re.findall(r"\b(?:Bo|Zed)\b", words(await room.host.get(path)))[-1:] == ["Zed"], path


@pytest.mark.parametrize("twin", ["Ada\u2060", "\u0410da", "\uff21da", "ADA", "A\u00adda"])
async def test_a_name_that_looks_like_another_is_numbered(server, twin):
    room = await server.lobby(names=("Ada", twin))
    assert names(await room.host.table(room)) == ["Ada", f"{twin} (2)"]


async def test_names_that_differ_by_an_accent_are_not_numbered(server):
    room = await server.lobby(names=("Zoe", "Zoë"))
    assert names(await room.host.table(room)) == ["Zoe", "Zoë"]


async def test_someone_removed_stays_out_until_the_host_lets_them_back(server):
    room = await server.lobby()
    bo = room.people[1]
    ok(await send(room.host, room, "remove", player=bo.id))
    await server.reload(room)
    refused(await send(bo, room, "sit"), 403)
    refused(await send(bo, room, "say", text="Hi", channel="table"), 403)
    assert "Let Bo back" in words(await room.host.get(f"/r/{room.code}"))
    ok(await send(room.host, room, "let-back", player=bo.id))
    assert ok(await send(bo, room, "sit"))["seat"] == 1


async def test_hosting_is_not_offered_to_a_deleted_identity(server):
    room = await server.lobby()
    location(await room.people[1].post("/me/delete"))
    assert "Make host" not in words(await room.host.get(f"/r/{room.code}"))
    refused(await send(room.host, room, "hand-over", seat=1), 409)


async def test_the_board_credits_the_last_push_to_whoever_made_it(server):
    room, sam = await server.match(), await server.person("Sam")
    for person, force in zip(room.people, (1, 2), strict=True):
        ok(await person.bid(room, force))
    await (await room.people[1].page(room)).must("leave")
    await sam.post((await (await room.host.page(room)).must("offer-seat", seat=1))["link"].removeprefix(server.url))
    assert 'class="verdict">Bo pushes' in (await sam.get(f"/r/{room.code}")).text


async def test_a_list_tells_lookalikes_apart(server):
    room = await server.match(names=("Ada", "\u0410da"))
    assert "\u0410da (2)" in (await room.host.get("/")).text
