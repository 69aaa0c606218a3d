"""A second press acts only if it is meant. test_slow_link.py has the presses that come before the answer."""

import pytest
from playwright.async_api import expect

from tests.games.among_ox.conftest import in_seat_order  # noqa: F401
from tests.games.among_ox.party import match, view
from tests.support.line import on_a_line
from tests.support.seasons import Season
from tests.support.tabs import connected, open_tool, press, settled
from tests.support.waiting import until

# Runs in the very task that brings the answer, so that the machine's speed does not matter.
_AT_THE_ANSWER = "document.addEventListener('room:answered', () => {{ {} }}, {{ once: true }})"


async def at_the_answer(page, script):
    await page.evaluate(_AT_THE_ANSWER.format(script))


@pytest.fixture
async def room(live):
    return await match(live)


async def gift_form(page):
    await page.click("#my-garnets")
    await page.get_by_label("Garnets to give").fill("2")
    return page


async def garnets(room):
    return (await view(room.host, room))["my_garnets"]


async def test_a_second_tap_does_not_undo_a_switch_that_has_just_flipped(live, tabs):
    room = await live.lobby()
    page = await tabs.in_room(room.host, room)
    await at_the_answer(page, "document.getElementById('locked').click()")
    await page.click("#locked")
    await expect((await settled(page)).locator("#locked")).to_be_checked()


async def test_a_second_tap_does_not_press_what_has_taken_the_buttons_place(room, tabs):
    page = await tabs.in_room(room.host, room)
    await page.evaluate("addEventListener('click', ({ x, y }) => (window.place ??= { clientX: x, clientY: y }))")
    tap = "new MouseEvent('click', { ...place, detail: 1, bubbles: true, cancelable: true })"
    await at_the_answer(page, f"document.getElementById('mulligan').dispatchEvent({tap})")
    await page.click("#draw")
    await settled(page)
    assert await garnets(room) == 6


async def test_a_second_enter_does_not_close_a_link_that_is_shown_once(live, tabs):
    season = await Season.found(live)
    page = await connected(await tabs.open(live.url + season.path, season.host))
    await at_the_answer(page, "document.querySelector('#link-dialog form').requestSubmit()")
    await open_tool(page, "co-hosting")
    await press(page, "Invite a co-host")
    await expect((await settled(page)).locator("#link-dialog")).to_be_visible()


async def test_the_same_gift_can_be_given_again_on_purpose(room, tabs):
    page = await gift_form(await tabs.in_room(room.host, room))
    for _ in range(2):
        await page.keyboard.press("Enter")
        await settled(page)
    assert await garnets(room) == 2


async def test_a_held_enter_gives_once(room, tabs):
    page = await gift_form(await tabs.in_room(room.host, room))
    for _ in range(2):
        await page.keyboard.down("Enter")
        await settled(page)
    assert await garnets(room) == 4


async def test_a_gift_whose_answer_was_lost_counts_once(room, tabs):
    page, line = await on_a_line(tabs, room.host, room)
    await gift_form(page)
    line.lose_answers()
    await page.keyboard.press("Enter")

    async def given():
        return await garnets(room) == 4

    await until(given)
    await line.hang_up()
    await settled(page)
    assert await garnets(room) == 4


async def test_every_unanswered_command_is_sent_again_in_order(room, tabs):
    page, line = await on_a_line(tabs, room.host, room)
    line.cut()
    for text in ("Ha", "Ho", "Ho"):
        await page.fill("#message", text)
        await page.keyboard.press("Enter")
    await line.hang_up()
    await expect(page.locator("#chat .written")).to_have_text(["Ha", "Ho", "Ho"])


async def test_an_option_changed_while_disconnected_goes_back(live, tabs):
    room = await live.lobby(turn_seconds=600)
    page = await tabs.in_room(room.host, room)
    await live.stop()
    await expect(page.locator("#offline")).to_contain_text("Connection lost")
    await page.get_by_label("Clock for each turn").select_option(label="No clock")
    await expect(page.get_by_label("Clock for each turn")).to_have_value("600")


async def test_a_press_waits_for_a_first_socket_that_is_still_opening(live, relay, tabs):
    room = await live.match(turn_seconds=600)
    page = await tabs.open(live.url, room.host)
    await page.add_init_script("addEventListener('load', () => document.getElementById('bid-2').click())")
    await page.goto(f"{relay.url}/r/{room.code}")
    await expect(page.locator("#bid-2")).to_have_attribute("aria-pressed", "true")


async def test_a_late_second_enter_does_not_take_back_a_second_entry(live, tabs):
    season = await Season.found(live)
    await season.to_death_match()
    page = await connected(await tabs.open(live.url + season.path, season.host))
    await open_tool(page, "correcting")
    await page.fill("#take-back-reason", "Oops")
    await page.keyboard.press("Enter")
    await expect(page.locator("#next h2")).to_have_text("Episode 1 pick")
    await expect((await settled(page)).locator("#take-back-reason")).to_have_value("")


async def test_an_option_that_is_changed_before_the_last_is_answered_is_kept(live, tabs):
    room = await live.lobby("among-ox")
    page = await tabs.in_room(room.host, room)
    await page.evaluate("""async () => {
      for (const [id, value] of [["seat-count", 6], ["option-tasks", 5]]) {
        Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("change", { bubbles: true }));
      }
    }""")
    await expect(page.locator(".seats li")).to_have_count(6)
    await settled(page)
    assert (await room.host.table(room))["options"]["tasks"] == 5
