"""Talk on a phone, in a room and in a season."""

import pytest
from playwright.async_api import expect

from app.server.application import MESSAGE_BYTES
from tests.browser.test_accessibility import _tab, audit  # noqa: F401
from tests.games.among_ox import party
from tests.support.clients import ok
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


async def season_talk(tabs, season, place, channel="", device=PHONE):
    url = f"{season.server.url}/s/{season.id}/talk#{channel}"
    return await connected(await tabs.open(url, season.who(place), **device))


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


@pytest.mark.parametrize("watching", [False, True])
async def test_the_unread_count_takes_in_more_than_a_page_and_leaves_out_what_is_deleted(room, tabs, watching):
    socket = await room.host.page(room)
    for number in range(61):
        await socket.must("say", text=f"Line {number}")
    page = await tabs.in_room(room.people[1], room, watching, **PHONE)
    await expect(page.locator("#tab-talk .count")).to_have_text("61 new")
    first = await page.locator("#chat li").first.get_attribute("id")
    await socket.must("delete-message", message=int(first[1:]))
    await expect(page.locator("#tab-talk .count")).to_have_text("60 new")


async def test_with_a_keyboard_enter_sends_unless_it_is_shifted_or_picks_a_word(room, tabs):
    page = await tabs.in_room(room.people[1], room)
    box = page.locator("#message")
    await box.fill("One")
    await box.press("Shift+Enter")
    await page.keyboard.type("둘")
    for picking in ({"isComposing": True}, {"keyCode": 229}):
        await box.dispatch_event("keydown", {"key": "Enter", **picking})
    await expect(box).to_have_value("One\n둘")
    await box.press("Enter")
    await expect(page.locator("#chat .written")).to_have_js_property("innerText", "One\n둘")


async def test_on_a_phone_the_return_key_breaks_the_line_and_the_box_grows_until_it_is_sent(room, tabs):
    page = await talking(tabs, room.people[1], room)
    box = page.locator("#message")
    low = (await box.bounding_box())["height"]
    await box.press_sequentially("One\nTwo\n**Three**")
    assert (await box.bounding_box())["height"] > low * 1.5
    await page.get_by_role("button", name="Preview").dblclick()
    await expect(page.get_by_role("dialog").locator("strong")).to_have_text("Three")
    await press(page, "Back to writing")
    await page.locator("#say").tap()
    await expect(page.locator("#chat strong")).to_have_text("Three")
    assert (await box.bounding_box())["height"] == low


async def test_too_long_a_message_is_kept_and_counted(room, tabs):
    page = await talking(tabs, room.people[1], room)
    await page.fill("#message", "🐂" * 4001)
    await page.locator("#say").tap()
    await expect(page.locator("#composer .problem")).to_contain_text("4,001")
    await expect(page.locator("#message")).to_have_value("🐂" * 4001)
    await page.fill("#message", "🐂" * 4000 + " " * MESSAGE_BYTES)
    await page.locator("#say").tap()
    await expect(page.locator("#chat .written")).to_have_text("🐂" * 4000)


@pytest.mark.parametrize("channel", ["whisper:2", "table"])
async def test_a_reload_in_a_side_room_keeps_the_choice_of_readers(room, tabs, channel):
    page = await talking(tabs, room.people[1], room)
    await page.locator("#side-room-0").tap()
    await expect(page.locator("#side-room-0")).to_have_attribute("aria-pressed", "true")
    await page.select_option("#channel", channel)
    await page.reload()
    await expect((await connected(page)).locator("#channel")).to_have_value(channel)


async def test_a_reload_keeps_the_conversation_though_another_has_news(server, tabs):
    season = await ApiSeason.found(server, 4)
    page = await season_talk(tabs, season, 0)
    await page.click("#start-talk")
    await page.click("#to-confessional-0")
    await season.must("say", by=1, text="Morning, all")
    await page.reload()
    await expect((await connected(page)).locator("#channel")).to_have_value("confessional-0")


