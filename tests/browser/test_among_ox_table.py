"""How the Among Ox table fits a screen, and what it tells someone who taps it."""

import pytest
from playwright.async_api import expect

from tests.browser.test_accessibility import Audit
from tests.engines.among_ox.polus import map_of
from tests.games.among_ox.conftest import deck, in_seat_order  # noqa: F401
from tests.games.among_ox.party import DRAW, match, play, start
from tests.games.among_ox.test_dealer import dealt
from tests.support.clients import ok
from tests.support.looks import LAPTOP_SIZE, PHONE_SIZE, overflow, small_text
from tests.support.seasons import play_out
from tests.support.tabs import PHONE, press

LONG_NAMES = ["W" * 23 + letter for letter in "ABCDEFGHJKLM"]
LARGEST_MAP = [{"name": "W" * 31 + letter, "difficulty": 12} for letter in "ABCDEF"]


async def faults(page, state):
    """Where the table scrolls though it should not, or its text is too small."""
    found = []
    for size, text in ((LAPTOP_SIZE, 100), ({"width": 320, "height": 640}, 200), (PHONE_SIZE, 100)):
        await page.set_viewport_size(size)
        await page.evaluate("(text) => (document.documentElement.style.fontSize = `${text}%`)", text)
        across, down = await overflow(page, "#stage")
        if wrong := across or (text == 100 and down) or await small_text(page):
            found.append(f"{state} at {size['width']} px: {wrong}")
    return found


@pytest.mark.parametrize(
    ("names", "options"),
    [
        pytest.param(("Ada", "Bo", "Cy", "Di"), {}, id="least"),
        pytest.param(LONG_NAMES, {"map": LARGEST_MAP}, id="most"),
    ],
)
async def test_each_state_fits_one_screen(live, tabs, deck, names, options):  # noqa: F811
    room = await live.match("among-ox", names, len(names), tasks=3, turn_seconds=600, announce=True, **options)
    for person in room.people:
        await (await person.page(room)).must("wander", side_room=1)
    await play(room, deck, *["HUG0 GATEKEEP0 MULTIPLY1"] * (len(names) - 1))
    ok(await room.people[-1].act(room, {"type": "swap", "seats": [1, 2]}))
    page = await tabs.in_room(room.host, room, **PHONE)
    found = await faults(page, "waiting")
    await play(room, deck, "HUG2 HUG3")
    await page.wait_for_selector("#draw")
    found += await faults(page, "drawing")
    deck.extend(["GATEKEEP", "ASSORT", "MULTIPLY"])
    await page.click("#draw")
    await page.click("#drop-1")
    found += await faults(page, "placing")
    for number in (2, 3):
        await page.click(f"#drop-{number}")
    found += await faults(page, "confirming")
    await play_out(room, room.people)
    await page.wait_for_selector("#ending")
    assert found + await faults(page, "finished") == []


async def test_the_dealers_table_fits_one_screen(live, tabs):
    room, _, _ = await dealt(live, map=LARGEST_MAP)
    await start(room)
    ok(await room.people[0].act(room, DRAW))
    assert await faults(await tabs.in_room(room.host, room), "dealing") == []


async def test_a_token_says_what_it_is_whose_and_what_it_would_score(live, tabs, deck):  # noqa: F811
    room = await match(live)
    await play(room, deck, "HUG0 SEIZE0 HUG1", "SEIZE0 HUG1 HUG1")
    ok(await room.people[2].act(room, DRAW))
    page = await tabs.in_room(room.people[2], room, **PHONE)
    await page.get_by_role("button", name="Bo: SEIZE").tap()
    await expect(page.locator(".held [aria-current]:visible")).to_have_text(
        "Bo\u2019s SEIZE 5 if its owner placed the last SEIZE in the task. +5"
    )


