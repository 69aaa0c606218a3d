"""Planned rounds in the studio, and turning them into a script."""

import json

from playwright.async_api import expect

from engines.house_game import GAME
from tests.games.house_game.tables import PICK, ROUND, WHY
from tests.support.studio import code_box, script_in, with_draft, write_script
from tests.support.tabs import PHONE, press

MINE = {"title": "Mine", "run_by": "plan", "rounds": [ROUND, ROUND | {"title": "Second", "seats": [0, 2]}]}


async def with_plan(tabs, server, file):
    page = await tabs.open(f"{server.url}/studio/new", **PHONE)
    await with_draft(page, f"draft.replace({json.dumps(file)}, {{ undoable: false }})")
    await expect(page.get_by_label("Title of the game")).to_be_visible()
    return page


async def plan_in(page):
    return GAME.read_options(await with_draft(page, "draft.file()"), 24)


def titles(page):
    return page.locator("#plan-rounds > details > summary")


async def test_the_form_gives_back_all_that_a_file_holds(server, tabs):
    asked = [PICK, WHY, {"key": "order", "label": "Order", "kind": "ranking", "options": ["A", "B"]}]
    round = ROUND | {"questions": asked, "text": "Go.", "seconds": 90, "seats": [0, 23], "reveal": "none"}
    file = MINE | {"rounds": [round], "credit": "After Zoë", "max_players": 24, "min_players": 5, "reveal": True}
    file |= {"turn_seconds": 7200, "tokens": 3, "prize": 1}
    page = await with_plan(tabs, server, file)
    await page.get_by_label("Rules", exact=True).fill("Go low.")
    assert await plan_in(page) == GAME.read_options(file | {"rules": "Go low."}, 24)


async def test_rounds_are_moved_copied_and_removed_once_by_a_double_tap(server, tabs):
    page = await with_plan(tabs, server, MINE)
    await titles(page).last.click()
    await page.get_by_role("button", name="Duplicate").dblclick()
    await page.get_by_role("button", name="Move up").click()
    await expect(titles(page)).to_have_text(["1. Second", "2. First", "3. Second"])
    await page.get_by_role("button", name="Remove", exact=True).dblclick()
    await expect(titles(page)).to_have_text(["1. First", "2. Second"])
    await page.get_by_label("Title of the game").fill("Typed since")
    await page.locator("#plan-notice [data-undo]").click()
    plan = await plan_in(page)
    assert (plan.title, [round.title for round in plan.rounds]) == ("Typed since", ["Second", "First", "Second"])
    await page.get_by_role("button", name="Add a round").dblclick()
    await expect(titles(page)).to_have_count(4)


async def test_a_fault_is_named_and_its_field_is_shown(server, tabs):
    broken = {"title": "Bad", "questions": [WHY, PICK | {"max": "9,5"}]}
    page = await with_plan(tabs, server, MINE | {"rounds": [ROUND, broken, {}]})
    problem = page.locator("#plan-problem")
    await expect(problem).to_contain_text("9,5")
    await press(problem, "Show")
    await expect(page.locator(":focus")).to_have_value("9,5")
    await page.locator(":focus").fill("9")
    await expect(problem).to_contain_text("Round 3")


async def test_a_plan_becomes_a_script_and_undo_loses_neither(server, tabs):
    page = await with_plan(tabs, server, MINE)
    before = await plan_in(page)
    await page.get_by_text("Turn into a script").click()
    await page.get_by_label("It ends as").select_option("main-match")
    await page.get_by_role("button", name="Write the script").dblclick()
    await expect(page.locator("#plan-notice li").first).to_contain_text("Main Match")
    await expect(page.locator("#problems")).to_have_attribute("aria-busy", "false")
    await expect(page.locator("#problems")).to_have_attribute("data-kind", "")
    edited = await script_in(page) + "# Mine\n"
    assert "candidates=" in edited
    await write_script(page, edited)
    await page.locator("#plan-notice [data-undo]").dblclick()
    await expect(code_box(page)).to_be_hidden()
    assert await plan_in(page) == before
    await page.locator("#plan-notice [data-undo]").click()
    assert await script_in(page) == edited
