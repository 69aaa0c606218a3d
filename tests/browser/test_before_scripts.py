"""Pages that are used before their scripts have come, as on a slow link."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.games.house_game.tables import ROUND, deal, dealt, lobby, view_of
from tests.support.tabs import press
from tests.support.waiting import until


@asynccontextmanager
async def without(script, tabs, person, path):
    """Opens a page, and keeps a script from it until the block ends."""
    page = await tabs.open(f"{person.server.url}/healthz", person)
    let_through = asyncio.Event()

    async def hold(route):
        await let_through.wait()
        await route.continue_()

    await page.route(f"**/{script}*", hold)
    await page.goto(person.server.url + path, wait_until="commit")
    try:
        yield page
    finally:
        let_through.set()


async def test_planned_rounds_cannot_be_typed_in_before_they_are_filled_in(server, tabs):
    room = await lobby(server, title="Mine", rules="Go low.")
    async with without("rounds.js", tabs, room.host, f"/studio/new?room={room.code}&copy=room") as page:
        await expect(page.locator("#plan-loading")).to_be_visible()
        await expect(page.get_by_label("Title of the game")).to_be_hidden()
    await expect(page.get_by_label("Title of the game")).to_have_value("Mine")


async def test_an_answer_that_is_sent_early_arrives_and_stays_out_of_the_address(server, tabs):
    room = await dealt(server)
    await deal(room, "open", round=ROUND)
    async with without("connection.js", tabs, room.people[0], f"/r/{room.code}") as page:
        await page.get_by_label("Your number").fill("17")
        await page.get_by_label("Your number").press("Enter")
    await expect(page.locator("#proof")).to_contain_text("17")
    assert page.url == f"{server.url}/r/{room.code}"


async def test_an_option_that_is_chosen_early_is_set(server, tabs):
    room = await server.lobby()
    async with without("connection.js", tabs, room.host, f"/r/{room.code}") as page:
        await page.locator("#option-turn_seconds").select_option("600", force=True)

    async def is_set():
        return (await room.host.table(room))["options"]["turn_seconds"] == 600

    await until(is_set)


async def test_a_button_that_is_pressed_early_acts(server, tabs):
    room = await server.match(turn_seconds=None)
    async with without("connection.js", tabs, room.people[0], f"/r/{room.code}") as page:
        await page.locator('[aria-keyshortcuts="2"]').dblclick()

    async def has_bid():
        return (await room.host.table(room))["awaited"] == [1]

    await until(has_bid)


async def test_a_note_that_is_typed_before_the_desk_has_come_is_kept(server, tabs):
    room = await dealt(server)
    async with without("desk.js", tabs, room.host, f"/r/{room.code}") as page:
        await page.get_by_text("Send private notes").click()
        await page.get_by_label("Note for Bo").fill("Hush")
    await expect(page.get_by_label("Title")).to_have_value("Round 1")
    await page.reload()
    await press(page, "Send the notes")
    await expect(page.locator("#desk-tell")).to_contain_text("Sent to 1")
    assert (await view_of(room, 1))["my_notes"] == ["Hush"]
