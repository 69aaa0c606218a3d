"""Putting a script into a room, and what its host does when it fails."""

import pytest
from playwright.async_api import expect

from tests.games.house_game.script_forms import ASKS, DIVIDES, MENDED, dealers_lobby, failed
from tests.support.clients import ok
from tests.support.scripts import script, use
from tests.support.studio import open_studio, write_script
from tests.support.tabs import PHONE, press
from tests.support.waiting import until

BROKEN = script("x = 1\ny = x + missing\nwait()")


@pytest.mark.thorough
async def test_a_script_is_pasted_corrected_and_mended_over_a_slow_link(live, device):
    room = await live.lobby("house-game", ["Ada"], 2)
    host = await device(f"/r/{room.code}", room.host)
    await host.press("a", "Paste a script")
    await host.paste_code(BROKEN)
    await host.press("button", "Host it")
    await host.sees(".cm-line.has-error", "y = x + missing")
    await host.paste_code(ASKS)
    await host.press("#host-it:not([aria-busy])")
    await host.press("#tab-rules")
    await host.sees("a", "Read the script")
    assert (await room.host.table(room))["options"]["script"] == ASKS

    room = await failed(live)
    host = await device(f"/r/{room.code}", room.host)
    await host.press("a", "Mend the script")
    await host.paste_code(ASKS)
    await host.press("button", "Put it in")
    await host.sees("#refusal", "does not reproduce")
    await host.paste_code(MENDED)
    await host.press("button", "Put it in")
    await host.sees("#board")
    state = (await room.host.table(room))["view"]["script"]
    assert (state["status"], len(state["versions"]), len(state["refused"])) == ("running", 2, 1)


async def test_a_script_goes_into_a_lobby_by_a_link_a_paste_and_a_press(server, tabs):
    room = await dealers_lobby(server)
    page = await tabs.in_room(room.host, room, **PHONE)
    await page.get_by_role("link", name="Paste a script").click()
    await expect(page.locator(".cm-content")).to_be_focused()
    await page.keyboard.insert_text(ASKS)
    await press(page, "Host it")
    await page.wait_for_url("**/r/*")
    assert (await room.host.table(room))["options"]["script"] == ASKS


async def test_a_script_stays_sealed_through_a_reload_and_a_slip_is_shown_before_it_is_hosted(server, tabs):
    room = await dealers_lobby(server)
    page = await open_studio(tabs, server, f"/studio/new?room={room.code}&copy=room", room.host, **PHONE)
    await page.locator("#more > summary").click()
    await page.get_by_label("Seal the script").check()
    await page.reload()
    await expect(page.locator("#problems")).to_have_attribute("aria-busy", "false")
    held = []
    await page.route("**/house-game/check/*", lambda route: held.append(route))
    await write_script(page, DIVIDES)
    await press(page, "Host it")
    await until(lambda: held)
    await held[0].continue_()
    await expect(page.locator("#toast")).to_contain_text("Press again")
    await expect(page.locator(".cm-line.has-caution")).to_contain_text("Divide by")
    await expect(page.locator("#host-it")).not_to_have_attribute("aria-busy", "true")
    await press(page, "Host it")
    await page.wait_for_url("**/r/*")
    assert (await room.people[0].table(room))["options"]["script"] is None
    assert (await room.host.get(f"/r/{room.code}/script.py")).text == DIVIDES


async def test_a_failed_script_is_mended_in_the_editor_at_its_marked_line(server, tabs):
    room = await failed(server)
    page = await open_studio(tabs, server, f"/r/{room.code}/script/mend", room.host, **PHONE)
    await expect(page.locator(".cm-line.has-error")).to_contain_text("12 // n")
    await write_script(page, "#" * (100 * 1024 + 1))
    await press(page, "Put it in")
    await expect(page.locator("#toast")).to_contain_text("100 KB")
    await write_script(page, MENDED)
    await page.reload()
    await expect(page.locator(".cm-content")).to_contain_text("(n or 1)")
    await press(page, "Put it in")
    await page.wait_for_url(f"**/r/{room.code}")
    assert (await room.host.get(f"/r/{room.code}/script.py")).text == MENDED


async def test_a_host_steps_in_and_deals_the_rest_by_hand(server, tabs):
    source = script('offer(players, "Break", then=lambda p, _: 1 // 0)\nask_all(players, number("N", 0, 9))')
    room = await server.match("house-game", ["Ada", "Bo"], 2, await server.person("Dee"), script=source)
    desk, bo = await tabs.in_room(room.host, room), await tabs.in_room(room.people[1], room, **PHONE)
    ok(await room.people[0].act(room, use("Break")))
    await expect(bo.locator("#script-failed")).to_be_visible()
    await desk.get_by_text("Take the dealer’s view").click()
    await press(desk, "Take it")
    await expect(desk.locator("#fault")).to_contain_text("ZeroDivisionError")
    await desk.get_by_text("Carry on by hand").click()
    await press(desk, "Go to the desk")
    await press(desk.locator("#left-open"), "Close the round")
    await desk.get_by_role("textbox", name="Question").fill("How many?")
    await press(desk, "Open the round")
    await bo.get_by_label("How many?").fill("7")
    await press(bo, "Send")
    await expect(desk.locator("#so-far")).to_contain_text("7")
