"""Times in the viewer's own zone, and the forms that take one."""

from playwright.async_api import expect

from tests.games.house_game.tables import dealt
from tests.rooms.schedules import HOUR, LONDON_NIGHTS, about, deadline, must
from tests.support.looks import overflow
from tests.support.tabs import PHONE, press

TOKYO = {"timezone_id": "Asia/Tokyo", "locale": "en-GB", **PHONE}


async def test_a_start_typed_in_one_zone_is_shown_in_another(server, dates, tabs):
    room = await server.lobby()
    host = await tabs.in_room(room.host, room, timezone_id="America/New_York")
    guest = await tabs.in_room(room.people[1], room, **TOKYO)
    await host.get_by_text("Schedule the start").click()
    # The second one is morphed into the first.
    for typed, shown in (("2031-01-08T05:00", "8 Jan, 19:00"), ("2031-01-09T09:30", "9 Jan, 23:30")):
        await host.get_by_label("Start", exact=True).fill(typed)
        await press(host, "Schedule it")
        await expect(guest.locator("#scheduled-start time")).to_contain_text(shown)


async def test_a_phone_s_table_says_that_it_is_night(server, dates, tabs):
    await dates.reach("2031-01-07T02:00Z")
    room = await server.lobby(turn_seconds=12 * HOUR)
    await must(room, "nights", **LONDON_NIGHTS)
    await must(room, "ready", by=room.people[1])
    await must(room, "start")
    page = await tabs.in_room(room.host, room, **TOKYO)
    await expect(page.locator("#night")).to_have_text("Night: the clock stands still until 17:00.")
    await expect(page.locator("#clock")).to_have_text("12h 00m")
    assert await overflow(page, "#stage") == (0, 0)


async def test_a_dealer_opens_a_round_that_closes_at_a_set_time(server, dates, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room, **TOKYO)
    await desk.get_by_role("textbox", name="Question").fill("How many?")
    await desk.get_by_text("Close it at a set time").click()
    closes = desk.get_by_label("When it closes")
    await closes.fill("2031-01-08T21:00")
    await desk.reload()
    await expect(closes).to_be_visible()
    await desk.get_by_role("button", name="Open the round").dblclick()
    await expect(desk.locator("#closes time")).to_contain_text("8 Jan, 21:00")
    assert await deadline(room) == about("2031-01-08T12:00Z")
