"""The win chance, the coach and the analysis, through the server and its worker."""

import asyncio

import pytest

from app.web.templating import percent
from engines.core.view import PUBLIC
from engines.ring_doctors.analysis import analyse, best_play
from tests.engines.ring_doctors.bout import card
from tests.games.ring_doctors.fighters.cards import make
from tests.support.clients import Room, ok
from tests.support.pages import location, texts, words
from tests.support.waiting import until

OPTIONS = {"fighters": [card(heart=6), card("Even One", heart=4)], "rounds": 2, "turn_seconds": None}


async def view_of(server, room):
    return (await server.inside(room)).state.play.match.view(PUBLIC)


async def swing(room):
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    return ok(await mover.act(room, {"type": "attack", "hold": True}))


async def sparring(server, bot):
    ada = await server.person("Ada")
    own = (await make(ada, heart="25")).rpartition("/")[2]
    code = location(await ada.post("/spar", own=own, other="smoke", bot=bot)).removeprefix("/r/")
    return Room(code, None, ada, [ada])


async def test_spectators_see_the_win_chance_of_each_position(server):
    room = await server.match("ring-doctors", **OPTIONS)
    for _ in range(2):
        score = best_play(await view_of(server, room)).score
        shown = texts(await server.public.get(f"/w/{room.watch_code}/best-play"), "b")
        assert shown == [f"1 {score:.0%}", f"{1 - score:.0%} 2"]
        await swing(room)


@pytest.mark.one_node
async def test_a_crowd_costs_one_job(server, monkeypatch):
    room, worker, jobs = await server.match("ring-doctors", **OPTIONS), server.site.solver.worker, []
    run = worker.run
    monkeypatch.setattr(worker, "run", lambda *job, **more: jobs.append(job) or run(*job, **more))
    answers = await asyncio.gather(*(server.public.get(f"/w/{room.watch_code}/best-play") for _ in range(10)))
    assert (len({words(answer) for answer in answers}), len(jobs)) == (1, 1)


async def test_a_player_against_a_person_gets_no_advice(server):
    room = await server.match("ring-doctors", **OPTIONS)
    assert "only for practice" in await (await room.host.page(room)).refused("coach", on=True)
    assert (await room.host.get(f"/r/{room.code}/best-play")).status_code == 403
    assert "Best" not in words(await room.host.get(f"/w/{room.watch_code}/best-play"))


async def test_a_bout_against_perfect_has_the_chosen_fighters_and_a_coach(server):
    room = await sparring(server, "perfect")
    await (await room.host.page(room)).must("coach", on=True)

    async def is_my_turn():
        return (await room.host.table(room))["awaited"] == [0]

    for _ in range(2):
        await until(is_my_turn)
        view = await view_of(server, room)
        assert (
            f"{percent(best_play(view).moves[0][1], 1)}."
            in texts(await room.host.get(f"/r/{room.code}/best-play"), "b")[0]
        )
        await swing(room)
    await room.host.resign(room)
    assert [(each.name, each.heart) for each in view.fighters] == [("Zoë", 25), ("Smoke", 15)]


async def test_the_analysis_parts_each_players_choices_from_the_dice(server):
    room = await server.match("ring-doctors", **OPTIONS)
    while (await swing(room))["status"] == "playing":
        pass
    found, page = analyse(await view_of(server, room)), await server.public.get(f"/replay/{room.watch_code}/analysis")
    assert texts(page, "th")[1:4] == ["1 Ada's choices", "2 Bo's choices", "The dice"]
    *parts, end = (float(text.replace("\u2212", "-")) for text in texts(page, "td"))
    assert (parts[0], end) == (round(100 * found.start, 1), 100 * found.end)
    assert abs(sum(parts) - end) < 0.25


async def test_what_made_no_difference_has_no_sign_in_the_analysis(server):
    untouchable = card(hand_speed=1, dodge=10, heart=2)
    room = await server.match("ring-doctors", **OPTIONS | {"fighters": [untouchable] * 2})
    await swing(room)
    await room.host.resign(room)
    assert texts(await server.public.get(f"/replay/{room.watch_code}/analysis"), "td") == ["50.0", "0.0", "0.0", "50.0"]


async def test_cards_that_are_too_large_say_so(server):
    room = await server.match("ring-doctors", fighters=[card(heart=99)] * 2)
    assert "too much Heart" in words(await server.public.get(f"/w/{room.watch_code}/best-play"))
    await room.host.resign(room)
    assert "too much Heart" in words(await server.public.get(f"/replay/{room.watch_code}/analysis"))
