"""No page of a room is a dead end, and lists tell the truth about it."""

import time
from types import SimpleNamespace

import pytest

from tests.games.among_ox import party
from tests.rooms.test_away import send
from tests.rooms.test_credit import substituted
from tests.support.clients import Room, ok, refused
from tests.support.pages import location, words
from tests.support.waiting import until


async def rematch_of(room, people=None):
    await room.host.resign(room)
    codes = [ok(await send(person, room, "rematch"))["code"] for person in people or room.people]
    return Room(codes[0], None, room.host, room.people)


async def shows(person, room, text):
    async def shown():
        return text in words(await person.get(f"/r/{room.code}"))

    await until(shown)


async def test_a_spent_substitute_link_leads_only_its_holder_to_the_room(server):
    room, cy = await substituted(server)
    assert [location(await cy.get(room.link)), location(await cy.post(room.link))] == [f"/r/{room.code}"] * 2
    assert (await room.people[1].get(room.link)).status_code == 404


async def test_a_watch_link_leads_a_player_to_their_seat_without_showing_the_code(server):
    room, fan = await server.match(), await server.person("Fan")
    page = await room.people[1].get(f"/w/{room.watch_code}")
    assert ("Go to your place" in page.text, room.code in page.text) == (True, False)
    ways = [location(await person.get(f"/w/{room.watch_code}/own")) for person in (room.people[1], fan)]
    assert ways == [f"/r/{room.code}", f"/w/{room.watch_code}"]


async def test_a_closed_lobby_seats_nobody(server):
    room = await server.lobby(names=["Ada"])
    ok(await send(room.host, room, "close"))
    assert "closed" in refused(await (await server.person("Bo")).api("POST", f"/rooms/{room.code}/seats"), 409)
    assert room.code not in (await room.host.get("/")).text


async def test_a_rematch_that_has_ended_is_no_longer_offered(server):
    room = await server.match()
    rematch = await rematch_of(room)
    await room.host.resign(rematch)
    await shows(room.host, room, "See how the rematch ended")
    assert "Join the rematch" not in words(await room.host.get(f"/r/{room.code}"))


async def test_closing_a_rematch_allows_another(server):
    room = await server.match()
    first = await rematch_of(room, room.people[:1])
    ok(await send(room.host, first, "close"))
    await until(lambda: server.owner(room.code).rooms.loaded[room.code].state.setup.rematch is None)
    assert ok(await send(room.host, room, "rematch"))["code"] != first.code


async def test_a_rematch_lobby_tells_its_host_that_it_waits_for_them(server):
    room = await server.match()
    rematch = await rematch_of(room, room.people[1:])
    pages = [words(await person.get(f"/r/{rematch.code}")) for person in room.people]
    assert ("The match waits for you" in pages[0], "Waiting for Ada" in pages[1]) == (True, True)


async def test_a_rematch_keeps_all_that_the_host_had_set_up(server):
    hal, fan = await server.person("Hal"), await server.person("Fan")
    room = await server.lobby("among-ox", party.NAMES[:4], 4, host=hal, turn_seconds=None, tasks=5)
    for type, fields in (("gone-after", {"seconds": 900}), ("deal", {"on": True}), ("lock", {"locked": True})):
        ok(await send(hal, room, type, **fields))
    location(await fan.post(ok(await send(hal, room, "invite-commentator"))["link"].removeprefix(server.url)))
    ok(await send(hal, room, "mute", player=room.people[0].id, muted=True))
    for person in room.people:
        ok(await send(person, room, "ready"))
    for type in ("start", "end"):
        ok(await send(hal, room, type))
    codes = [ok(await send(person, room, "rematch"))["code"] for person in room.people]
    old, new = (await server.inside(room)).state, (await server.inside(Room(codes[0], None, None, None))).state
    assert new.status == "lobby"
    kept = [
        (each.setup.options, each.setup.gone_after, each.setup.locked, each.hosting.dealers, each.talk.muted)
        for each in (old, new)
    ]
    assert kept[0] == kept[1]


@pytest.mark.parametrize("tail", ["", "/analysis"])
async def test_a_replay_links_to_its_room(server, tail):
    room = await server.match()
    await room.host.resign(room)
    assert f'href="/w/{room.watch_code}/own"' in (await room.host.get(f"/replay/{room.watch_code}{tail}")).text


async def test_a_finished_table_links_to_the_record(server):
    room = await server.match()
    await room.host.resign(room)
    assert f'href="/replay/{room.watch_code}/record"' in (await room.host.get(f"/r/{room.code}")).text


@pytest.mark.parametrize(("action", "ago"), [("draw", "20 minutes ago"), ("turn", "just now")])
async def test_a_live_match_is_listed_at_its_last_move_that_was_not_secret(server, monkeypatch, action, ago):
    with monkeypatch.context() as patch:
        earlier = SimpleNamespace(time=lambda: time.time() - 1210, monotonic=time.monotonic)
        patch.setattr("app.runtime.actor.time", earlier)
        room = await party.match(server)
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    await (mover.act(room, {"type": "draw"}) if action == "draw" else party.take_turn(mover, room))
    assert ago in words(await room.host.get("/"))
