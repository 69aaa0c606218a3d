"""Follows docs/developers/adding-a-game.md in a copy of the project, and plays the game that results."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.pages import texts
from tests.support.process import server_process
from tests.support.tabs import connected, press

ROOT = Path(__file__).parent.parent
GUIDE = ROOT / "docs/developers/adding-a-game.md"
RELEASED_GUIDE = ROOT / "tests/fixtures/released-guide.md"
OWN_OPTIONS = """    turn_seconds: TurnSeconds = 30
    head_start: int = 0
    mud: bool = False
    lanes: list[int] = [1, 2]
"""
OWN_FORM = """
{% from "components/boxes.html" import number_box %}
{% from "components/options.html" import in_brief, turn_clock %}
{% macro fields(options, names) %}
{{ turn_clock(options.turn_seconds) }}
<label>Head start {{ number_box(name="options.head_start", value=options.head_start) }}</label>
<label><input type="checkbox" name="options.mud" value="true">Mud</label>
{% call in_brief("lanes", "The lanes") %}{{ options.lanes | join(" & ") }}{% endcall %}
{% for lane in options.lanes %}<input name="options.lanes.{{ loop.index0 }}" value="{{ lane }}">{% endfor %}
{% endmacro %}
"""


def files_in(guide):
    files = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", guide.read_text(), re.M | re.S))
    assert {Path(name).parent.as_posix() for name in files} == {"engines/stampede", "templates/games/stampede"}
    return files


def add_to_a_copy(files, tmp_path, monkeypatch):
    project = tmp_path / "project"
    for folder in ("app", "engines", "templates", "static", "alembic"):
        shutil.copytree(ROOT / folder, project / folder)
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    monkeypatch.chdir(project)


@pytest.mark.parametrize("guide", [GUIDE, RELEASED_GUIDE], ids=["today", "as released"])
async def test_the_game_in_the_manual_can_be_played_and_replayed(guide, tmp_path, monkeypatch, tabs):
    add_to_a_copy(files_in(guide), tmp_path, monkeypatch)
    async with server_process(tmp_path) as server:
        assert "first to reach 10" in (await server.public.get("/rules/stampede")).text
        lobby = await server.lobby("stampede", seats=3)
        assert "Clock for each turn" in (await lobby.host.get(f"/r/{lobby.code}")).text

        page = await tabs.open(server.url)
        await press(page, "Play a bot at Stampede")
        await connected(page)
        await page.click("#tab-rules")
        await page.get_by_text("Rules in force").click()
        await expect(page.locator("#rules-in-force dd")).to_have_text("No clock Changed Usually: 30 seconds")
        runs, result = page.locator("#story li", has_text="Challenger runs"), page.locator(".result")
        while not await result.count():
            so_far = await runs.count()
            await press(page, "Run")
            await expect(runs).to_have_count(so_far + 1)
            await expect(result.or_(page.locator("[data-my-turn]"))).to_be_visible()
        await expect(result).to_contain_text("wins!")
        await page.get_by_role("link", name="Replay").click()
        await expect(page.get_by_text("Checked", exact=True)).to_be_visible()


async def test_a_released_game_with_options_of_its_own_is_set_up_and_played(tmp_path, monkeypatch):
    files, engine = files_in(RELEASED_GUIDE), "engines/stampede/__init__.py"
    files[engine] = files[engine].replace("    turn_seconds: TurnSeconds = 30\n", OWN_OPTIONS)
    files[engine] = files[engine].replace("State((0,) * seats)", "State((options.head_start,) * seats)")
    files["templates/games/stampede/options.html"] = OWN_FORM
    add_to_a_copy(files, tmp_path, monkeypatch)

    async with server_process(tmp_path) as server:
        room = await server.lobby("stampede")
        host, guest = [await person.page(room) for person in room.people]
        assert 'name="options.head_start"' in host.html
        answer = await host.do("configure", **{"options.lanes.0": "x", "options.lanes.1": "2"})
        assert (answer["field"], answer["refusal"].split(":")[0]) == ("options.lanes.0", "The lanes")
        await host.must(
            "configure", **{"options.head_start": "9", "options.mud": "true", "options.lanes[]": ["3", "4"]}
        )
        assert texts(await server.public.get(f"/r/{room.code}"), "#changed-rules dl > div") == [
            "Head start 9 Changed Usually: 0",
            "Mud Yes Changed Usually: No",
            "The lanes 3 & 4 Changed Usually: 1 & 2",
        ]
        await guest.must("ready")
        await host.must("start")
        await host.must("move", turn=1, action={"type": "run"})
        await guest.see("Ada wins!")
