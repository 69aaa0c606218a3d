"""The board's words and figures."""

import pytest

from tests.among_ox.party import match, play, start
from tests.among_ox.test_dealer import dealt
from tests.engines.among_ox.polus import map_of
from tests.support.pages import texts

HONEST, LAZED = "HUG0 HUG0 HUG1", "HUG0 HUG0>HUG HUG1"


@pytest.mark.parametrize(
    ("announce", "plan", "look", "word"),
    [
        (True, LAZED, "failed", "Failed"),
        (True, "HUG0 HUG0>HUG HUG0", "failed", "Failed"),
        (True, HONEST, "succeeded", "Done!"),
        (False, LAZED, "complete", "Complete"),
    ],
)
async def test_a_task_is_drawn_as_what_is_known_of_it(server, deck, announce, plan, look, word):
    room = await match(server, map=map_of(2), announce=announce)
    await play(room, deck, plan)
    assert texts(await server.public.get(f"/w/{room.watch_code}"), f".territory.{look} h2 span") == [word]


@pytest.mark.parametrize(("announce", "count"), [(True, ["2 failed"]), (False, [])])
async def test_the_board_counts_announced_failures(server, deck, announce, count):
    room = await match(server, map=map_of(2), announce=announce)
    await play(room, deck, LAZED, HONEST, LAZED)
    assert texts(await server.public.get(f"/w/{room.watch_code}"), "#failures") == count


async def dealers_page(server, deck):
    """Ada leads on show, but her task failed, so in truth Bo does."""
    room, _, _ = await dealt(server, map=map_of(2, 12, 3))
    await start(room)
    await play(room, deck, "MULTIPLY2 MULTIPLY2 HUG1", HONEST, "HUG2>MULTIPLY HUG1 HUG1")
    return await room.host.get(f"/r/{room.code}")


async def test_the_dealers_scoreboard_is_sorted_by_true_points(server, deck):
    assert texts(await dealers_page(server, deck), ".scores tbody th")[:2] == ["2 Bo", "1 Ada"]


async def test_the_dealer_sees_an_unannounced_failure_as_one(server, deck):
    assert texts(await dealers_page(server, deck), ".territory.failed h2 span") == ["Failed"]


async def test_one_point_is_not_plural(server, deck):
    room = await match(server, map=map_of(2), tasks=3)
    await play(room, deck, "ASSORT0 ASSORT0 MULTIPLY0", "MULTIPLY0 ASSORT0 ASSORT0")
    totals = texts(await server.public.get(f"/w/{room.watch_code}"), ".total > *")
    assert totals == ["1", "point"] * 2 + ["0", "points"] * 2