async def test_stepping_into_a_station_shows_on_everyones_map(live, tabs):
    room = await match(live)
    page, spectator = await tabs.in_room(room.people[1], room), await tabs.in_room(live.public, room, watching=True)
    await press(page, "Look at Office")
    await press(page, "Step in")
    await expect(spectator.locator("#territory-3").get_by_role("img", name="In the side room: Bo")).to_have_text("Bo")


@pytest.mark.parametrize(
    ("options", "hand", "territories"),
    [
        ({}, "HUG GATEKEEP GATEKEEP", "011"),
        ({}, "INVEST INVEST INVEST", "011"),
        ({"seize": "last-token"}, "SEIZE SEIZE HUG", "110"),
        ({"completion": "end-of-turn"}, "MULTIPLY GATEKEEP MULTIPLY", "000"),
    ],
)
async def test_a_draft_shows_the_points_that_it_goes_on_to_score(live, tabs, deck, options, hand, territories):  # noqa: F811
    room = await match(live, map=map_of(2, 2), **options)
    await play(room, deck, "HUG0 HUG0 HUG2", "HUG2 HUG0 HUG0", "HUG0 HUG0 HUG0")
    page = await tabs.in_room(room.people[3], room)
    deck.extend(hand.split())
    await page.click("#draw")
    await page.wait_for_selector("[data-offer]")
    await page.keyboard.type("".join(str(int(number) + 1) for number in territories))
    shown = await page.locator("[data-points]").all_text_contents()
    await press(page, "Confirm")
    await room.host.reaches_turn(room, 5)
    tasks = (await room.host.table(room))["view"]["completed"]
    scored = [
        each
        for task in tasks
        for token, each in zip(task["tokens"], task["face_points"], strict=True)
        if token["seat"] == 3
    ]
    assert [int(each) for each in shown] == scored


async def test_a_station_offers_a_laze_as_a_failure_unless_it_holds_a_rebuke(live, tabs, deck):  # noqa: F811
    room = await match(live)
    await play(room, deck, "REBUKE0 HUG1 HUG1")
    page = await tabs.in_room(room.people[1], room)
    await page.click("#draw")
    await page.click("#open-laze")
    await page.select_option("#laze-card", "0")
    await expect(page.locator("#drop-0")).to_have_attribute("data-offer", "\u22123")
    await expect(page.locator("#drop-1")).to_have_accessible_name("Place in Storage: the task would fail")


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "cheer")])
async def test_a_task_is_a_scene_that_can_be_seen_again(live, tabs, deck, motion, animation):  # noqa: F811
    room = await match(live, map=map_of(2))
    page = await tabs.in_room(live.public, room, watching=True, reduced_motion=motion)
    await page.clock.install()
    scene = page.locator("#spotlight .task-scene")
    await play(room, deck, "HUG0 SEIZE0 HUG1")
    await expect(scene).to_be_visible()
    await page.clock.fast_forward(7000)
    await expect(scene).to_be_hidden()
    await page.click("#see-again")
    await expect(scene).to_be_visible()
    await expect(scene.locator(".building")).to_have_css("animation-name", animation)


async def test_the_sheets_and_the_scene_pass_the_audit(live, tabs, deck):  # noqa: F811
    room = await match(live, map=map_of(2))
    await play(room, deck, "HUG0 SEIZE0 HUG1>HUG")
    page = await tabs.in_room(room.people[1], room, **PHONE)
    audit = Audit(live, page)
    for opener in ("#open-swap", "#order", "#my-garnets", ".token > button", "#see-again", "#open-laze"):
        if opener == "#open-laze":
            await page.click("#draw")
        await page.click(opener)
        await audit.check(".sheet:popover-open, .showing")
        await page.keyboard.press("Escape")
    assert audit.faults == []


async def test_an_empty_slot_takes_the_picked_token(live, tabs):
    room = await match(live)
    page = await tabs.in_room(room.host, room, **PHONE)
    await page.tap("#draw")
    await page.wait_for_selector("[data-offer]")
    await page.locator("#territory-4 .slots > i").last.tap()
    await expect(page.locator("[data-pick] small").first).to_have_text("O2")
