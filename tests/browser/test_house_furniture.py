"""Panels, items and the scoreboard at the dealer's desk, in a browser."""

from playwright.async_api import expect

from tests.browser.test_house_game import lose_the_answer, reload
from tests.games.house_game.tables import dealt, view_of
from tests.support.tabs import PHONE, press


async def with_more_tools(tabs, room, **options):
    desk = await tabs.in_room(room.host, room, **PHONE, **options)
    await expect(desk.locator(":root[data-desk-ready]")).to_be_attached()
    await expect(desk.locator("#tools :is(summary, button):visible")).to_have_count(5)
    await desk.get_by_text("More tools").click()
    return desk


async def press_when_free(form, name):
    """A form of the desk takes no other press until a moment after its last."""
    await expect(form.locator("[data-settling]")).to_have_count(0)
    await press(form, name)


async def test_a_dealer_pastes_a_board_moves_a_piece_and_unpins_it(server, tabs):
    room = await dealt(server)
    desk = await with_more_tools(tabs, room, permissions=["clipboard-read", "clipboard-write"])
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    form = desk.locator("#desk-pin")
    await desk.locator("#tool-pin > summary").click()
    await form.get_by_label("Name of the panel").fill("Field")
    await form.get_by_label("It shows").select_option("grid")
    await form.get_by_label("What the panel shows").fill("K (Ada)\t\n\tBo")
    await reload(desk)
    await expect(form.locator("[data-spot=a2]")).to_have_attribute("aria-label", "a2: Ada\u2019s K")
    await form.get_by_role("button", name="Pin it").dblclick()
    await expect(ada.locator("[data-spot=b1]")).to_have_attribute("aria-label", "b1: Bo")
    await expect(form.locator(".outcome")).to_have_text("It is pinned.")

    await reload(desk)
    await expect(desk.locator(":root[data-desk-ready]:not(:has(.tool[open]))")).to_be_attached()
    await desk.locator("#tool-pin > summary").click()
    await press(form, "Edit Field")
    for space in ("a2", "a1", "b2"):
        await form.locator(f"[data-spot={space}]").dblclick()
    await form.locator("#pin-cell").fill("Gold (yellow)")
    await press_when_free(form, "Pin it")
    await expect(ada.locator("[data-spot=b2]")).to_have_attribute("aria-label", "b2: yellow Gold, just changed")
    await press(form, "for a spreadsheet")
    copied = await desk.evaluate("navigator.clipboard.readText()")
    assert copied == "\ta\tb\n2\t\tGold (yellow)\n1\tK (Ada)\tBo"
    await expect(form.locator(".outcome")).to_have_text("It is pinned.")
    await press_when_free(form, "Unpin")
    await expect(ada.locator("#pinned")).to_have_count(0)


async def test_a_tile_is_given_once_passed_on_and_played_once(server, tabs):
    room = await dealt(server)
    desk = await with_more_tools(tabs, room)
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await desk.get_by_role("switch", name="Show everyone the scores").dblclick()
    await expect(ada.locator("#scoreboard li")).to_have_count(3)
    form = desk.locator("#desk-items")
    await desk.locator("#tool-items > summary").click()
    await form.get_by_label("What each gets").fill("Low x2\nHigh")
    await desk.route("**/desk", lose_the_answer, times=1)
    await press(form, "Give them")
    await expect(form).to_contain_text("The server did not answer")
    await reload(desk)
    await press(form, "Give them")
    await expect(form.locator(".outcome")).to_contain_text("Given.")
    await expect(ada.locator("#own-items li")).to_have_text(["Low \u00d72", "High"])
    await form.get_by_label("What to do with items").select_option("allow")
    await form.get_by_label("Players may give").check()
    await press_when_free(form, "Set this rule")

    await ada.get_by_text("Give an item").click()
    await ada.get_by_role("button", name="Give it").dblclick()
    await expect(desk.locator("#by-players li")).to_have_text(["Ada gave Bo Low."])

    await desk.get_by_role("textbox", name="Question").fill("Your tile")
    await desk.get_by_label("Answered with").select_option("item")
    await press(desk, "Open the round")
    await ada.get_by_role("radio", name="High").check()
    await ada.locator("#round").get_by_role("button", name="Send").click()
    await expect(ada.locator("#proof")).to_contain_text("High")
    await desk.get_by_text("Close the round", exact=True).click()
    await press(desk, "Close and reveal")
    await expect(ada.locator("#own-items li")).to_have_text(["Low"])
    assert [stack["count"] for stack in (await view_of(room, 1))["my_inventory"]] == [3, 1]
