"""The board's words and figures."""

import pytest

from tests.engines.among_ox.polus import map_of
from tests.games.among_ox.party import match, play, start
from tests.games.among_ox.test_dealer import dealt
from tests.support.frames import swapped
from tests.support.pages import texts

HONEST, LAZED = "HUG0 HUG0 HUG1", "HUG0 HUG0>HUG HUG1"


@pytest.mark.parametrize(
    ("announce", "plan", "look", "word"),
    [
        (True, LAZED, "failed", "Failed"),
        (True, "HUG0 HUG0>HUG HUG0", "failed", "Failed"),
        (True, HONEST, "succeeded", "Done"),
        (False, LAZED, "complete", "Done"),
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
    assert texts(await dealers_page(server, deck), ".scores tbody th")[:2] == ["Bo Bo", "Ad Ada"]


async def test_the_dealer_sees_an_unannounced_failure_as_one(server, deck):
    assert texts(await dealers_page(server, deck), ".territory.failed h2 span") == ["Failed"]


async def test_one_point_is_not_plural(server, deck):
    room = await match(server, map=map_of(2), tasks=3)
    await play(room, deck, "ASSORT0 ASSORT0 MULTIPLY0", "MULTIPLY0 ASSORT0 ASSORT0")
    totals = texts(await server.public.get(f"/w/{room.watch_code}"), ".total > *")
    assert totals == ["1", "point"] * 2 + ["0", "points"] * 2


@pytest.mark.parametrize(
    ("announce", "plan", "words"),
    [
        (False, LAZED, "Whether it succeeded is secret. If nobody lazed, it scored:"),
        (True, HONEST, "If nobody lazed, here or before, it scored:"),
        (True, LAZED, "A LAZE spoiled it. Nobody scores, and each honest token counts as sabotage suffered."),
    ],
)
async def test_a_scene_says_what_is_known_of_its_task(server, deck, announce, plan, words):
    room = await match(server, map=map_of(2), announce=announce)
    await play(room, deck, plan)
    assert texts(await server.public.get(f"/w/{room.watch_code}"), "#spotlight .task-scene > p") == [words]


async def test_the_history_has_a_scene_for_each_task_of_the_longest_match(server, deck):
    room = await match(server, map=map_of(2), tasks=49)
    await play(room, deck, *["HUG0 HUG0 HUG0"] * 33)
    titles = texts(await server.public.get(f"/w/{room.watch_code}"), "#tasks h3")
    assert titles == [f"Task {number} is complete in A" for number in range(49, 0, -1)]


async def test_a_move_sends_only_the_stations_that_it_changed(server, deck):
    room = await match(server)
    page = await server.public.page(room, True)
    await page.fresh()
    await play(room, deck, "HUG0 HUG0 HUG4")
    changed = swapped(await page.fresh())
    assert {id for id in changed if "territory" in id or "station" in id} == {"territory-0", "territory-4"}
