"""Follows docs/developers/adding-a-game.md in a copy of the project, and plays the game that results."""

import re
import shutil
from pathlib import Path

from playwright.async_api import expect

from tests.support.process import server_process
from tests.support.tabs import connected, press

ROOT = Path(__file__).parent.parent


async def test_the_game_in_the_manual_can_be_played_and_replayed(tmp_path, monkeypatch, tabs):
    files = dict(
        re.findall(
            r"^`(\S+)`\n\n```\w+\n(.*?)^```", (ROOT / "docs/developers/adding-a-game.md").read_text(), re.M | re.S
        )
    )
    assert {Path(name).parent.as_posix() for name in files} == {"engines/stampede", "templates/games/stampede"}
    project = tmp_path / "project"
    for folder in ("app", "engines", "templates", "static", "alembic"):
        shutil.copytree(ROOT / folder, project / folder)
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    monkeypatch.chdir(project)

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
