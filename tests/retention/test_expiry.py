import time

import pytest
from sqlalchemy import select, update

from app.retention.expiry import Expiry
from app.rooms.export import rfc3339
from app.rooms.nights import DAY
from app.storage.models import MESSAGE, PLAYER, ROOM, TOKEN
from tests.games.ring_doctors.fighters import cards
from tests.people.browsers import join, link_of
from tests.retention.test_deleting import finished, send
from tests.retention.test_erasure import say
from tests.security.scene import scene_at
from tests.support.clients import ok
from tests.support.pages import location
from tests.support.season_api import ApiSeason
from tests.support.site import live_site
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr("app.retention.expiry.BATCH", 2)
    monkeypatch.setattr("app.retention.expiry.PAUSE", 0)


async def expire(server, since, **settings):
    """As if a day had passed since `since`, in which idle rooms have left memory."""
    for site in server.sites:
        for room in [room for room in site.rooms.loaded.values() if not room.broadcast.followers]:
            await site.rooms.unload(room)
    expiry = Expiry(server.settings.model_copy(update=settings), site.database, site.directory, site.rooms)
    return +await expiry.run(since + DAY)


async def stored_in(server, column):
    return {value for (value,) in await server.site.database.read(select(column))}


async def test_by_default_nothing_expires(live):
    await say((room := await live.lobby()).host, room.code, "Hello")
    await live.person("Guest")
    assert await expire(live, time.time() + 10_000 * DAY) == {}


async def test_only_unused_lobbies_expire(live):
    unused, closed, talked, changed, watched, scheduled = [await live.lobby() for _ in range(6)]
    ok(await send(closed.host, closed, "close"))
    ok(await send(scheduled.host, scheduled, "schedule-start", at=rfc3339(time.time() + 20 * DAY)))
    await live.public.page(watched, watching=True)
    await live.match(), await finished(live)
    await (await ApiSeason.found(live, 4)).must("open-match", game="among-ox")
    before, since = await stored_in(live, ROOM.c.code), time.time()
    await say(talked.host, talked.code, "Tomorrow?")
    ok(await send(changed.host, changed, "gone-after", seconds=900))

    assert await expire(live, since, expire_lobbies_days=1) == {"lobbies": 2}
    assert before - await stored_in(live, ROOM.c.code) == {unused.code, closed.code}


async def test_finished_matches_expire_only_by_their_own_setting(live):
    old, playing, lobby = await finished(live), await live.match(), await live.lobby()
    season = await ApiSeason.found(live, 4)
    booked = await season.start("among-ox")
    ok(await send(season.host, booked, "end"))
    assert await expire(live, time.time(), expire_matches_days=1) == {"matches": 1}
    assert await stored_in(live, ROOM.c.code) == {playing.code, lobby.code, booked.code}
    assert (await old.host.get(f"/replay/{old.watch_code}")).status_code == 404


@pytest.mark.thorough("postgres")
async def test_old_chat_expires_and_the_talk_goes_on(stored):
    room, season = await stored.match(), await ApiSeason.found(stored, 3)
    for number in range(3):
        await say(room.host, room.code, f"Old {number}")
        await season.must("say", text=f"Old {number}")
    since = time.time()
    await say(room.host, room.code, "New")

    assert await expire(stored, since, expire_chat_days=1) == {"messages": 6}
    await say(room.host, room.code, "Newer")
    await season.must("say", text="Newest")
    assert [each["text"] for each in ok(await room.host.api("GET", f"/rooms/{room.code}/messages"))] == ["New", "Newer"]
    assert len(await stored_in(stored, MESSAGE.c.body)) == 3


@pytest.mark.thorough("sqlite")
async def test_only_guests_with_nothing_expire(stored):
    unused, back, carded, linked, talker, alias, main = [await stored.person("Guest") for _ in range(7)]
    room = await finished(stored)
    await stored.lobby(host=await stored.person("Host"))
    await ApiSeason.found(stored, 3)
    commentator = await stored.person("Guest")
    scene = await scene_at(stored)
    location(await commentator.post(await scene.get("commentator_link")))
    await cards.make(carded)
    await link_of(linked)
    await say(talker, room.watch_code, "Well played")
    await join(alias, main)
    await main.post("/me/revoke")
    before, since = await stored_in(stored, PLAYER.c.id), time.time()
    async with stored.site.database.writing() as connection:
        await connection.execute(update(TOKEN).where(TOKEN.c.player_id == back.id).values(used_at=since + 1))

    assert await expire(stored, since, expire_guests_days=1) == {"guests": 2}
    assert before - await stored_in(stored, PLAYER.c.id) == {unused.id, scene.stranger.id}
    assert (await unused.api("POST", "/rooms", {"game": "oxing-ring"})).status_code == 401


@pytest.mark.one_node
async def test_a_server_expires_by_itself(tmp_path, monkeypatch, no_errors):
    monkeypatch.setattr("app.retention.expiry.FIRST_AFTER", 0)
    async with live_site(tmp_path, expire_chat_days=30) as live:
        await say((room := await live.lobby()).host, room.code, "Long ago")
        async with live.site.database.writing() as connection:
            await connection.execute(update(MESSAGE).values(at=time.time() - 31 * DAY))
        await live.restart()

        async def is_gone():
            return not await stored_in(live, MESSAGE.c.body)

        await until(is_gone)
