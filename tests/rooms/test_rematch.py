import asyncio

from app.rooms.presence import POLLING_WITHIN
from tests.support.clients import Person, Room, names, ok


async def ask(person, room):
    answer = await person.post(f"/r/{room.code}/rematch")
    assert answer.status_code == 303, answer.text
    return Room(answer.headers["location"].removeprefix("/r/"), None, room.host, room.people)


async def test_it_keeps_seats_and_options_and_starts_when_both_have_asked(servers):
    room = await servers.match(turn_seconds=30)
    ada, bo = room.people
    old = await ada.resign(room)
    rematch = await ask(bo, room)
    assert (await bo.table(rematch))["status"] == "lobby"
    await servers.reload(room)
    assert (await ask(ada, room)).code == rematch.code != room.code
    table = await bo.table(rematch)
    assert (table["status"], table["options"], names(table)) == ("playing", {"turn_seconds": 30}, ["Ada", "Bo"])
    assert table["commitment"] != old["commitment"]


async def test_asking_at_the_same_moment_opens_one_room(servers):
    room = await servers.match()
    await room.host.resign(room)
    rematches = await asyncio.gather(*(ask(person, room) for person in room.people * 2))
    assert len({rematch.code for rematch in rematches}) == 1
    assert (await room.host.table(rematches[0]))["status"] == "playing"


async def test_against_a_bot_it_starts_at_once(servers):
    room = await servers.lobby(names=["Ada"])
    ok(await room.host.api("POST", f"/rooms/{room.code}/seats", {"bot": "random"}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await room.host.resign(room)
    assert (await room.host.table(await ask(room.host, room)))["status"] == "playing"


async def test_it_is_for_those_who_took_part_and_only_after_the_end(servers):
    room = await servers.match()
    path = f"/r/{room.code}/rematch"
    assert (await room.host.post(path)).status_code == 409
    await room.host.resign(room)
    assert (await (await servers.person("Cy")).post(path)).status_code == 403
    assert (await Person(servers).post(path)).status_code == 401


async def test_its_host_cannot_start_a_quick_clock_on_a_rival_who_has_gone(servers):
    room = await servers.match(turn_seconds=30)
    ada, bo = room.people
    await ada.resign(room)
    rematch = await ask(bo, room)
    await servers.skip(POLLING_WITHIN + 1)
    page = await ada.page(rematch)
    assert ('id="ready"' in page.html, 'id="start"' in page.html) == (True, False)
    await page.must("start")
    table = await ada.table(rematch)
    assert (table["status"], [seat["ready"] for seat in table["seats"]]) == ("lobby", [True, False])
    await (await bo.page(rematch)).must("ready")
    assert (await ada.table(rematch))["status"] == "playing"
