"""How a press went is said beside its control, and in view."""

from playwright.async_api import expect

from tests.games.among_ox.conftest import in_seat_order  # noqa: F401
from tests.games.among_ox.party import match
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, open_tool, press

NEAR = 120
# A tap passes through the toast, and so would a test of what is on top.
IS_ON_TOP = """(toast) => {
  const { x, y, width, height } = toast.getBoundingClientRect();
  toast.style.pointerEvents = "auto";
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  toast.style.pointerEvents = "";
  return top === toast;
}"""


async def said_beside(page, control):
    """The toast's text, once it is shown near `control` without covering it."""
    toast = page.locator("#toast")
    await expect(toast).not_to_be_empty()
    await expect(toast).to_be_in_viewport(ratio=1)
    assert await toast.evaluate(IS_ON_TOP)
    upper, lower = sorted([await toast.bounding_box(), await control.bounding_box()], key=lambda box: box["y"])
    assert 0 <= lower["y"] - upper["y"] - upper["height"] < NEAR
    return await toast.text_content()


async def test_a_refusal_is_over_the_sheet_that_caused_it_and_outlasts_a_frame(server, tabs):
    room = await match(server)
    page = await tabs.in_room(room.people[0], room, **PHONE)
    await page.click("#my-garnets")
    await page.get_by_label("Garnets to give").fill("99")
    await page.locator("#give button").dblclick(delay=60)
    assert "garnets" in await said_beside(page, page.locator("#give"))
    await (await room.people[1].page(room)).must("say", text="Hello")
    await expect(page.locator("#chat")).to_contain_text("Hello")
    assert "garnets" in await said_beside(page, page.locator("#give"))

    await page.keyboard.press("Escape")
    await page.click("#open-swap")
    await page.select_option("#swap-1", await page.input_value("#swap-0"))
    await press(page, "Swap, and draw")
    await expect(page.locator("#toast")).not_to_contain_text("garnets")
    assert "swap" in await said_beside(page, page.locator("form.swap"))


async def test_a_refusal_leaves_no_mark_once_the_person_goes_on(server, tabs):
    room = await match(server)
    page = await tabs.in_room(room.people[0], room, **PHONE)
    await page.clock.install()
    await page.click("#my-garnets")
    await page.get_by_label("Garnets to give").fill("99")
    await page.click("#give button")
    await said_beside(page, page.locator("#give"))
    await page.clock.fast_forward(1500)
    await page.get_by_label("Garnets to give").fill("1")
    await expect(page.locator("#toast")).to_be_hidden()


async def test_adjusting_garnets_is_confirmed_beside_its_button(server, tabs):
    season = await ApiSeason.found(server, 13)
    page = await connected(await tabs.open(f"{server.url}/s/{season.id}", season.host, **PHONE))
    await open_tool(page, "adjusting")
    for garnets, is_done in (("-99", False), ("3", True)):
        await page.select_option("#adjust-player", label="P2")
        await page.fill("#adjust-garnets", garnets)
        await page.fill("#adjust-reason", "A side bet")
        await press(page.locator("#adjust"), "Adjust")
        await expect(page.locator("#toast[data-done]")).to_have_count(int(is_done))
        said = await said_beside(page, page.locator("#adjust").get_by_role("button", name="Adjust"))
    assert ("P2" in said, "3" in said) == (True, True)
