"""Talk on a phone, in a room and in a season."""

import pytest
from playwright.async_api import expect

from tests.among_ox import party
from tests.browser.test_accessibility import _tab, audit  # noqa: F401
from tests.support.looks import open_tab, overflow, small_text
from tests.support.relay import relay_to
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, press, settled


@pytest.fixture
async def room(server):
    return await party.match(server, turn_seconds=600)


async def talking(tabs, person, room, **options):
    page = await tabs.in_room(person, room, **PHONE, **options)
    await open_tab(page, "talk")
    return page


async def season_talk(tabs, season, place):
    url = f"{season.server.url}/s/{season.id}/talk"
    return await connected(await tabs.open(url, season.people[place], **PHONE))


async def say(person, room, text, **fields):
    await (await person.page(room)).must("say", text=text, **fields)


async def test_unread_marks_follow_a_person_across_devices(room, tabs):
    phone, other = [await tabs.in_room(room.people[1], room, **PHONE) for _ in range(2)]
    for text in ("One", "Two"):
        await say(room.host, room, text)
    await expect(other.locator("#tab-talk .count")).to_have_text("2 new")
    await open_tab(phone, "talk")
    await expect(phone.locator(".first-unread")).to_contain_text("One")
    await expect(other.locator("#tab-talk .count")).to_be_empty()


async def test_a_message_shows_its_time_in_the_readers_zone(room, tabs):
    await say(room.host, room, "Hello")
    pages = [await talking(tabs, room.people[1], room, timezone_id=zone, locale="de") for zone in ("UTC", "Asia/Tokyo")]
    utc, tokyo = [int((await page.locator("#chat time").inner_text()).split(":")[0][-2:]) for page in pages]
    assert (tokyo - utc) % 24 == 9


async def test_scrolling_back_brings_older_messages(room, tabs):
    socket = await room.host.page(room)
    for number in range(70):
        await socket.must("say", text=f"Line {number}")
    page = await talking(tabs, room.people[1], room)
    await expect(page.locator("#chat li")).to_have_count(50)
    await page.locator("#chat li").first.scroll_into_view_if_needed()
    await expect(page.locator("#chat li > bdi")).to_have_text([f"Line {number}" for number in range(70)])


async def test_a_message_that_arrives_below_a_reader_is_unread_until_they_scroll_to_it(room, tabs):
    socket = await room.host.page(room)
    for number in range(30):
        await socket.must("say", text=f"Line {number}")
    page = await talking(tabs, room.people[1], room)
    await expect(page.locator("#tab-talk .count")).to_be_empty()
    await page.locator("#chat li").first.scroll_into_view_if_needed()
    await socket.must("say", text="Psst", to=1)
    await expect(page.locator("#tab-talk .count")).to_have_text("1 new")
    await page.locator("#chat li").last.scroll_into_view_if_needed()
    await expect(page.locator("#tab-talk .count")).to_be_empty()


async def test_tapping_a_whisper_answers_it(room, tabs):
    await say(room.people[2], room, "Psst", to=1)
    page = await talking(tabs, room.people[1], room)
    await page.locator("#chat li > bdi").tap()
    await expect(page.locator("#readers")).to_contain_text("Only Cy reads this")
    await page.keyboard.type("Yes?")
    await page.keyboard.press("Enter")
    await expect(page.locator("#chat li")).to_have_count(2)
    assert [await party.reads(person, room) for person in room.people[2:]] == [["Psst", "Yes?"], []]


async def test_tapping_a_whisper_leaves_a_half_typed_message_as_it_was_addressed(room, tabs):
    await say(room.people[2], room, "Psst", to=1)
    page = await talking(tabs, room.people[1], room)
    await page.select_option("#channel", "whisper:3")
    await page.fill("#message", "Cy is lying")
    await page.locator("#chat li > bdi").tap()
    await expect(page.locator("#toast")).to_contain_text("Send or clear")
    await expect(page.locator("#channel")).to_have_value("whisper:3")


async def test_someone_who_walks_in_on_a_half_typed_message_stops_it_until_that_is_seen(room, tabs):
    page = await talking(tabs, room.people[1], room)
    await (await room.people[2].page(room)).must("wander", side_room=0)
    await page.locator("#side-room-0").tap()
    await expect(page.locator("#readers")).to_contain_text("Only Cy, in Dropship")
    await page.fill("#message", "Di is lying")
    await (await room.people[3].page(room)).must("wander", side_room=0)
    await expect(page.locator("#readers")).to_contain_text("has changed since you began: Only Cy and Di")
    await page.press("#message", "Enter")
    assert await party.reads(room.people[3], room) == []
    await press(page, "Send it to them instead")
    await expect(page.locator("#say")).to_be_enabled()


async def test_an_author_deletes_a_message_for_everyone(room, tabs):
    await say(room.people[1], room, "Oops")
    own, other = [await talking(tabs, person, room) for person in room.people[1:3]]
    await own.locator("#chat li > bdi").click()
    for name in ("Delete", "Delete for everyone?"):
        await own.get_by_role("button", name=name, exact=True).press("Enter")
    await expect(other.locator("#chat li")).to_contain_text("Bo deleted a message.")


