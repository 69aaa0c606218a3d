"""What is typed or pasted in a box, in a browser."""

import json

from playwright.async_api import expect

from engines.core.text import tidy, tidy_lines
from tests.games.house_game.tables import PICK, ROUND, WHY, deal, dealt, lobby, view_of
from tests.support.looks import overflow
from tests.support.studio import with_draft
from tests.support.tabs import PHONE, connected, press
from tests.support.waiting import until

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
FOUR = ("Ada", "Bo", "Cy", "Di")


async def paste(box, text):
    await box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    await box.press("ControlOrMeta+v")


async def at_the_desk(tabs, room):
    desk = await tabs.in_room(room.host, room, **CLIPBOARD)
    await expect(desk.locator("html[data-desk-ready]")).to_be_attached()
    return desk


async def asked(server, tabs, question, **options):
    room = await dealt(server)
    await deal(room, "open", round={"title": "First", "questions": [question]})
    page = await tabs.in_room(room.people[0], room, **options)
    return room, page, page.get_by_label(question["label"])


async def test_a_number_is_sealed_as_it_was_meant_and_the_wheel_changes_nothing(server, tabs):
    room, page, box = await asked(server, tabs, PICK | {"max": 99_999})
    await box.press_sequentially("25.000")
    await press(page.locator("#round"), "Send")
    await expect(page.get_by_text("could mean 25000 or 25")).to_be_visible()
    await expect(box).to_have_value("25.000")

    await box.fill("\u06f4\u06f0")
    await box.hover()
    await page.mouse.wheel(0, 120)
    await press(page.locator("#round"), "Send")
    await expect(box).to_have_value("40")
    await expect(page.locator("#proof.changed")).to_have_count(0)
    assert (await view_of(room, 0))["my_answers"] == {"pick": 40}


async def test_too_long_is_said_beside_the_box_and_nothing_is_cut_or_sent(server, tabs):
    room, page, box = await asked(server, tabs, WHY, **PHONE, **CLIPBOARD)
    essay = "\U0001f402" * 2000 + "\n\n" + "x" * 1999
    await paste(box, essay)
    note = page.locator("#round [data-too-long]")
    await expect(note).to_contain_text("4,001")
    await room.people[1].act(room, {"type": "submit", "answers": {"why": "A frame redraws the page."}})
    await press(page.locator("#round"), "Send")
    await expect(box).to_be_focused()
    await expect(box).to_have_value(essay)
    await expect(note).to_be_in_viewport()
    assert await overflow(page) == (0, 0)
    assert (await view_of(room, 0))["my_answers"] is None

    await box.press("Backspace")
    await expect(note).to_have_count(0)
    await press(page.locator("#round"), "Send")
    await expect(page.locator("#proof dl")).to_be_visible()
    assert (await view_of(room, 0))["my_answers"] == {"why": essay[:-1]}


async def test_the_page_counts_characters_as_the_server_does(server, tabs):
    page = await tabs.open(f"{server.url}/house-game/editor")
    awkward = [
        "  e\u0301  x\u00a0 \u200by ",
        "\U0001f468\u200d\U0001f527\t\U0001f402\tb\t",
        "\n \n  a  \n\n\tb\u202e\n\n",
    ]
    for selector, tidied in (("#plan [name=title]", tidy), ("#plan [name=rules]", tidy_lines)):
        box = page.locator(selector)
        await box.evaluate("box => box.dataset.longest = 1")
        for text in awkward:
            await box.fill(text)
            length = len(tidied(await box.input_value()))
            await expect(page.locator(f"{selector} + [data-too-long]")).to_contain_text(f" {length} characters")


async def test_one_award_above_blank_cells_goes_to_the_first_player(server, tabs):
    room = await dealt(server, FOUR)
    desk = await at_the_desk(tabs, room)
    await desk.get_by_text("Award points").click()
    form = desk.locator("#desk-award")
    await form.get_by_text("Paste a column").click()
    await paste(form.get_by_label("The column"), "5\n\n\n")
    await press(desk, "Fill in the points")
    await expect(form.get_by_label("Points for Ada")).to_have_value("5")
    for name in FOUR[1:]:
        await expect(form.get_by_label(f"Points for {name}")).to_have_value("")


async def test_a_dealer_says_that_pasted_commas_mark_thousands(server, tabs):
    room = await dealt(server)
    desk = await at_the_desk(tabs, room)
    await desk.get_by_text("Award points").click()
    form = desk.locator("#desk-award")
    await form.get_by_text("Paste a column").click()
    await desk.clock.install()
    await paste(form.get_by_label("The column"), "1,200\n3\n25,000")
    await press(desk, "Fill in the points")
    await expect(form.get_by_label("Points for Cy")).to_have_value("25,000")
    # The desk takes a press so soon after the last for half of a double tap.
    await desk.clock.run_for(500)
    await press(desk, "Read them as thousands")
    await expect(form.get_by_label("Points for Cy")).to_have_value("25000")
    await expect(form.get_by_text("Read them as thousands")).to_be_hidden()


async def test_cells_are_announced_as_a_table_though_send_is_pressed_before_they_are_read(server, tabs):
    room = await dealt(server)
    desk = await at_the_desk(tabs, room)
    held = []
    await desk.route("**/house-game/table", lambda route: held.append(route))
    await desk.get_by_text("Announce", exact=True).click()
    await desk.get_by_label("Announcement").fill("Results")
    await paste(desk.get_by_label("Announcement"), 'Who\tWhy\r\nAda\t"Two\nlines"\r\n')
    await press(desk, "Tell everyone")
    await until(lambda: held)
    await held[0].continue_()
    await expect(desk.locator(".announcement :is(th, td)")).to_have_text(["Who", "Why", "Ada", "Two lines"])


async def test_the_builder_sends_its_clock_and_bounds_as_typed_after_a_reload(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_role("textbox", name="Question").fill("How many?")
    await desk.get_by_label("At least").fill("\u22125")
    await desk.get_by_label("At most").fill("25 000")
    await desk.get_by_label("Time to answer").fill("1,5")
    await desk.reload()
    await press(await connected(desk), "Open the round")
    await room.host.reaches_turn(room, 2)
    round = (await view_of(room, 0))["round"]
    assert (round["seconds"], round["questions"][0]["min"], round["questions"][0]["max"]) == (5400, -5, 25_000)


async def test_a_round_for_seats_that_the_room_lacks_never_becomes_everyones(server, tabs):
    room = await lobby(server, FOUR)
    duel = ROUND | {"title": "The duel", "seats": [4, 5]}
    page = await tabs.open(f"{server.url}/house-game/editor?room={room.code}", room.host)
    await expect(page.locator("#plan")).to_be_visible()
    await with_draft(page, f"draft.replace({json.dumps({'rounds': [duel]})})")
    await page.get_by_label("Title of the game").fill("For six")
    assert await with_draft(page, "draft.file().rounds[0].seats") == [4, 5]

    # The desk has a box for each seat of its own table only.
    room = await dealt(server, FOUR)
    desk = await tabs.in_room(room.host, room)
    await expect(desk.get_by_role("textbox", name="Question")).to_be_visible()
    kept = "async round => { const b = await import(%r); return b.readRound(b.roundForm(round, [1, 2, 3, 4])).seats }"
    assert await desk.evaluate(kept % "/static/games/house-game/builder.js", duel) == [4, 5]
