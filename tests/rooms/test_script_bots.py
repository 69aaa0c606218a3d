"""Bots in a live scripted match."""

import asyncio

import pytest

from app.rooms import script_bots
from app.rooms.commands.hosting import WARNING_SECONDS
from app.scripts import bots
from tests.support.clients import ok
from tests.support.scripts import EVERYTHING, command, script, scripted, submit, use
from tests.support.site import live_site
from tests.support.waiting import until

UNANSWERABLE = script(
    """
    said = ask(players[1], number("Pick", 1, 9), check=lambda p, n: "No.", default=42)
    finish([], points={players[1]: said})
    """
)


async def against_bots(server, source, seats=2, **options):
    room = await server.lobby("house-game", ["Ada"], seats, script=source, **options)
    ok(await command(room.host, room, "add-bot", bot="casual", fill=True))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def table_when(room, holds):
    async def seen():
        return holds(table := await room.host.table(room)) and table

    return await until(seen)


async def outcome_of(room):
    return (await table_when(room, lambda table: table["status"] == "finished"))["view"]["outcome"]


async def settled(server, room):
    """Waits until no bot has anything to do, and returns what each seat has used."""
    inside = await server.inside(room)
    rounds = server.owner(room.code).script_bots._rounds
    await until(lambda: not any(round.is_playing for round in rounds[inside].values()))
    return [own.uses for own in inside.state.play.match.state.holdings]


async def test_bots_answer_every_kind_of_question(server):
    room = await server.lobby("house-game", [], 3, await server.person("Ada"), script=EVERYTHING)
    ok(await command(room.host, room, "add-bot", bot="random", fill=True))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    table = await table_when(room, lambda table: table["status"] == "finished" or not table["awaited"])
    assert not table["paused"]
    assert "missed" not in [event["event"] for event in table["view"]["history"]]


async def test_a_bot_uses_its_offers_in_a_wait(server):
    source = script(
        """
        taps = []
        offer(players[1], "Tap", then=lambda p, _: taps.append(p), bot=lambda p: True)
        wait(until=lambda: len(taps) == 30)
        finish(players[1])
        """
    )
    assert (await outcome_of(await against_bots(server, source)))["winners"] == [1]


async def test_a_bot_wakes_for_what_it_can_see_and_not_for_what_it_cannot(server):
    source = script(
        """
        marks = []
        offer(players[0], "Hide", then=lambda p, _: marks.append(1))
        offer(players[0], "Shout", then=lambda p, _: announce("Hey."))
        offer(players[1], "Pounce", then=lambda p, _: finish(p), bot=lambda p: True if marks else None)
        wait(seconds=600)
        finish([])
        """
    )
    room = await against_bots(server, source)
    await settled(server, room)
    ok(await room.host.act(room, use("Hide")))
    assert await settled(server, room) == [1, 0]
    ok(await room.host.act(room, use("Shout")))
    assert (await outcome_of(room))["winners"] == [1]


async def test_a_bot_does_not_use_its_offers_afresh_when_its_room_is_loaded_again(server):
    source = script(
        """
        offer(players[1:3], "Always", then=lambda p, _: None, bot=lambda p: True)
        offer(players[3:], "Sometimes", then=lambda p, _: None)
        ask(players[0], text("Well?"))
        finish([])
        """
    )
    room = await against_bots(server, source, seats=12)
    used = await settled(server, room)
    await server.reload(room)
    assert used[1] > 0
    assert await settled(server, room) == used


@pytest.mark.one_node
async def test_a_bots_answer_comes_after_one_pause_whatever_it_does_in_private(live, monkeypatch):
    pauses = []

    class Noting:
        async def sleep(self, seconds):
            pauses.append(seconds)
            await asyncio.sleep(0)

    monkeypatch.setattr(script_bots, "asyncio", Noting())
    source = script(
        """
        offer(players[1], "Peek", then=lambda p, _: tell(p, "Seen."), bot=lambda p: True)
        ask(players[1], text("Well?"))
        finish([])
        """
    )
    room = await against_bots(live, source)
    await outcome_of(room)
    assert (len(pauses), await settled(live, room)) == (1, [0, 3])


async def test_a_bot_that_finds_no_answer_does_not_hold_up_a_round_with_no_clock(server):
    room = await against_bots(server, UNANSWERABLE, turn_seconds=None)
    assert (await outcome_of(room))["points"] == [0, 42]


async def test_the_host_can_force_a_bot_that_finds_no_answer(live):
    room = await against_bots(live, UNANSWERABLE, turn_seconds=3600)
    await settled(live, room)
    page = await room.host.page(room)
    assert "Force this move" in page.html
    await page.must("force")
    await live.skip(WARNING_SECONDS + 1)
    assert (await outcome_of(room))["points"] == [0, 42]


async def test_a_check_that_fails_for_a_bot_stops_the_match_until_it_is_mended(server):
    broken = script('ask(players[1], number("Pick", 1, 9), check=lambda p, n: n / 0)\nfinish(players[1])')
    room = await against_bots(server, broken)
    assert (await table_when(room, lambda table: table["paused"]))["fault"]["line"] == 2
    ok(await command(room.host, room, "mend-script", script=broken.replace("n / 0", "None")))
    assert (await outcome_of(room))["winners"] == [1]


async def test_a_bot_that_is_given_a_seat_answers_the_open_round(server):
    source = script('ask_all(players, number("Pick", 1, 9))\nfinish(players[1])')
    room = await scripted(server, source, 2)
    ok(await room.host.act(room, submit(1)))
    ok(await command(room.people[1], room, "leave"))
    ok(await command(room.host, room, "give-to-bot", seat=1, bot="casual"))
    assert (await outcome_of(room))["winners"] == [1]


async def test_bots_go_on_with_a_wait_after_a_restart_with_nobody_looking(tmp_path, no_errors):
    source = script(
        'offer(players[1], "Go", then=lambda p, _: finish(p), bot=lambda p: True)\nwait(seconds=9999)\nfinish([])'
    )
    async with live_site(tmp_path, bot_pace=1000) as server:
        room = await against_bots(server, source)
        server.settings = server.settings.model_copy(update={"bot_pace": 0})
        await server.restart()

        async def has_ended():
            return '"finish"' in (await server.site.journal.read(room.code))[-1].event

        await until(has_ended)


async def test_bots_with_no_bot_function_seldom_use_an_offer(server):
    """At a playtest's rate they would make about 80 uses, and at this one about 2."""
    source = script('offer(players[1:], "Attack", then=lambda p, _: None)\nwait(seconds=600)\nfinish([])')
    assert sum(await settled(server, await against_bots(server, source, seats=13))) < 25


async def test_a_bot_with_no_bot_function_still_ends_a_wait_that_needs_it(server, monkeypatch):
    monkeypatch.setattr(bots, "LIVE_EAGERNESS", 0)
    source = script(
        """
        taps = []
        offer(players[1], "Tap", then=lambda p, _: taps.append(p))
        wait(until=lambda: len(taps) == 2)
        finish(players[1])
        """
    )
    assert (await outcome_of(await against_bots(server, source, turn_seconds=None)))["winners"] == [1]
