"""The card editor, a bout, the lab and a replay, in a browser."""

import re

from playwright.async_api import expect

from app.web.templating import percent
from engines.ring_doctors.analysis import best_play
from tests.engines.records import bid, record
from tests.games.ring_doctors.fighters.cards import make
from tests.games.ring_doctors.test_best_play import sparring, swing, view_of
from tests.support.lab import hurry
from tests.support.looks import open_tab
from tests.support.pages import location, upload
from tests.support.tabs import PHONE, connected, press, settled

BRAIDS = "use[href$='#hair-braids']"


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_card_made_in_the_editor_fights_a_bout(server, tabs):
    page = await tabs.open(f"{server.url}/fighters/new", await server.person("Ada"), **PHONE)
    preview = page.locator("#preview")
    await page.get_by_label("Power", exact=True).fill("9")
    await expect(preview).to_contain_text("Power: must be at most 5")
    for label, value in (("Name", "Zoë Thunder"), ("Power", "5"), ("Hand Speed", "15"), ("Heart", "99")):
        await page.get_by_label(label, exact=True).fill(value)
    await page.get_by_label("On a 6").fill("thunderclap")
    await page.get_by_label("Hair", exact=True).select_option("braids")
    await expect(preview.locator(BRAIDS)).to_be_visible()
    await expect(preview.locator(".plate")).to_have_text("Zoë Thunder♥ 99")
    await expect(preview).to_be_in_viewport()
    assert await fits(page)
    await press(page, "Save the card")

    await page.get_by_role("link", name="create a room").click()
    await press(page, "Create the room")
    await open_tab(await connected(page), "picks")
    await page.get_by_role("switch", name="own cards").click()
    await page.locator("#own-0 summary").click()
    await press(page, "Zoë Thunder")
    await expect(page.locator(".pick .plate").first).to_contain_text("Zoë Thunder")
    await page.get_by_label("Fighter in the Even corner").select_option("smoke")
    await expect(page.locator(".pick .plate").last).to_contain_text("Smoke")
    await open_tab(page, "options")
    await page.get_by_label("Rounds", exact=True).select_option("1")
    await open_tab(page, "seats")
    await press(page, "Add a bot")
    await press(page, "Start the match")

    # The turn is in the button's message, so a new turn is told from the one that was just played.
    played = "none"
    while True:
        move = page.locator(f"#keep:not([hx-vals='{played}'])")
        await expect(move.or_(page.locator(".result"))).to_be_visible()
        if not await move.count():
            break
        assert await fits(page)
        played = await move.get_attribute("hx-vals")
        await settled(page)
        await move.click()
    await expect(page.locator(".stand.seat-0").locator(BRAIDS)).to_be_visible()
    await press(page, "Fight report")
    await expect(page.locator("#report")).to_be_in_viewport()
    assert "Zoë Thunder" in await page.locator("#report").input_value()
    await expect(page.locator(".scorecard thead th")).to_have_text(["1", "Total"])


async def test_a_card_made_in_another_tab_is_offered_on_coming_back_to_the_lobby(server, tabs):
    room = await server.lobby("ring-doctors", ["Ada"])
    page = await tabs.in_room(room.host, room, **PHONE)
    await open_tab(page, "picks")
    await page.get_by_role("switch", name="own cards").click()
    await page.locator("#own-0 summary").click()
    await expect(page.locator("#own-0").get_by_role("link", name="Make a card")).to_be_visible()
    await make(room.host)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await press(page.locator("#own-0"), "Zoë")
    await expect(page.locator(".pick .plate").first).to_contain_text("Zoë")


async def test_a_card_saved_again_after_back_is_previewed_as_typed_and_kept_once(server, tabs):
    page = await tabs.open(f"{server.url}/fighters/new")
    await page.get_by_label("Name", exact=True).fill("Zoë Thunder")
    await press(page, "Save the card")
    await expect(page.get_by_role("link", name="Edit")).to_be_visible()
    saved = page.url
    await page.go_back()
    await expect(page.locator("#preview .plate")).to_contain_text("Zoë Thunder")
    await press(page, "Save the card")
    await expect(page).to_have_url(saved)


async def test_the_largest_sheet_prints_on_one_page(server, tabs):
    longest = {f"knockouts.{face}": "W" * 32 for face in range(6)} | {"name": "W" * 32, "ability": "raw-aggression"}
    page = await tabs.open(server.url + await make(await server.person("Ada"), heart="99", **longest))
    for paper in ("A4", "Letter"):
        pdf = await page.pdf(format=paper)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, paper


async def test_the_lab_compares_two_rules_and_plays_a_sample_bout(server, tabs):
    hurry(server)
    page = await tabs.open(f"{server.url}/lab/bouts", **PHONE)
    await page.get_by_label("Bouts").fill("20")
    await page.get_by_label("Compare with other rules").check()
    await page.locator("[name='b.rounds']").select_option("2")
    await press(page, "Run the bouts")
    await expect(page.locator("#results")).to_contain_text("20 bouts under each set of rules")
    assert await fits(page)
    await press(page.locator("#results article").last, "Watch sample bout")
    await expect(page.locator("#board")).to_contain_text("of 2")
    await expect(page.locator(".die").first).to_be_visible()


async def test_another_tool_opens_with_the_cards_that_are_chosen(server, tabs):
    page = await tabs.open(f"{server.url}/lab", **PHONE)
    await page.get_by_label("Even corner").select_option("smoke")
    await page.get_by_text("More tools").click()
    await page.get_by_role("link", name="Find an even Heart").click()
    await expect(page.get_by_label("Opponent")).to_have_value("smoke")


async def test_a_replay_steps_scrubs_and_plays_itself(server, tabs):
    text = record(*[bid(0, 2), bid(1, 1)] * 3)
    page = await tabs.open(server.url + location(await upload(server.public, "/replay", text.encode())))

    async def shows(step, turns):
        await expect(page.locator("#step-number")).to_have_text(str(step))
        await expect(page.locator("#story li")).to_have_count(turns)

    await page.keyboard.press("ArrowLeft")
    await press(page, "Step on")
    await page.keyboard.press("ArrowRight")
    await shows(2, 1)
    await page.keyboard.press("ArrowLeft")
    await shows(1, 0)
    await page.locator("#step").fill("6")
    await shows(6, 3)
    await press(page, "Step back")
    await shows(5, 2)
    await page.get_by_label("Viewpoint").select_option("0")
    await expect(page.locator("#bid-2")).to_have_attribute("aria-pressed", "true")
    await page.wait_for_load_state()
    await press(page, "Play")
    await shows(6, 3)
    await expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


async def test_the_coach_advises_on_each_turn_and_a_spectator_sees_the_chance(server, tabs):
    room = await sparring(server, "casual")
    page = await tabs.in_room(room.host, room, **PHONE)
    await page.get_by_role("switch", name="Coach").click()
    for _ in range(2):
        await expect(page.locator("#keep")).to_be_visible()
        score = best_play(await view_of(server, room)).moves[0][1]
        await expect(page.locator("#best-play b")).to_contain_text(f"{percent(score, 1)}")
        turn = (await room.host.table(room))["turn"]
        await swing(room)
        await room.host.reaches_turn(room, turn + 2)
    watcher = await tabs.in_room(server.public, room, **PHONE)
    await expect(watcher.locator(".win-chance")).to_contain_text(percent(best_play(await view_of(server, room)).score))
