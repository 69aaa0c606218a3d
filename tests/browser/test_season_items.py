"""Granting, giving and spending an item on a season's page, and trying a script with items."""

from playwright.async_api import expect

from tests.browser.test_try_it import WIDE, table, trying
from tests.support.scripts import script
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, open_sheet, open_tool, settled


async def submit_twice(form):
    await settled(form.page)
    await form.locator("> button").dblclick()


async def test_a_secret_item_is_granted_given_and_spent(server, tabs):
    season = await ApiSeason.found(server, 3)
    url = f"{server.url}/s/{season.id}"
    host, giver = [await connected(await tabs.open(url, season.who(by), **PHONE)) for by in ("host", 0)]
    await open_tool(host, "granting")
    await host.select_option("#grant-player", "0")
    await host.fill("#grant-item", "Black garnet")
    await host.fill("#grant-count", "3")
    await host.check("#grant-secret")
    await submit_twice(host.locator("#grant"))
    await expect(giver.locator("#members-0 .item.secret")).to_contain_text("3")

    sheet = await open_sheet(giver, 1)
    await sheet.locator("#passing-1 summary").click()
    await submit_twice(sheet.locator("#give-item-1"))
    await expect(giver.locator("#members-0 .item")).to_contain_text("2")
    await giver.keyboard.press("Escape")
    sheet = await open_sheet(giver, 0)
    await sheet.locator("#spending summary").click()
    await giver.fill("#spend-item-note", "On the next pick")
    await submit_twice(sheet.locator("#spend-item"))
    await expect(host.locator("#season-story")).to_contain_text("On the next pick")
    assert [each["items"] for each in (await season.read())["cast"]] == [{"Black garnet": 1}, {"Black garnet": 1}, {}]
    assert [each["items"] for each in (await season.read(2))["cast"]] == [{}] * 3


async def test_a_script_is_tried_with_items(server, tabs):
    page = await trying(server, tabs, script("announce(f'Held: {[items(p) for p in players]}')\nwait()", 2), WIDE)
    await page.click("#try-open-setup")
    await page.get_by_text("Items from a season").click()
    await page.fill("#try-items", "Key x2;")
    await page.click("#try-close-setup")
    await expect((await table(page, 0, 0)).locator("#headlines")).to_contain_text("Held: [{'Key': 2}, {}]")
