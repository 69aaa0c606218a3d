"""A season's inbox, and what can be done with a message, on a phone."""

import asyncio

import pytest
from playwright.async_api import expect

from app.chat.feed import PAGE
from tests.browser.test_talk import season_talk
from tests.seasons.talk.talking import last, said
from tests.seasons.test_talk import conversations, group, talk_page
from tests.support.pictures import new_png
from tests.support.season_api import ApiSeason
from tests.support.tabs import press, settled


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4)


async def test_news_comes_to_the_top_of_the_list_and_is_unread_until_it_is_opened(season, tabs):
    await said(season, 2, "Morning")
    page = await season_talk(tabs, season, 0)
    await said(season, 1, "Psst, @P0", "private-0-1")
    first = page.locator(".conversation").first
    await expect(first).to_contain_text("P1: Psst, @P0")
    await expect(first.locator(".mentioned")).to_be_in_viewport()
    await first.dblclick()
    await expect(page.locator("#chat li.to-me")).to_be_visible()
    await expect(page.locator("#message-sheet")).to_be_hidden()
    await expect(first.locator(".count")).to_have_count(0)
    await page.go_back()
    await expect(page.locator("#to-cast .count")).to_be_visible()
    assert (await conversations(season, 0))["cast"]["unread"] == 1


async def test_a_reply_stays_with_its_draft_and_its_quote_leads_far_back(season, tabs):
    await said(season, 1, "The plan")
    page = await season_talk(tabs, season, 0, "cast")
    await page.tap("#chat .written")
    await page.click("#sheet-reply")
    await page.keyboard.type("Agreed, @p")
    await page.get_by_role("option", name="P2").tap()
    await press(page, "Back")
    await page.click("#to-announcements")
    await expect(page.locator("#replying")).to_be_hidden()
    await press(page, "Back")
    await page.click("#to-cast")
    await expect(page.locator("#replying")).to_contain_text("The plan")
    other = await talk_page(season, 1)
    for number in range(PAGE * 2):
        await other.must("say", text=f"Line {number}")
    await page.tap("#say")
    await expect(page.locator("#chat .mention")).to_have_text("@P2")
    await expect(page.locator("#replying")).to_be_hidden()
    await page.reload()
    await page.tap("#chat .quote")
    await expect(page.locator("#chat .written", has_text="The plan")).to_be_in_viewport()


async def test_a_host_pins_a_message_in_a_teams_room_and_removes_a_member(season, tabs):
    team = await group(season, by="host", players=(0, 1))
    await said(season, 0, "We are red", team)
    page = await season_talk(tabs, season, "host", team)
    await page.tap("#chat .written")
    await page.click("#sheet-pin")
    await press(page, "1 pinned")
    await expect(page.locator("#pinned .written")).to_have_text("We are red")
    await press(page, "Members")
    await page.get_by_label("Whom to remove").select_option(label="P1")
    await press(page, "Remove")
    await expect(page.locator("#group-tools p")).to_have_text("You and P0 are in this group.")


async def test_a_slow_picture_goes_to_the_conversation_for_which_it_was_chosen(season, tabs):
    await said(season, 1, "Show me", "private-0-1")
    page, arrives = await season_talk(tabs, season, 0, "private-0-1"), asyncio.Event()

    async def delayed(route):
        await arrives.wait()
        await route.continue_()

    await page.route("**/pictures", delayed)
    async with page.expect_file_chooser() as chooser:
        await press(page, "Add a picture")
    await (await chooser.value).set_files({"name": "map.png", "mimeType": "image/png", "buffer": new_png()})
    await expect(page.locator("picture-status")).to_be_visible()
    await press(page, "Back")
    await page.click("#to-cast")
    arrives.set()
    await expect(page.locator("#toast")).to_contain_text("waiting")
    await expect(page.locator("#message")).to_have_value("")
    await press(page, "Back")
    await page.click("#to-private-0-1")
    await (await settled(page)).tap("#say")
    await expect(page.locator("#chat .picture img")).to_have_js_property("naturalHeight", 30)
    assert (await last(season, 1))["channel"] == "private-0-1"
