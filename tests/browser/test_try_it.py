"""The studio's Try it tab: the real table in a frame, and the tools around it."""

import json

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.pictures import file_of, uploaded
from tests.support.scripts import script
from tests.support.studio import open_studio, with_draft

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
WIDE = {"viewport": {"width": 1280, "height": 800}}
BIDS = script(
    """
    talk("Pair", players[:2])
    for p in players:
        show("Hand", cards([1, 2, 3]), to=p)
    for round in range(2):
        bids = ask_all(players, choice("Your bid", [1, 2, 3], on="Hand"), default=1)
        print("bids", list(bids.values()))
        announce(f"Share {6 // (bids[players[0]] - 3)}.")
    finish(players[0])
    """,
    seats=3,
)


async def write(page, source):
    await with_draft(page, f"draft.update({json.dumps({'script': source})})")


async def trying(server, tabs, source, device):
    page = await open_studio(tabs, server, **device)
    await write(page, source)
    await page.locator('#studio-tabs [data-tab="try"]').click()
    return page


async def table(page, viewer, step):
    """Returns the frame, once it shows that viewer at that step and takes taps."""
    await expect(page.locator("#try-list")).to_have_text(f"Step {step}")
    await expect(page.locator('#try[aria-busy="false"]')).to_be_attached()
    frame = page.locator(f'#try-table iframe[data-path$="/{viewer}"]:not(.loading, .settling)')
    await expect(frame).to_be_attached()
    return frame.content_frame


async def bid(page, seat, step, card):
    """Taps the card twice, as someone in a hurry might."""
    frame = await table(page, seat, step)
    await expect(frame.locator("[data-dock-ready]")).to_be_attached()
    await frame.locator(f'#pinned [data-position="{card}"]').dblclick()


async def press(page, name):
    await page.locator(f"#try-{name}:not([data-settling])").dblclick()


async def test_an_author_plays_every_seat_on_a_phone_steps_back_and_reloads(server, tabs):
    page = await trying(server, tabs, BIDS, SMALL_PHONE)
    await bid(page, 0, 0, 2)
    await bid(page, 1, 1, 3)
    await table(page, 2, 2)
    await press(page, "end-clock")
    await expect((await table(page, 2, 3)).locator("#headlines")).to_contain_text("Share -6.")
    await expect(page.locator("#try-printed")).to_contain_text("bids [2, 3, 1]")

    await press(page, "back")
    await expect((await table(page, 2, 2)).locator("#stage")).not_to_contain_text("Share")
    await page.reload()
    await table(page, 2, 2)
    await press(page, "forward")
    frame = await table(page, 2, 3)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360

    await page.locator("#try-viewer").select_option("0")
    frame = await table(page, 0, 3)
    await frame.locator("#own-side-rooms button").click()
    await frame.locator("#message").fill("Our plot")
    await frame.locator("#say").click()
    await expect((await table(page, 0, 4)).locator("#chat")).to_contain_text("Our plot")
    await page.locator("#try-viewer").select_option("public")
    await expect((await table(page, "public", 4)).locator("#chat")).not_to_contain_text("Our plot")


async def test_a_playtests_failure_opens_at_its_step_and_goes_on_after_an_edit(server, tabs):
    page = await open_studio(tabs, server, **WIDE)
    await write(page, BIDS)
    moves = [{"seat": 0, "turn": 2, "action": {"type": "submit", "answers": {"answer": "3"}}}]
    detail = {"seats": 3, "seed": "1", "moves": [*moves, {"timeout": True, "turn": 2}]}
    await page.evaluate("(detail) => document.dispatchEvent(new CustomEvent('studio:try', { detail }))", detail)
    await table(page, 0, 2)
    await expect(page.locator("#try-fault")).to_contain_text("ZeroDivisionError")
    await expect(page.locator(".cm-line.has-error")).to_contain_text("Share")

    await write(page, BIDS.replace("[1, 2, 3]", "[1, 2]"))
    await expect(page.locator("#try-misfit")).to_contain_text("step 1 of 2")
    await write(page, BIDS.replace("- 3", "- 1"))
    await expect((await table(page, 0, 2)).locator("#headlines")).to_contain_text("Share 3.")
    await expect(page.locator("#try-fault, #try-misfit").filter(visible=True)).to_have_count(0)

    await page.locator("#try-open-setup").click()
    await page.locator('[data-bots-from="1"]').click()
    await page.locator("#try-close-setup").click()
    await bid(page, 0, 4, 2)
    await expect((await table(page, 0, 5)).locator("#scene")).to_have_attribute("data-status", "finished")


@pytest.mark.thorough
async def test_over_a_slow_link_each_double_press_makes_one_step(server, device):
    phone = await device("/studio/new")
    await phone.press('#studio-tabs [data-tab="try"]')
    await phone.sees('#try[aria-busy="false"] #try-viewer', "Following: Seat 1")
    await phone.press("#try-end-clock:enabled")
    await phone.sees('#try[aria-busy="false"] #try-list', "Step 1")
    await phone.press("#try-back:enabled")
    await phone.sees('#try[aria-busy="false"] #try-list', "Step 0")
    await phone.sees("#try-forward:enabled")


async def test_a_trial_outlasts_a_first_save_that_comes_before_try_it_has_loaded(server, tabs):
    page = await trying(server, tabs, BIDS, WIDE)
    await bid(page, 0, 0, 2)
    await table(page, 1, 1)
    await page.locator('#studio-tabs [data-tab="write"]').click()
    await page.reload()
    await page.locator("#save").click()
    await page.locator("#author-name").fill("Ada")
    await page.keyboard.press("Enter")
    await expect(page.locator("#saved-state")).to_have_text("Saved")
    await page.locator('#studio-tabs [data-tab="try"]').click()
    await table(page, 1, 1)


async def test_a_pinned_picture_leaves_the_next_panel_in_view_on_a_phone(server, tabs):
    author = await server.person("Ada")
    body = 'show("Map", picture("map"))\nshow("Pot", "7")\nask(players[0], choice("Take?", ["Yes", "No"]))\nfinish([])'
    pictures = {"map": await uploaded(author, file_of(Image.new("RGB", (900, 900))))}
    page = await open_studio(tabs, server, person=author, **SMALL_PHONE)
    await with_draft(page, f"draft.update({json.dumps({'script': script(body), 'pictures': pictures})})")
    await page.locator('#studio-tabs [data-tab="try"]').click()
    frame = await table(page, 0, 0)
    await expect(frame.locator('[data-pinned="Map"] img')).to_have_js_property("naturalWidth", 900)
    pot = await frame.locator('[data-pinned="Pot"]').bounding_box()
    moves = await frame.get_by_role("region", name="Your moves").bounding_box()
    assert pot["y"] + pot["height"] <= moves["y"]
    picture = await frame.locator('[data-pinned="Map"] img').bounding_box()
    assert picture["x"] + picture["width"] / 2 == pytest.approx(180, abs=10)
