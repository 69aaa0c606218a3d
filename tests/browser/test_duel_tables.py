"""The tables of Ring Doctors and Oxing Ring, as one screen."""

import pytest
from playwright.async_api import expect

from tests.engines.ring_doctors.bout import card
from tests.games.ring_doctors.fighters.cards import make
from tests.support.clients import ok
from tests.support.looks import LAPTOP_SIZE, PHONE_SIZE, open_tab, overflow, small_text
from tests.support.pages import location
from tests.support.tabs import PHONE, connected, press

SHORT_PHONE, NARROW_PHONE = {"width": 360, "height": 640}, {"width": 320, "height": 640}
LONGEST_NAMES = ("W" * 24, "M" * 24)
ATTACK = {"type": "attack", "hold": True}
# The board hides what spills out of it, so the stage would not scroll for that.
CUT_OFF = """() => {
  const board = document.getElementById("board"), { left, right } = board.getBoundingClientRect();
  return [...board.querySelectorAll("h2, p, dl, .ring, .card-well")]
    .map((part) => [part.outerHTML.slice(0, 60), part.getBoundingClientRect()])
    .filter(([, box]) => box.width && (box.left < left - 1 || box.right > right + 1));
}"""


async def faults(page, sizes=(PHONE_SIZE, SHORT_PHONE, LAPTOP_SIZE)):
    """What is wrong at each size, and then on a narrow phone with text at 200%, where the stage may scroll down."""
    found = []
    for size, text in [*((size, "") for size in sizes), (NARROW_PHONE, "200%")]:
        await page.set_viewport_size(size)
        await page.evaluate("(text) => { document.documentElement.style.fontSize = text }", text)
        await page.evaluate("new Promise(requestAnimationFrame)")
        if size != LAPTOP_SIZE:
            await open_tab(page, "board")
        across, down = await overflow(page, "#stage")
        wrong = {"across": across, "down": 0 if text else down, "small": await small_text(page)}
        wrong["cut off"] = await page.evaluate(CUT_OFF)
        found += [(size, kind, fault) for kind, fault in wrong.items() if fault]
    return found


async def in_turn_order(room):
    first = (await room.host.table(room))["awaited"][0]
    return room.people[first], room.people[1 - first]


async def test_each_step_of_a_bout_fits(server, tabs):
    room = await server.match("ring-doctors", turn_seconds=600, ko_heart=0)
    mover, other = await in_turn_order(room)
    page = await tabs.in_room(mover, room, **PHONE)
    steps = (({"type": "attack"}, "Choose your guard"), ({"type": "hold"}, "is attacking"))
    assert await faults(page) == []
    for action, prompt in steps:
        ok(await mover.act(room, action))
        await expect(page.locator(".prompt")).to_contain_text(prompt)
        assert await faults(page) == [], prompt
    await other.resign(room)
    await expect(page.locator(".result")).to_be_visible()
    assert await faults(page) == []


@pytest.mark.parametrize("watching", [False, True], ids=["player", "spectator"])
async def test_the_busiest_attack_fits_with_the_longest_names(server, tabs, watching):
    giant = card("W" * 32, hand_speed=15, power=5, dodge=0, chin=8, heart=99, ability="off-the-stool")
    room = await server.match("ring-doctors", LONGEST_NAMES, turn_seconds=600, fighters=[giant] * 2, knockdown_hits=2)
    mover, other = await in_turn_order(room)
    ok(await mover.act(room, {"type": "rotate", "stance": "offensive"}))
    ok(await mover.act(room, ATTACK))
    page = await tabs.in_room(server.public if watching else other, room, watching, **PHONE)
    await expect(page.locator(".down")).to_be_visible()
    assert await faults(page, (PHONE_SIZE, LAPTOP_SIZE)) == []


async def test_a_card_turns_while_its_fighter_stays_upright(server, tabs):
    room = await server.match("ring-doctors", turn_seconds=600)
    mover, _ = await in_turn_order(room)
    page = await tabs.in_room(mover, room, **PHONE)
    await press(page, "Turn defensive")
    own = page.locator(f".stand.seat-{room.people.index(mover)}")
    await expect(own.locator(".fighter-card")).to_have_css("rotate", "-90deg")
    await expect(own.locator(".portrait")).to_have_css("rotate", "90deg")


async def test_the_rest_of_a_bout_is_a_tab_away(server, tabs):
    room = await server.match("ring-doctors", turn_seconds=600)
    page = await tabs.in_room(room.host, room, **PHONE)
    for tab, text in (("scores", "Scorecard"), ("rules", "Well-Timed Counter:"), ("more", "Throw in the towel")):
        await open_tab(page, tab)
        await expect(page.locator(f"#{tab}-panel").get_by_text(text)).to_be_visible()
        assert await small_text(page) == [], tab


async def test_no_page_of_cards_has_small_text(server, tabs):
    ada = await server.person("Ada")
    page = await tabs.open(server.url, ada, viewport=NARROW_PHONE)
    for path in ("/fighters", "/fighters/new", await make(ada)):
        await page.goto(server.url + path)
        assert await small_text(page) == [], path


async def test_oxing_ring_fits_with_the_coach_on(server, tabs):
    ada = await server.person("Ada")
    page = await connected(await tabs.open(server.url + location(await ada.post("/practice/oxing-ring")), ada, **PHONE))
    await page.click("#coach")
    await expect(page.locator("#bid-0 .tag")).to_be_visible()
    await press(page, "Moderate")
    await expect(page.locator("#reveal-1")).to_be_visible()
    assert await faults(page) == []


async def test_oxing_ring_fits_to_its_end_with_the_longest_names(server, tabs):
    room = await server.match(names=LONGEST_NAMES, turn_seconds=600)
    ada, bo = room.people
    for person, force in ((ada, 0), (bo, 3), (ada, 0)):
        ok(await person.bid(room, force))
    page = await tabs.in_room(ada, room, **PHONE)
    assert await faults(page) == []
    await bo.resign(room)
    await expect(page.locator(".result")).to_be_visible()
    assert await faults(page) == []
