"""A ranking that is tapped on a panel."""

from playwright.async_api import expect

from tests.browser.test_house_game import reload
from tests.browser.test_scripted_table import ECHO, card, is_told, seated, spot
from tests.support.clients import ok
from tests.support.scripts import script, use
from tests.support.tabs import press, settled


async def test_a_ranking_is_tapped_in_order_and_each_spot_shows_its_number(server, tabs):
    body = f"""{ECHO}
show("Board", grid(4, 3, {{"b1": "K"}}))
show("Hand", cards(["x", "y", "z"]))
offer(players, "Redraw", then=lambda p, _: (show("Board", grid(4, 3, {{"c1": "Q"}})), announce("Redrawn.")))
echo(ask(players[0], ranking("Set up", ["a1", "b1", "c1", "d1", "Reserve"], 3, on="Board")))
echo(ask(players[0], ranking("Stack them", ["x", "y", "z"], on="Hand")))
wait()
"""
    room, page = await seated(server, tabs, script(body))
    for name in ("a1", "d1", "b1", "a1"):
        await spot(page, name).tap()
    await press(page, "Confirm")
    await expect(page.locator("#toast")).to_contain_text("3 spaces")
    for name in ("c1", "a1"):
        await spot(page, name).tap()
    ok(await room.people[1].act(room, use("Redraw")))
    await is_told(page, "Redrawn.")
    await expect(page.locator("#pinned .order")).to_have_text(["2", "3", "1"])
    await reload(page)
    await expect(page.locator("#pinned .order")).to_have_text(["2", "3", "1"])
    await spot(page, "d1").tap()
    await page.get_by_label("Reserve").tap()
    await expect(page.locator("#dock .choices .place")).to_have_text("3")
    await press(page, "Confirm")
    await is_told(page, "Got ['b1', 'c1', 'Reserve'].")
    await expect(page.locator("#pinned .order")).to_have_count(0)

    await settled(page)
    for position in (3, 1, 2):
        await card(page, position).tap()
    await expect(card(page, 1)).to_have_attribute("data-order", "2")
    await press(page, "Confirm")
    await is_told(page, "Got ['z', 'x', 'y'].")
