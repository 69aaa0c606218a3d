"""A live page connects whatever order its files arrive in, and says so when it cannot."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.games.among_ox.party import match
from tests.support.seasons import Season
from tests.support.site import live_site
from tests.support.tabs import connected


async def scripts_of(page):
    """The deferred ones. The page is not drawn at all until the others have come."""
    return await page.locator("script[defer]").evaluate_all("scripts => scripts.map((script) => script.src)")


@pytest.mark.parametrize("kind", ["room", "season"])
@pytest.mark.thorough("season")
async def test_a_page_connects_whichever_script_comes_last(server, tabs, kind):
    path = f"/r/{(await match(server)).code}" if kind == "room" else (await Season.found(server)).path
    page = await tabs.open(server.url + path)
    scripts = await scripts_of(page)
    assert any("hx-ws" in script for script in scripts)
    for script in scripts:
        held = asyncio.Queue()
        await page.route(script, held.put_nowait, times=1)
        await page.reload(wait_until="commit")
        route = await held.get()
        # Long enough for the scripts before it to run, and their timers too.
        await asyncio.sleep(0.3)
        await route.continue_()
        await connected(page)


@pytest.mark.parametrize(
    ("script", "words"),
    [("connection.js", "has not connected"), ("hx-ws.min.js", "did not load"), ("table.js", "did not load")],
)
@pytest.mark.thorough("hx-ws.min.js")
async def test_a_page_that_lacks_a_script_offers_a_reload(server, tabs, script, words):
    room = await server.match()
    page = await tabs.in_room(room.host, room)
    await page.route(f"**/{script}?*", lambda route: route.abort(), times=1)
    await page.reload()
    await expect(page.locator("#offline")).to_contain_text(words)
    async with page.expect_navigation():
        await page.get_by_role("link", name="Reload").click()
    await connected(page)
    await expect(page.locator("#offline")).to_have_attribute("hidden", "")
    # The browser reports the missing script, and those that relied on it may fail.
    tabs.errors.clear()


async def test_a_page_whose_socket_is_refused_says_so(tmp_path, tabs, monkeypatch):
    monkeypatch.setattr("app.limits.rates.SOCKETS_PER_ADDRESS", 0)
    async with live_site(tmp_path, rate_limits=True) as full:
        page = await tabs.open(f"{full.url}/r/{(await full.match()).code}")
        await expect(page.get_by_text("cannot open its live connection")).to_be_visible()


async def test_a_page_whose_room_has_gone_gives_the_reason(live, tabs, tmp_path):
    room = await live.match()
    page = await tabs.in_room(room.host, room)
    live.settings = live.settings.model_copy(update={"data_dir": tmp_path / "empty"})
    await live.restart()
    await expect(page.locator("#offline")).to_contain_text(live.site.rooms.missing)


async def test_a_refusal_that_answers_no_command_is_shown(server, tabs):
    page = await tabs.open(server.url)
    await page.route_web_socket("**/socket", lambda socket: socket.send('{"refusal": "Not now."}'))
    await page.goto(f"{server.url}/r/{(await server.match()).code}")
    await expect(page.locator("#toast")).to_have_text("Not now.")
