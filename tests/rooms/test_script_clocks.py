"""A scripted match's clocks, and the host's powers over them."""

import time
from datetime import datetime

import pytest

from app.rooms.commands.hosting import WARNING_SECONDS
from tests.support.clients import ok, refused
from tests.support.scripts import command, script, scripted, submit, use
from tests.support.waiting import until

HOUR, DAY = 3600, 24 * 3600
ROUNDS = script(
    """
    offer(players, "Ping", then=lambda p, _: tell(p, "Pong."))
    first = ask_all(players, number("Pick", 1, 9), default=7)
    second = ask_all(players, number("Pick", 1, 9), seconds=900, default=8)
    finish([], points={p: 10 * first[p] + second[p] for p in players})
    """
)
ENDLESS_WAIT = script('wait(until=lambda: False)\nask(players[0], text("Well?"))\nfinish([])')


def left(table):
    return datetime.fromisoformat(table["deadline"]).timestamp() - time.time()


@pytest.mark.parametrize("seconds", [300, DAY])
async def test_a_round_has_the_rooms_clock_or_its_own_and_those_who_miss_it_get_the_default(live, seconds):
    room = await scripted(live, ROUNDS, 2, turn_seconds=seconds)
    ada = room.host
    table = ok(await ada.act(room, submit(1)))
    assert left(table) == pytest.approx(seconds, abs=60)
    await live.reload(room)
    await live.skip(seconds + 1)
    table = await ada.reaches_turn(room, table["turn"] + 1)
    assert left(table) == pytest.approx(900, abs=60)
    await live.skip(901)
    table = await ada.reaches_turn(room, table["turn"] + 1)
    assert table["view"]["outcome"]["points"] == [18, 78]


async def test_an_offer_leaves_the_clock_alone_and_a_pause_stops_both(live):
    room = await scripted(live, ROUNDS, 2, turn_seconds=HOUR)
    ada, bo = room.people
    before = await ada.table(room)
    assert ok(await bo.act(room, use("Ping")))["deadline"] == before["deadline"]
    ok(await command(ada, room, "add-time", seconds=HOUR))
    ok(await command(ada, room, "pause"))
    refused(await bo.act(room, use("Ping")), 409)
    await live.skip(DAY)
    table = ok(await command(ada, room, "resume"))
    assert (table["turn"], left(table)) == (before["turn"], pytest.approx(2 * HOUR, abs=60))


async def test_a_held_round_stays_open_until_its_deadline_or_the_host_ends_it(live):
    room = await scripted(live, ROUNDS, 2, turn_seconds=HOUR, hold_rounds=True)
    ada, bo = room.people
    turn = (await ada.table(room))["turn"]
    for person, pick in ((ada, 1), (bo, 2), (ada, 3)):
        assert ok(await person.act(room, submit(pick)))["turn"] == turn
    await live.skip(HOUR + 1)
    turn = (await ada.reaches_turn(room, turn + 1))["turn"]
    for person in room.people:
        ok(await person.act(room, submit(4)))
    ok(await command(ada, room, "force"))
    await live.skip(WARNING_SECONDS + 1)
    assert (await ada.reaches_turn(room, turn + 1))["view"]["outcome"]["points"] == [34, 24]


async def test_the_host_can_end_a_wait_that_has_no_clock(live):
    room = await scripted(live, ENDLESS_WAIT, 2, turn_seconds=None)
    page, table = await room.host.page(room), await room.host.table(room)
    assert (table["awaited"], table["deadline"]) == ([], None)
    assert "Force this move" in page.html
    await page.must("force", turn=table["turn"])
    await live.skip(WARNING_SECONDS + 1)
    assert (await room.host.reaches_turn(room, table["turn"] + 1))["awaited"] == [0]
    await page.see("Ada ended the round.")


async def test_a_wait_can_be_given_a_deadline(server, dates):
    room = await scripted(server, ENDLESS_WAIT, 2, turn_seconds=None)
    table = ok(await command(room.host, room, "schedule-deadline", at="2031-01-06T13:00Z"))
    assert left(table) == pytest.approx(HOUR, abs=60)
    await dates.reach("2031-01-06T13:01Z")
    assert (await room.host.reaches_turn(room, table["turn"] + 1))["awaited"] == [0]


async def test_a_scheduled_start_takes_the_scripts_first_step_and_its_clock_keeps_the_nights(server, dates):
    room = await server.lobby("house-game", seats=2, script=ROUNDS, turn_seconds=12 * HOUR)
    ok(await command(room.host, room, "nights", start="16:00", end="22:00", zone="UTC"))
    ok(await command(room.host, room, "schedule-start", at="2031-01-06T13:00Z"))
    await server.reload(room)
    await dates.reach("2031-01-06T13:01Z")

    async def started():
        return (table := await room.host.table(room))["status"] == "playing" and table

    table = await until(started)
    assert (table["awaited"], left(table)) == ([0, 1], pytest.approx(18 * HOUR, abs=120))


async def test_the_clock_stands_still_while_the_script_has_failed(live):
    broken = ROUNDS.replace('"Pong."', "1 / 0")
    room = await scripted(live, broken, 2, turn_seconds=HOUR)
    turn = ok(await room.host.act(room, use("Ping")))["turn"]
    refused(await command(room.host, room, "force"), 409)
    await live.skip(DAY)
    table = ok(await command(room.host, room, "mend-script", script=ROUNDS))
    assert (table["turn"], table["view"]["my_notes"], left(table)) == (turn, ["Pong."], pytest.approx(HOUR, abs=60))