async def test_a_whisper_does_not_pass_to_a_substitute_unasked(room, tabs):
    page = await talking(tabs, room.people[1], room)
    await page.select_option("#channel", "whisper:2")
    await (await room.people[2].page(room)).must("leave")
    link = (await (await room.host.page(room)).must("offer-seat", seat=2))["link"]
    await (await room.host.server.person("Zed")).post(link.removeprefix(room.host.server.url))
    await expect(page.locator("#readers")).to_contain_text("Only Zed")
    await expect(page.locator("#say")).to_be_disabled()


async def test_a_message_shows_its_time_in_the_readers_zone(room, tabs):
    await say(room.host, room, "Hello")
    pages = [await talking(tabs, room.people[1], room, timezone_id=zone, locale="de") for zone in ("UTC", "Asia/Tokyo")]
    utc, tokyo = [int((await page.locator("#chat time").inner_text()).split(":")[0][-2:]) for page in pages]
    assert (tokyo - utc) % 24 == 9


async def test_scrolling_back_brings_older_messages(room, tabs):
    socket = await room.host.page(room)
    for number in range(70):
        await socket.must("say", text=f"Line {number}")
    last = ok(await room.host.api("GET", f"/rooms/{room.code}/messages"))[-1]
    await (await room.people[1].page(room)).must("mark-read", up_to=last["id"])
    page = await talking(tabs, room.people[1], room)
    await expect(page.locator("#chat li")).to_have_count(50)
    await page.locator("#chat li").first.scroll_into_view_if_needed()
    await expect(page.locator("#chat .written")).to_have_text([f"Line {number}" for number in range(70)])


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


async def test_a_reply_to_a_whisper_is_a_whisper(room, tabs):
    await say(room.people[2], room, "Psst", to=1)
    page = await talking(tabs, room.people[1], room)
    await page.locator("#chat .written").tap()
    await page.click("#sheet-reply")
    await expect(page.locator("#readers")).to_contain_text("Only Cy reads this")
    await page.keyboard.type("Yes?")
    await page.locator("#say").tap()
    await expect(page.locator("#chat .quote")).to_have_text("Cy: Psst")
    assert [await party.reads(person, room) for person in room.people[2:]] == [["Psst", "Yes?"], []]


async def test_replying_to_a_whisper_leaves_a_half_typed_message_as_it_was_addressed(room, tabs):
    await say(room.people[2], room, "Psst", to=1)
    page = await talking(tabs, room.people[1], room)
    await page.select_option("#channel", "whisper:3")
    await page.fill("#message", "Cy is lying")
    await page.locator("#chat .written").tap()
    await page.click("#sheet-reply")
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
    await page.press("#message", "Control+Enter")
    assert await party.reads(room.people[3], room) == []
    await press(page, "Send it to them instead")
    await expect(page.locator("#say")).to_be_enabled()


async def test_an_author_deletes_a_message_for_everyone(room, tabs):
    await say(room.people[1], room, "Oops")
    own, other = [await talking(tabs, person, room) for person in room.people[1:3]]
    for control in ("#chat .about button", "#sheet-delete summary", "#sheet-delete button"):
        await own.press(control, "Enter")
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
    page = await season_talk(tabs, season, 0, "cast")
    await page.fill("#message", "For everyone")
    for control in ("#back", "#start-talk", "#new-group summary"):
        await page.click(control)
    await page.get_by_label("Name of the group").fill("Allies")
    await page.get_by_role("checkbox", name="P1").check()
    await press(page, "Make the group")
    await expect(page.locator("#readers")).to_have_text("Only P1 can read this, and not the hosts.")
    await expect(page.locator("#message")).to_have_value("")
    await (await settled(page)).fill("#message", "Stick together")
    await page.locator("#say").tap()
    await expect(page.locator("#chat li:visible")).to_have_count(2)
    await press(page, "Back")
    await page.click("#to-cast")
    await expect(page.locator("#message")).to_have_value("For everyone")
    assert (await overflow(page), await small_text(page)) == ((0, 0), [])

    table = await tabs.in_room(season.people[1], room, **PHONE)
    await expect(table.locator("#tab-talk .count")).to_have_text("2 new")
    await open_tab(table, "talk")
    await press(table, "The season")
    await table.frame_locator("iframe").get_by_role("link", name="Stick together").click()
    await expect(table.frame_locator("iframe").locator("#chat li:visible").last).to_contain_text("Stick together")


