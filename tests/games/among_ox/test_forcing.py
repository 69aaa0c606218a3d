"""The host's forced move, and the clock."""

import json

import pytest

from engines.core.record import read_record
from engines.core.replay import Replay
from tests.games.among_ox.party import DRAW, match, pages, take_turn, text, view
from tests.support.clients import ok


async def test_a_forced_move_comes_after_a_warning_that_all_see_even_across_a_restart(stored):
    room = await match(stored)
    await take_turn(room.host, room)
    ada, *others = [*await pages(room), await stored.public.page(room, watching=True)]
    await ada.must("force", turn=2)
    for page in others:
        assert "Ada will force the move of Bo in 20 seconds." in text(await page.fresh())
    hand = ok(await room.people[1].act(room, DRAW))["view"]["my_hand"]
    await stored.restart()
    assert (await room.host.table(room))["turn"] == 2
    await stored.skip(20)
    placed = (await room.host.reaches_turn(room, 3))["view"]["history"][-1]
    assert (placed["forced"], [token["face"] for token in placed["tokens"]]) == (True, hand)
    ada = await room.host.page(room)
    assert "Ada forced the move of Bo." in text(ada.html)
    assert "has not left" in await ada.refused("give-to-bot", seat=1, bot="casual")


async def test_the_warning_lapses_with_the_turn_or_is_withdrawn(server):
    room = await match(server)
    ada, bo, _, _ = await pages(room)
    assert "Only the host" in await bo.refused("force", turn=1)
    assert "turn is over" in await ada.refused("force", turn=2)
    await ada.must("force", turn=1)
    assert (await room.host.table(room))["deadline"] is not None
    assert (await take_turn(room.host, room))["deadline"] is None
    assert "turn is over" in await ada.refused("force", turn=1)
    await ada.must("force", turn=2)
    await ada.must("force", turn=2, on=False)
    assert (await room.host.table(room))["deadline"] is None
    assert "withdrew the warning" in await bo.fresh()


async def test_a_pause_holds_the_warning(server):
    room = await match(server)
    ada = await room.host.page(room)
    await ada.must("force", turn=1)
    await ada.must("pause")
    assert "paused" in await ada.refused("force", turn=1)
    await server.skip(60)
    await ada.must("resume")
    assert (await room.host.table(room))["turn"] == 1
    await server.skip(20)
    assert (await room.host.reaches_turn(room, 2))["turn"] == 2


async def test_one_clock_covers_the_whole_turn(server):
    room = await match(server, turn_seconds=600)
    deadline = (await room.host.table(room))["deadline"]
    for action in ({"type": "swap", "seats": [1, 2]}, DRAW, {"type": "mulligan"}):
        assert ok(await room.host.act(room, action))["deadline"] == deadline
    await server.skip(600)
    await room.host.reaches_turn(room, 2)
    assert [len(land["tokens"]) for land in (await view(room.host, room))["territories"]] == [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("clock", "told"), [(None, "was forced to move"), (600, "was forced to move"), (10, "ran out of time")]
)
async def test_a_forced_move_is_told_by_whichever_came_first(server, clock, told):
    room = await match(server, turn_seconds=clock)
    page = await room.host.page(room)
    await page.must("force", turn=1)
    await server.skip(20)
    await page.see("Turn 1: ")
    assert f"Turn 1: Ada {told}, and placed" in text(page.html)


def test_an_unmarked_timeout_in_a_record_with_no_clock_was_forced():
    record = {
        "format": 1,
        "game": "among-ox",
        "options": {"turn_seconds": None},
        "seats": [{"name": name} for name in "ABCD"],
        "setup_chance": [0, 1, 2, 3],
        "entries": [{"timeout": True, "chance": ["HUG"] * 3}],
    }
    assert "A was forced to move" in Replay(read_record(json.dumps(record))).events[-1].text
