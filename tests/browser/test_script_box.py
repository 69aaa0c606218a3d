"""Putting a script into a room, and what its host does when it fails."""

import pytest
from playwright.async_api import expect

from tests.games.house_game.script_forms import ASKS, DIVIDES, MENDED, dealers_lobby, failed
from tests.support.clients import ok
from tests.support.scripts import script, use
from tests.support.tabs import PHONE, connected, press

BROKEN = script("x = 1\ny = x + missing\nwait()")


@pytest.mark.thorough
async def test_a_script_is_pasted_corrected_and_mended_over_a_slow_link(live, device):
    room = await live.lobby("house-game", ["Ada"], 2)
    host = await device(f"/r/{room.code}", room.host)
    await host.press("a", "Use a script")
    await host.fill("#script", BROKEN)
    await host.press("button", "Use it in the room")
    await host.sees("#refusal [aria-current]", "y = x + missing")
    assert await host.value("#script") == BROKEN
    await host.fill("#script", ASKS)
    await host.press("button", "Use it in the room")
    await host.sees("a", "Read the script")
    assert (await room.host.table(room))["options"]["script"] == ASKS

    room = await failed(live)
    host = await device(f"/r/{room.code}", room.host)
    await host.press("a", "Mend the script")
    await host.fill("#script", ASKS)
    await host.press("button", "Put it in")
    await host.sees("#refusal", "does not reproduce")
    await host.fill("#script", MENDED)
    await host.press("button", "Put it in")
    await host.sees("#board")
    state = (await room.host.table(room))["view"]["script"]
    assert (state["status"], len(state["versions"]), len(state["refused"])) == ("running", 2, 1)


async def test_what_is_typed_outlasts_a_reload_and_stays_sealed(server, tabs):
    room = await dealers_lobby(server)
    page = await tabs.open(f"{server.url}/r/{room.code}/script/new", room.host, **PHONE)
    box, seal = page.get_by_label("The script"), page.get_by_label("Seal it")
    await box.fill("#" * (100 * 1024 + 1))
    await press(page, "Use it in the room")
    await expect(page.locator("#toast")).to_contain_text("100 KB")
    await box.fill(BROKEN)
    await seal.check()
    await page.reload()
    await expect(box).to_have_value(BROKEN)
    await press(page, "Use it in the room")
    await press(page, "Go to line 3")
    assert await box.evaluate("(box) => box.selectionStart") == BROKEN.index("y = ")
    await expect(seal).to_be_checked()
    await page.get_by_label("Or upload").set_input_files({"name": "a.py", "mimeType": "", "buffer": DIVIDES.encode()})
    await press(page, "Use it in the room")
    await page.get_by_role("link", name="Keep it as it is").click()
    await connected(page)
    assert (await room.people[0].table(room))["options"]["script"] is None
    assert (await room.host.get(f"/r/{room.code}/script.py")).text == DIVIDES


async def test_the_editor_passes_a_scripted_games_file_on_to_its_room(server, tabs):
    first, room = await dealers_lobby(server, script=ASKS), await dealers_lobby(server, script=DIVIDES)
    file = (await server.public.get(f"/w/{first.watch_code}/game-file")).content
    page = await tabs.open(f"{server.url}/house-game/editor?room={room.code}", room.host)
    await expect(page.locator("#editor")).to_be_visible()
    await page.locator("#load").set_input_files({"name": "game.json", "mimeType": "", "buffer": file})
    await expect(page.locator("#loaded")).to_contain_text("run by a script")
    await press(page, "Use its script in the room")
    await connected(page)
    assert (await room.host.table(room))["options"]["script"] == ASKS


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
