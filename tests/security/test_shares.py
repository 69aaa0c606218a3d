"""What the whole server shares, one address cannot take from the others."""

import asyncio
import threading

import pytest

from app.games.ring_doctors.lab.jobs import Lab
from app.moderation.reportable import Reportable
from app.pages.replays import routes as replays
from app.replays import solving
from app.runtime.jobs import Job, Starter
from engines.core.catalogue import find_game
from tests.engines.records import record
from tests.support.clients import ok
from tests.support.site import live_site
from tests.support.waiting import until

FLOOD, ELSEWHERE = "192.0.2.1", "192.0.2.2"
pytestmark = pytest.mark.one_node


@pytest.fixture
async def proxied(tmp_path):
    async with live_site(tmp_path, trusted_proxies="127.0.0.1") as live:
        yield live


async def open_public(server, person, address):
    headers = person.bearer | {"X-Forwarded-For": address}
    code = ok(await server.http.post(f"{server.url}/api/v1/rooms", json={"game": "oxing-ring"}, headers=headers))[
        "code"
    ]
    ok(await person.api("POST", f"/rooms/{code}/commands", {"type": "list", "public": True}))
    return code


@pytest.mark.parametrize("identities", ["one, at the same address", "many, at another"])
async def test_a_flood_of_public_lobbies_leaves_anothers_listed(proxied, identities):
    code = await open_public(proxied, await proxied.person("Ada"), ELSEWHERE)
    same = await proxied.person("Flood")
    for _ in range(21):
        if identities.startswith("one"):
            await open_public(proxied, same, ELSEWHERE)
        else:
            await open_public(proxied, await proxied.person("Flood"), FLOOD)
    assert code in (await proxied.public.get("/")).text


async def test_an_address_has_one_thread_for_its_uploads(proxied, monkeypatch):
    reading, go_on, read = [], threading.Event(), replays._read

    def held_up(data):
        reading.append(data)
        if b"Flood" in data:
            go_on.wait(20)
        return read(data)

    def upload(address, note):
        files, headers = {"file": record({"note": note}).encode()}, {"X-Forwarded-For": address}
        return proxied.http.post(f"{proxied.url}/replay", files=files, headers=headers)

    monkeypatch.setattr(replays, "_read", held_up)
    flood = asyncio.gather(*(upload(FLOOD, "Flood") for _ in range(10)))
    try:
        await until(lambda: reading)
        assert (await upload(ELSEWHERE, "Calm")).status_code == 303
        assert len(reading) == 2
    finally:
        go_on.set()
    assert {answer.status_code for answer in await flood} == {303}


async def test_an_address_has_one_place_in_the_solvers_queue(monkeypatch):
    monkeypatch.setattr(solving, "MOST_WAITING", 2)
    solver, order = solving.Solver(), []

    async def run(job, question, game, version, view, rank):
        order.append(view)
        await asyncio.sleep(0)

    monkeypatch.setattr(solver.worker, "run", run)
    asked = [("a", FLOOD), ("b", FLOOD), ("c", FLOOD), ("d", ELSEWHERE)]
    game = find_game("ring-doctors")
    await asyncio.gather(*(solver.ask("analyse", game, view, view, address) for view, address in asked))
    assert order == list("adbc")


async def test_an_address_has_one_place_in_the_labs_queue_and_keeps_only_its_share_of_results(live, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.lab.jobs.MOST_KEPT", 3)
    lab, order = Lab(live.site.nodes), []

    async def run(function, id):
        order.append(id)
        await asyncio.sleep(0.001)

    class Step(Job):
        async def work(self, lab):
            await lab.compute(self, str, self.id)

    monkeypatch.setattr(lab.worker, "run", run)
    jobs = [Step(id=id, starter=Starter(id, ELSEWHERE if id == "z" else FLOOD)) for id in "abcdefz"]
    await asyncio.gather(*[await lab.start(job) for job in jobs])
    assert order[:2] == ["a", "z"]
    assert [job.id for job in jobs if await lab.find(job.id, Step)] == ["e", "f", "z"]


async def test_a_flood_of_reports_does_not_bury_anothers(stored, monkeypatch):
    monkeypatch.setattr("app.moderation.reports.MOST_SHOWN", 3)
    flood, ada = await stored.person("Flood"), await stored.person("Ada")
    what = Reportable("person", ada.id, "name", "Ada", ada.id)
    for reporter, note in (*((flood, str(number)) for number in range(5)), (ada, "Help")):
        await stored.site.reports.add(what, reporter.id, note, None)
    assert [report.note for report in await stored.site.reports.oldest()] == ["0", "1", "Help"]
