"""A viewer on a phone: coming in by a link, following the confessionals, and talking in the lounge."""

import pytest
from playwright.async_api import expect

from app.chat.feed import PAGE
from tests.support.lounge import LoungeSeason
from tests.support.tabs import PHONE, connected


@pytest.mark.thorough
async def test_a_host_makes_a_link_and_a_stranger_becomes_a_viewer_on_a_slow_link(live, device):
    season = await LoungeSeason.found(live, 3)
    host = await device(f"/s/{season.id}/viewers", season.host)
    await host.fill("#note", "Sam")
    await host.press("button", "Make a link")
    link = await host.value("#link-1")
    viewer = await device(link[link.index("/s/") :])
    await viewer.fill("#name", "Vi")
    await viewer.press("button", "Become a viewer")
    await viewer.sees("#talk-panel iframe")
    assert [(each["note"], each["name"]) for each in await season.viewers()] == [("Sam", "Vi")]


async def test_a_viewer_counts_what_is_new_and_misses_no_confession(server, tabs):
    season = await LoungeSeason.found(server, 3)
    for by in (0, 1, 0):
        await season.must("say", by=by, channel=f"confessional-{by}", text=f"Early from {by}")
    for number in range(PAGE):
        await season.must("say", by=2 if number % 2 else "host", channel="confessional-2", text=f"Line {number}")
    page = await connected(await tabs.open(f"{server.url}/s/{season.id}#talk", await season.viewer(), **PHONE))
    talk, badge = page.frame_locator("#talk-panel iframe"), page.locator("#tab-talk .count")
    await expect(talk.locator("#to-confessionals .count")).to_contain_text(str(PAGE + 3))

    await talk.locator("#to-confessional-0").click()
    await expect(talk.locator("#chat .shown")).to_have_count(2)
    await talk.locator("#back").click()
    await talk.locator("#to-confessionals").click()
    await expect(badge).to_be_empty()
    await talk.locator("#chat .shown").first.scroll_into_view_if_needed()
    await expect(talk.locator("#chat .shown")).to_have_count(PAGE + 3)
    await expect(talk.locator("#chat .shown").nth(1)).to_contain_text("Early from 1")

    await talk.locator("#back").click()
    await talk.locator("#to-lounge").click()
    await talk.locator("#message").fill("Gasp")
    await talk.locator("#say").click()
    await expect(talk.locator("#chat .shown")).to_contain_text("Gasp")
    await season.must("say", by=1, channel="confessional-1", text="Later")
    await expect(badge).to_have_text("1 new")
    await page.reload()
    await expect(talk.locator("#to-confessionals .count")).to_have_text("1 new")
