import pytest
from bs4 import BeautifulSoup

from app.scripts.sandbox import Sandbox
from engines.house_game import library
from engines.house_game.library import BotPlaytest, Playtests, TablePlaytest
from tests.support.clients import Room, ok
from tests.support.library import SCRIPTS
from tests.support.pages import location, texts

DUEL, PARTY = SCRIPTS["salt-and-pepper"], SCRIPTS["market-day"]


async def room_of(host, preset):
    return Room(ok(await host.api("POST", "/rooms", {"game": f"house-game/{preset.key}"}))["code"], None, host, [])


async def test_a_script_is_read_and_downloaded_as_it_is(server):
    source = DUEL.options["script"]
    page = BeautifulSoup((await server.public.get(f"/games/{DUEL.key}/script")).text, "html.parser")
    assert [line.get_text() for line in page.select("#listing li")] == source.splitlines()
    download = await server.public.get(f"/games/{DUEL.key}/script.py")
    assert download.text == source
    assert f'filename="{DUEL.key}.py"' in download.headers["content-disposition"]


@pytest.mark.one_node
async def test_each_seats_share_of_wins_is_published_with_its_interval(server, monkeypatch):
    found = Playtests("", (TablePlaytest(2, 1000, (507, 490), 3, 18.0),), (BotPlaytest(2, 200, 171, 200),))
    monkeypatch.setattr(library, "playtests", {DUEL.key: found}.get)
    page = await server.public.get(f"/games/{DUEL.key}")
    assert texts(page, "#playtests td") == ["50.7%", "47.6% to 53.8%", "49.0%", "45.9% to 52.1%"]
    assert "1,000 matches, 3 draws" in texts(page, "#playtests caption")[0]
    assert "86% of 200 matches (80% to 90%). An even share is 50%" in texts(page, ".bot-share")[0]
    assert not texts(await server.public.get(f"/games/{PARTY.key}"), "#playtests")


@pytest.mark.one_node
async def test_a_ready_made_script_opens_a_room_without_being_run(server, monkeypatch):
    runs, run = [], Sandbox.run

    async def counted_run(sandbox, owner, source, *arguments, **more):
        runs.append(source)
        return await run(sandbox, owner, source, *arguments, **more)

    monkeypatch.setattr(Sandbox, "run", counted_run)
    host, source = await server.person("Hana"), DUEL.options["script"]
    changed = f"{source}# By {host.id}\n"
    for script in (source, changed):
        ok(await host.api("POST", "/rooms", {"game": "house-game", "options": {"script": script}}))
    assert (source in runs, changed in runs) == (False, True)


async def test_a_host_switches_a_lobby_to_a_ready_made_script_that_seats_everyone(server):
    host = await server.person("Hana")
    room = await room_of(host, DUEL)
    form = f"/r/{room.code}/ready-made"
    location(await host.post(form, key=PARTY.key))
    table = await host.table(room)
    assert (table["options"]["script"], len(table["seats"])) == (PARTY.options["script"], PARTY.fewest_seats)
    for _ in range(3):
        ok(await host.api("POST", f"/rooms/{room.code}/seats", {"bot": "casual"}))
    stranger = await server.person("Sam")
    for person, key, status in ((host, DUEL.key, 409), (host, "no-such-game", 404), (stranger, DUEL.key, 403)):
        assert (await person.post(form, key=key)).status_code == status
    assert (await host.table(room))["options"]["title"] == PARTY.title
