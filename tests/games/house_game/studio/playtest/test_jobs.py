"""Playtests on a real server, with their worker process."""

import asyncio
import json
import os
import sys

import psutil
import pytest

from app.games.house_game.studio.playtest.jobs import Playtests
from app.scripts.sandbox import Sandbox
from tests.support.playtests import BREAKS_AT_ONCE, LONG, ended, file_of, hurry_playtests, started, state_when
from tests.support.process import server_process
from tests.support.scripts import script
from tests.support.waiting import until
from tests.web.test_repeats import newcomer

QUICK = script('ask_all(players, number("Any", 1, 9), default=1)\nfinish(players[0])', seats=2)


@pytest.fixture(scope="module", autouse=True)
def _hurried(_module_site):
    hurry_playtests(_module_site)


@pytest.fixture
async def ada(server):
    yield await server.person("Ada")
    for site in server.sites:
        for job in site.services[Playtests].going:
            job.stop()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_it_plays_to_the_end_and_sends_its_results_once(server, ada, monkeypatch):
    # No script can now run in the server's own process.
    monkeypatch.delattr(Sandbox, "run")
    path = await started(ada, QUICK, matches="30")
    state = await ended(ada, path)
    assert (state["complete"], state["played"], state["planned"], state["problem"]) == (True, 33, 33, "")
    assert "Seat 1 wins more" in state["html"]
    assert (await ada.get(f"{path}?seen={state['version']}")).json() == state | {"html": None}
    assert (await ada.get(f"{path}/game")).json() == json.loads(file_of(QUICK))


async def test_results_fill_in_and_outlast_a_stop(ada):
    path = await started(ada, QUICK.replace("seats=2", "seats=24"), matches="1000")
    await state_when(ada, path, lambda state: state["played"])
    await ada.post(f"{path}/stop")
    state = (await ada.get(path)).json()
    assert (state["going"], state["complete"], state["problem"]) == (False, False, "")
    assert 'data-chart="wins"' in state["html"]
    assert await started(ada, QUICK.replace("seats=2", "seats=24"), matches="1000") == path
    assert (await ada.get(path)).json()["going"]


async def test_presses_at_once_start_one_and_another_game_takes_its_place(server, ada):
    def going():
        return [job.id for site in server.sites for job in site.services[Playtests].going]

    (first,) = set(await asyncio.gather(*(started(ada, LONG) for _ in range(3))))
    assert len(going()) == 1
    await asyncio.gather(started(ada, LONG, seats="3"), started(ada, LONG, seats="4"))
    assert len(going()) == 1
    assert not (await ada.get(first)).json()["going"]


async def test_a_match_that_goes_on_and_on_keeps_nobody_waiting(server, ada):
    long, bo = await started(ada, LONG, seats="24"), await server.person("Bo")
    assert (await ended(bo, await started(bo, QUICK, matches="2")))["complete"]
    state = (await ada.get(long)).json()
    assert (state["going"], state["played"]) == (True, 0)


async def test_a_newcomers_playtest_is_still_theirs_once_they_have_a_name(server, ada):
    tab, other = await newcomer(server), await newcomer(server)
    job = (await tab.send("POST", "/studio/playtests", data={"game": file_of(BREAKS_AT_ONCE)})).json()
    path = f"/studio/playtests/{job['id']}"
    assert [(await each.get(path)).status_code for each in (tab, other, ada)] == [200, 404, 404]
    for secret, status in ((job["secret"], 200), ("guessed", 404), ("", 404)):
        answer = await server.http.get(server.url + path, headers=ada.cookie | {"Playtest-Secret": secret})
        assert answer.status_code == status


@pytest.mark.parametrize(
    "form",
    [
        *({"game": text} for text in ("", "[]", "{", "[" * 99)),
        *({"seats": text} for text in ("1", "25", "many", "9" * 5000)),
        *({"matches": text} for text in ("0", "1001", "1.5", "-5")),
    ],
)
async def test_bad_input_is_refused_and_leaves_their_playtest_going(ada, form):
    path = await started(ada, LONG)
    assert (await ada.post("/studio/playtests", **{"game": file_of(QUICK)} | form)).status_code == 422
    assert (await ada.get(path)).json()["going"]


@pytest.mark.parametrize("limit", ["MOST_PLAYTESTS", "MOST_PLAYTESTS_FROM_AN_ADDRESS"])
async def test_many_people_together_meet_a_limit(server, ada, monkeypatch, limit):
    monkeypatch.setattr(f"app.games.house_game.studio.playtest.jobs.{limit}", 1)
    await started(ada, LONG)
    await started(ada, LONG, seats="5")
    bo = await server.person("Bo")
    assert (await bo.post("/studio/playtests", game=file_of(LONG))).status_code == 429


async def test_it_stops_when_its_time_is_up(ada, monkeypatch):
    monkeypatch.setattr("app.games.house_game.studio.playtest.jobs.PLAYTEST_SECONDS", 0.1)
    state = await ended(ada, await started(ada, LONG))
    assert (state["complete"], bool(state["problem"])) == (False, True)


@pytest.mark.one_node
async def test_a_worker_that_dies_leaves_no_sandbox_behind_and_the_playtest_starts_again(server, ada):
    path = await started(ada, QUICK.replace("seats=2", "seats=24"), matches="1000")
    before = await state_when(ada, path, lambda state: state["played"])
    worker = psutil.Process(await server.site.services[Playtests].worker.run(os.getpid))
    sandboxes = worker.children()
    assert sandboxes
    worker.kill()
    await until(lambda: not any(map(is_alive, sandboxes)))
    assert await server.site.services[Playtests].worker.run(os.getpid) != worker.pid
    dead = (await ada.get(path)).json()
    after = await state_when(ada, path, lambda state: state["played"] not in (0, dead["played"]))
    assert (after["going"], after["planned"]) == (True, before["planned"])


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="It has no niceness.")
async def test_its_processes_have_the_lowest_priority_and_end_with_a_server_that_is_killed(tmp_path):
    async with server_process(tmp_path) as server:
        ada = await server.person("Ada")
        await state_when(ada, await started(ada, LONG), lambda state: state["planned"])
        family = psutil.Process(server.process.pid).children(recursive=True)
        (worker,) = [each for each in family if each.children()]
        assert {each.nice() for each in (worker, *worker.children())} == {19}
        await server.kill()
        await until(lambda: not any(map(is_alive, family)))
