from urllib.parse import urlencode

from playwright.async_api import expect

from tests.games.ring_doctors.fighters.characters import character
from tests.support.tabs import PHONE


async def test_a_card_is_never_shown_beside_another_character(server, tabs):
    page = await tabs.open(f"{server.url}/convert?{urlencode(character())}", **PHONE)
    save, notice = page.get_by_role("button", name="Save to my cards"), page.locator("#outdated")
    await expect(save).to_be_visible()
    await page.get_by_label("Level").fill("9")
    await expect(notice).to_be_visible()
    await expect(save).to_be_hidden()

    await page.get_by_role("button", name="Convert").click()
    await expect(page.locator(".working")).to_contain_text("Level 9")
    await page.go_back()
    await expect(page.get_by_label("Level")).to_have_value("9")
    await expect(notice).to_be_visible()
    await expect(save).to_be_hidden()

    await page.get_by_label("Level").fill("5")
    await expect(save).to_be_visible()
    await page.get_by_label("Style").select_option("slugger")
    await expect(save).to_be_hidden()
