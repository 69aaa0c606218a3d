"""A lobby is one screen, with its next step in view."""

from playwright.async_api import expect

from tests.support.clients import ok
from tests.support.looks import LAPTOP_SIZE, PHONE_SIZE, open_tab, overflow, small_text
from tests.support.seasons import Season
from tests.support.tabs import PHONE, press

SIDEWAYS = {"width": 740, "height": 360}


async def test_the_largest_lobby_shows_its_step_and_every_seat(server, tabs):
    names = [f"{'W' * 23}{chr(65 + seat)}" for seat in range(24)]
    room = await server.lobby("house-game", names, 24, host=await server.person("Hal"))
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await expect(page.locator("#seat-23")).to_be_in_viewport(ratio=0.9)
    for size in (PHONE_SIZE, SIDEWAYS, LAPTOP_SIZE):
        await page.set_viewport_size(size)
        await expect(page.locator("#ready")).to_be_in_viewport(ratio=1)
        assert (await overflow(page), await small_text(page)) == ((0, 0), [])


async def test_one_press_shows_the_invitation_and_copies_its_link(server, tabs):
    room = await server.lobby(names=["Ada"])
    page = await tabs.in_room(room.host, room, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    await press(page, "Invite friends")
    await expect(page.get_by_role("button", name="Copied")).to_be_in_viewport()
    await expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    assert await page.evaluate("navigator.clipboard.readText()") == f"{server.url}/r/{room.code}"


async def test_a_seat_unfolds_what_its_host_can_do(server, tabs):
    room = await server.lobby()
    page = await tabs.in_room(room.host, room, **PHONE)
    await page.locator("#seat-1 .occupant").tap()
    await press(page, "Remove Bo")
    await expect(page.locator("#seat-1")).to_contain_text("Free seat")


async def test_typing_goes_on_through_the_start(server, tabs):
    room = await server.lobby()
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await open_tab(page, "talk")
    await page.click("#message")
    await page.keyboard.type("Good lu")
    before = await page.locator("#message").bounding_box()
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await expect(page.locator("#clock")).to_be_visible()
    await page.keyboard.type("ck")
    await expect(page.locator("#message")).to_have_value("Good luck")
    assert await page.locator("#message").bounding_box() == before
    await expect(page.locator("#tabs button:visible")).to_contain_text(
        ["Board", "Talk", "Scores", "History", "Rules", "More"]
    )


async def test_a_seasons_lobby_leads_back_from_every_tab(server, tabs):
    season = await Season.found(server)
    room = await season.open("among-ox", clock="")
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await open_tab(page, "rules")
    await page.get_by_role("link", name="Back to the season").tap()
    await page.wait_for_url(f"**{season.path}*")


async def test_a_closed_room_stops_showing_its_invitation(server, tabs):
    room = await server.lobby()
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await open_tab(page, "invite")
    await (await room.host.page(room)).must("close")
    await expect(page.locator("#stage")).to_be_visible()
    await page.set_viewport_size(LAPTOP_SIZE)
    await expect(page.locator("#invite")).to_be_hidden()