async def test_every_conversation_shows_its_messages_however_much_was_said_since(server, tabs):
    season = await ApiSeason.found(server, 4)
    await season.must("say", channel="announcements", text="Welcome")
    await season.must("say", by=1, channel="private-0-1", text="Psst")
    for number in range(50):
        await season.must("say", by=2, text=f"Line {number}")
    page = await season_talk(tabs, season, 0, "announcements")
    await expect(page.locator("#chat li:visible")).to_contain_text(["Welcome"])
    await press(page, "Back")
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


async def test_a_late_refusal_keeps_its_words_and_does_not_change_the_readers_of_others(room, tabs):
    async with relay_to(room.host.server.url) as relay:
        page = await connected(await tabs.open(f"{relay.url}/r/{room.code}", room.people[1]))
        await page.select_option("#channel", "whisper:2")
        await page.fill("#message", "Di is lying")
        host = await room.host.page(room)
        with relay.holding_answers():
            await host.must("private-talk", open=False)
            await page.press("#message", "Enter")
            await page.select_option("#channel", "table")
            await page.fill("#message", "Good luck, all")
        await expect(page.locator("#toast")).to_contain_text("get your message back")
        await expect(page.locator("#channel")).to_have_value("table")
        await page.fill("#message", "")
        await page.select_option("#channel", "whisper:2")
        await expect(page.locator("#message")).to_have_value("Di is lying")


async def test_the_box_does_not_turn_to_the_whole_cast_when_its_reader_goes(server, tabs):
    season = await ApiSeason.found(server, 4)
    page = await season_talk(tabs, season, 0)
    await page.click("#start-talk")
    await page.click("#to-private-0-1")
    await season.must("replace", player=1, name="Zed")
    await expect(page.locator("#readers")).to_have_text("You can no longer write there.")


async def test_focus_and_typed_text_outlast_a_conversation_moving_up_the_list(server, tabs):
    season = await ApiSeason.found(server, 4)
    groups = [(await season.must("make-group", by=1, name=name, players=[0]))["channel"] for name in "ABC"]
    page = await season_talk(tabs, season, 0, device={})
    await page.fill("#message", "Half a thought")
    await page.focus(f"#to-{groups[0]}")
    await season.must("say", by=1, channel=groups[0], text="Hello")
    await expect(page.locator("#conversations .group").first).to_have_id(f"to-{groups[0]}")
    await expect(page.locator(f"#to-{groups[0]}")).to_be_focused()
    await expect(page.locator("#message")).to_have_value("Half a thought")

    await page.click("#start-talk")
    await page.click("#new-group summary")
    await page.fill("#group-name", "Allies")
    await season.must("say", by=2, channel="private-0-2", text="Hello")
    await expect(page.locator("#conversations #to-private-0-2")).to_be_attached()
    await expect(page.locator("#unstarted #to-private-0-2")).not_to_be_attached()
    await expect(page.locator("#group-name")).to_be_focused()
    await expect(page.locator("#group-name")).to_have_value("Allies")


async def test_large_text_leaves_room_for_a_seasons_messages(server, tabs):
    season = await ApiSeason.found(server, 4, hosts_read_private=True)
    await season.must("make-group", by=1, name="W" * 24, players=[0])
    page = await season_talk(tabs, season, 0)
    await page.set_viewport_size({"width": 320, "height": 640})
    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    await page.click("#conversations .group")
    assert (await page.locator("#chat-box").bounding_box())["height"] > 100


async def test_a_seasons_talk_has_no_axe_violation(server, audit):  # noqa: F811
    season = await ApiSeason.found(server, 4)
    await season.must("say", channel="announcements", text="Welcome")
    await season.must("make-group", by=0, name="Allies", players=[1])
    await audit(f"/s/{season.id}", "#announcement", season.people[1])
    await season.must("say", by=0, text="Hello, @P1")
    await audit(f"/s/{season.id}/talk", "#conversations .mentioned", season.people[1])
    await audit.page.click("#to-cast")
    await audit.page.fill("#message", "@")
    await audit.check("#mentions")
    await audit.page.click("#chat .shown .about button")
    await audit.check("#sheet-reply")
    await audit(f"/s/{season.id}/talk#new", "#new-group", season.people[1])
    await audit.check("#make-group")
