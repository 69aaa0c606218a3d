"""The main job, start to finish, as three people would do it."""

import json

from playwright.async_api import expect

from engines.core.record import read_record
from tests.support.process import server_process
from tests.support.tabs import PHONE, connected, press, settled, tap


async def test_friends_play_a_whole_match_through_a_server_kill(tmp_path, postgres_url, tabs):
    async with server_process(tmp_path, postgres_url) as server:
        host = await tabs.open(server.url)
        await host.get_by_role("link", name="Create a room for Oxing Ring").click()
        await host.get_by_label("Your name").fill("Ada")
        await press(host, "Create the room")
        await connected(host)

        friend = await tabs.open(await host.locator("#invite-link").input_value(), **PHONE)
        await friend.get_by_label("Your name").fill("Bo")
        await press(friend, "Take a seat")
        await expect(friend.locator("[data-my-turn]")).to_contain_text("You have a seat")
        await connected(friend)
        await press(friend, "I am ready")
        watcher = await connected(await tabs.open(await host.locator("#watch-link").input_value()))
        await expect(host.locator("#spectators")).to_have_text("1 watching")
        await press(host, "Start the match")
        everyone = (host, friend, watcher)

        async def reveal(turn):
            for page in everyone:
                await expect(page.locator(f"#reveal-{turn}")).to_be_visible()

        async def play(turn):
            await expect(host.locator("[data-my-turn]")).to_be_visible()
            await (await settled(host)).keyboard.press("2")
            await tap(friend.locator("#bid-0"))
            await reveal(turn)

        for turn in (1, 2, 3):
            await play(turn)
        await (await settled(host)).click("#bid-2")
        await expect(watcher.get_by_text("Waiting for Bo to bid")).to_be_visible()

        await server.kill()
        for page in everyone:
            await expect(page.locator("#offline")).to_be_visible()
        await server.start()
        for page in everyone:
            await connected(page)

        await expect(host.locator("#bid-2")).to_have_attribute("aria-pressed", "true")
        await tap(friend.locator("#bid-0"))
        await reveal(4)
        for turn in (5, 6):
            await play(turn)

        await expect(host.locator(".result")).to_contain_text("You win!")
        for page in (friend, watcher):
            await expect(page.locator(".result")).to_contain_text("Ada wins!")
            await expect(page.locator("#story li")).to_have_count(7)
        replay = await tabs.open(server.url + await watcher.get_by_role("link", name="Replay").get_attribute("href"))
        await expect(replay.locator("#chance")).to_contain_text("The seed matches its commitment")
        async with replay.expect_download() as download:
            await replay.get_by_role("link", name="Record").click()
        saved = (await (await download.value).path()).read_bytes()
        assert len(json.loads(saved)["entries"]) == 12
        assert list(read_record(saved).play())[-1].outcome.winners == (0,)

        await press(host, "Rematch")
        await watcher.get_by_role("link", name="Watch the rematch").click()
        await press(friend, "Join the rematch")
        for page in everyone:
            await expect(page.locator(".round")).to_have_text("Round 1")
