"""The studio's code editor."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.scripts import script
from tests.support.studio import code_box, open_studio, script_in, with_draft, write_script
from tests.support.tabs import PHONE

SOUND = script('wait()\nannounce("Hi")\nfinish([])')


async def test_a_paste_is_marked_mended_and_undone_on_a_phone(server, tabs):
    page = await open_studio(tabs, server, **PHONE)
    pasted = SOUND.replace('"Hi"', "\u201cHi\u201d")
    await write_script(page, pasted)
    await expect(page.locator(".cm-line.has-error")).to_contain_text("announce")
    await expect(page.locator("#problem-words")).to_contain_text("curly")
    await expect(page.locator("#problem-words")).to_be_in_viewport()
    await expect(code_box(page)).to_have_css("font-size", "16px")
    await expect(page.locator("#studio-title")).to_have_text("Test")

    await page.locator("#problem-mend").tap()
    await expect(page.locator(".has-error")).to_have_count(0)
    assert await script_in(page) == SOUND
    await page.get_by_role("button", name="Undo").tap()
    assert await script_in(page) == pasted

    await page.get_by_role("button", name="Reference").tap()
    await page.get_by_role("searchbox").fill("withdraw(who")
    await expect(page.locator("#manual tbody tr:visible")).to_have_count(1)
    await page.get_by_role("searchbox").fill("candidate elimination")
    await expect(page.locator("#manual summary:visible", has_text="Main Match")).to_have_count(1)
    await with_draft(page, "draft.showLine(4, 'It broke here.')")
    await expect(page.locator(".cm-line.has-error", has_text="finish")).to_be_visible()
    await expect(page.locator("#problem-words")).to_have_text("It broke here.")


async def test_keys_indent_and_complete_and_never_trap(server, tabs):
    page = await open_studio(tabs, server)
    await with_draft(page, "draft.replace({ run_by: 'script', script: '' }, { undoable: false })")
    await page.get_by_role("button", name="Find").focus()
    await page.keyboard.press("Tab")
    await expect(code_box(page)).to_be_focused()
    await page.keyboard.press("Tab")
    await expect(code_box(page)).not_to_be_focused()

    await code_box(page).click()
    await page.keyboard.press("ControlOrMeta+z")
    await page.keyboard.type("if True:\nshuf")
    await page.get_by_role("option", name="shuffled").wait_for()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Tab")
    assert await script_in(page) == "if True:\n        shuffled"
    await page.keyboard.press("Escape")
    await page.keyboard.press("Tab")
    await expect(code_box(page)).not_to_be_focused()


async def test_a_late_answer_about_an_older_text_is_dropped(server, tabs):
    page = await open_studio(tabs, server)
    held = asyncio.Queue()
    await page.route("**/house-game/check/game-file", held.put)
    await write_script(page, script("missing"))
    older = await held.get()
    await write_script(page, SOUND)
    await older.continue_()
    newer = await held.get()
    assert await page.locator(".has-error").count() == 0
    await newer.continue_()
    await expect(page.locator("#problems")).to_have_attribute("aria-busy", "false")
    assert await page.locator(".has-error").count() == 0


async def test_what_is_typed_before_the_editor_comes_is_kept(server, tabs):
    page, held = await tabs.open("about:blank"), asyncio.Queue()
    await page.route("**/codemirror.min.js", held.put)
    await page.goto(f"{server.url}/studio/new", wait_until="commit")
    await page.locator("#code-box").fill("x = 1")
    await (await held.get()).continue_()
    await expect(page.locator(".cm-content")).to_be_focused()
    await page.keyboard.type("2")
    assert await script_in(page) == "x = 12"


@pytest.mark.thorough
async def test_a_slip_is_typed_and_mended_over_a_slow_link(live, device):
    author = await device("/studio/new")
    await author.sees('#problems[aria-busy="false"]')
    await author.press_once(".cm-line", "game(")
    await author.type("\u2013")
    await author.sees(".cm-line.has-error", "\u2013")
    await author.press("#problem-mend")
    await author.sees(".cm-line", "game(-")


async def test_options_that_came_with_a_file_are_shown_and_can_be_cleared(server, tabs):
    page = await open_studio(tabs, server, **PHONE)
    await expect(page.locator("#file-options")).to_be_hidden()
    await with_draft(page, "draft.update({ turn_seconds: 300, prize: 5, sealed_script: true })")
    await expect(page.locator("#file-options")).to_contain_text("300 seconds and a prize of 5")
    await page.locator("#file-options button").tap()
    await expect(page.locator("#file-options")).to_be_hidden()
    assert set(await with_draft(page, "draft.file()")) == {"run_by", "script", "sealed_script"}