async def test_the_keyboard_hides_neither_the_box_nor_the_last_message(room, tabs):
    socket = await room.host.page(room)
    for number in range(20):
        await socket.must("say", text=f"Line {number}")
    page = await talking(tabs, room.people[1], room)
    await page.focus("#message")
    await page.set_viewport_size({"width": 360, "height": 330})
    await expect(page.locator("#tabs")).to_be_hidden()
    for selector in ("#message", "#readers", "#chat li:last-child", "#clock"):
        await expect(page.locator(selector)).to_be_in_viewport(ratio=0.95)


async def test_a_player_makes_a_group_and_another_reads_it_from_the_match(server, tabs):
    season = await ApiSeason.found(server, 4)
    room = await season.start("house-game")
    page = await season_talk(tabs, season, 0)
    await page.fill("#message", "For everyone")
    await press(page, "+ New")
    await page.get_by_label("Name of the group").fill("Allies")
    await page.get_by_role("checkbox", name="P1").check()
    await press(page, "Make the group")
    await expect(page.locator("#readers")).to_have_text("Only P1 can read this, and not the hosts.")
    await expect(page.locator("#message")).to_have_value("")
    await (await settled(page)).fill("#message", "Stick together")
    await page.keyboard.press("Enter")
    await expect(page.locator("#chat li:visible")).to_have_count(2)
    await press(page, "The cast")
    await expect(page.locator("#message")).to_have_value("For everyone")
    assert (await overflow(page), await small_text(page)) == ((0, 0), [])

    table = await tabs.in_room(season.people[1], room, **PHONE)
    await expect(table.locator("#tab-talk .count")).to_have_text("2 new")
    await open_tab(table, "talk")
    await press(table, "The season")
    await expect(table.frame_locator("iframe").locator("#chat li:visible").last).to_contain_text("Stick together")


async def test_every_conversation_shows_its_messages_however_much_was_said_since(server, tabs):
    season = await ApiSeason.found(server, 4)
    await season.must("say", channel="announcements", text="Welcome")
    await season.must("say", by=1, channel="private-0-1", text="Psst")
    for number in range(50):
        await season.must("say", by=2, text=f"Line {number}")
    page = await season_talk(tabs, season, 0)
    await expect(page.locator("#chat li:visible")).to_contain_text(["Welcome"])
    await page.click("#to-private-0-1")
    await expect(page.locator("#chat li:visible")).to_contain_text(["Psst"])


async def test_the_seasons_messages_are_counted_at_the_board_after_a_visit_to_them(server, tabs):
    season = await ApiSeason.found(server, 4)
    table = await talking(tabs, season.people[1], await season.start("house-game"))
    await press(table, "The season")
    await expect(table.frame_locator("iframe").locator("#readers")).to_contain_text("The whole cast")
    await season.must("say", by=0, channel="private-0-1", text="Psst")
    await open_tab(table, "board")
    await expect(table.locator("#tab-talk .count")).to_have_text("1 new")


async def test_a_late_refusal_does_not_change_the_conversation_under_typed_words(server, tabs):
    season = await ApiSeason.found(server, 4)
    async with relay_to(server.url) as relay:
        page = await connected(await tabs.open(f"{relay.url}/s/{season.id}/talk", season.people[0], **PHONE))
        await page.fill("#message", "Good luck, all")
        with relay.holding_answers():
            await season.must("remove", player=0, reason="Gone")
            await page.press("#message", "Enter")
            await page.click("#to-confessional-0")
            await page.fill("#message", "I hate them")
        await expect(page.locator("#toast")).to_contain_text("You wrote: Good luck, all")
        await expect(page.locator("#channel")).to_have_value("confessional-0")


async def test_the_box_does_not_turn_to_the_whole_cast_when_its_reader_goes(server, tabs):
    season = await ApiSeason.found(server, 4)
    page = await season_talk(tabs, season, 0)
    await press(page, "+ New")
    await page.click("#to-private-0-1")
    await season.must("replace", player=1, name="Zed")
    await expect(page.locator("#readers")).to_have_text("You can no longer write there.")


async def test_large_text_leaves_room_for_a_seasons_messages(server, tabs):
    season = await ApiSeason.found(server, 4, hosts_read_private=True)
    await season.must("make-group", by=1, name="W" * 24, players=[0])
    page = await season_talk(tabs, season, 0)
    await page.set_viewport_size({"width": 320, "height": 640})
    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    await page.click("#group-tools summary")
    assert (await page.locator("#chat-box").bounding_box())["height"] > 100


async def test_a_seasons_talk_has_no_axe_violation(server, audit):  # noqa: F811
    season = await ApiSeason.found(server, 4)
    await season.must("say", channel="announcements", text="Welcome")
    await season.must("make-group", by=0, name="Allies", players=[1])
    await audit(f"/s/{season.id}", "#announcement", season.people[1])
    await audit(f"/s/{season.id}/talk", "#chat li.shown", season.people[1])
    await press(audit.page, "+ New")
    await audit.check("#make-group")
