"""What a season's pages tell a person, and ask them, before it is too late."""

from playwright.async_api import expect

from tests.browser.test_talk import season_talk, talking
from tests.games.among_ox import party
from tests.support.looks import open_tab, overflow
from tests.support.pages import location
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, press


async def to_pick(season):
    step = (await season.read())["step"]
    await season.must("record-main-match", step=step, game="Quiz", tokens=[0, 1], candidates=[3])


async def test_the_talk_page_calls_a_player_to_their_pick_and_their_seat_and_keeps_their_draft(server, tabs):
    season = await ApiSeason.found(server, 4)
    page = await season_talk(tabs, season, 3, "cast")
    await page.fill("#message", "Half a thou")
    await to_pick(season)
    await expect(page.get_by_role("link", name="Pick your opponent")).to_be_visible()
    await season.must("pick", by=3, opponent=2)
    await expect(page).to_have_title("Talk · Spring · Ringside")

    room = await season.start("oxing-ring")
    await expect(page).to_have_title("Your turn · Talk · Spring · Ringside")
    await expect(page.locator("#message")).to_have_value("Half a thou")
    assert await overflow(page) == (0, 0)
    await page.get_by_role("link", name="Go to your seat").tap()
    await page.wait_for_url(f"**/r/{room.code}")

    await open_tab(await connected(page), "talk")
    await press(page, "The season")
    frame = page.frame_locator("iframe")
    await season.must("say", by=0, text="Good luck")
    await expect(frame.locator("#chat")).to_contain_text("Good luck")
    await expect(frame.locator("[data-my-turn]")).to_have_count(0)


async def test_making_a_contestant_the_host_asks_first(server, tabs):
    season = await ApiSeason.found(server, 4)
    page = await tabs.in_room(season.host, await season.start("house-game"), **PHONE)
    await open_tab(page, "more")
    row = page.locator("#seat-tools-1")
    await row.get_by_text("Make host").tap()
    await expect(row.locator("p")).to_contain_text("P1")
    await expect(row.locator("p")).to_be_visible()
    await press(page, "Pause")
    await expect(page.locator("#pause")).to_have_text("Resume")
    assert await overflow(page) == (0, 0)
    await row.get_by_role("button", name="Hand over the room").tap()
    await expect(page.locator("#host-tools")).to_have_count(0)


async def test_a_draft_for_someone_who_deleted_their_identity_loses_their_name_and_goes_to_nobody(server, tabs):
    room = await party.match(server, turn_seconds=600)
    page = await talking(tabs, room.people[1], room)
    await page.select_option("#channel", "whisper:2")
    await page.fill("#message", "A secret")
    await expect(page.locator("#channel")).to_contain_text("Cy")
    location(await room.people[2].post("/me/delete"))
    for _ in ("as it happens", "after a reload"):
        await expect(page.locator("#channel")).not_to_contain_text("Cy")
        await expect(page.locator("#channel")).to_have_value("whisper:2")
        await expect(page.locator("#message")).to_have_value("A secret")
        await expect(page.locator("#say")).to_be_disabled()
        await page.reload()
        await connected(page)
    assert "Cy" not in await page.evaluate("JSON.stringify(sessionStorage)")


async def test_a_phones_progress_chart_shows_the_whole_of_an_earlier_name(server, tabs):
    season = await ApiSeason.found(server, 4)
    await season.must("replace", player=1, name="Bartholomew the Bold")
    await to_pick(season)
    await season.must("replace", player=1, name="Zed")
    page = await tabs.open(f"{server.url}/s/{season.id}#story", season.host, **PHONE)
    earlier = page.locator(".chart th .hint")
    await expect(earlier).to_be_visible()
    await expect(earlier).to_contain_text("Bartholomew the Bold")
    assert await earlier.evaluate("hint => hint.scrollWidth <= hint.clientWidth")
