"""A table on a phone that is held sideways."""

import pytest
from playwright.async_api import expect

from tests.games.among_ox.conftest import deck  # noqa: F401
from tests.games.among_ox.party import DRAW
from tests.games.house_game import tables
from tests.support.clients import ok
from tests.support.looks import open_tab, overflow

# What a browser's own bars leave of a small phone, a usual one and a large one.
SIZES = ({"width": 640, "height": 320}, {"width": 740, "height": 330}, {"width": 932, "height": 380})


async def check_in_view(page, controls):
    for size in SIZES:
        await page.set_viewport_size(size)
        await open_tab(page, "talk")
        await expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
        await open_tab(page, "board")
        await expect(page.locator(controls).first).to_be_visible()
        for control in await page.locator(f"{controls}, #clock, #tabs button").all():
            await expect(control).to_be_in_viewport(ratio=0.9)
        assert (await overflow(page), (await overflow(page, "#stage"))[0]) == ((0, 0), 0)


@pytest.mark.parametrize(
    ("game", "players", "controls"),
    [
        ("oxing-ring", 2, ".bids button, .ring, .reveal"),
        ("ring-doctors", 2, "#part-choices button, .card-well:visible"),
    ],
)
async def test_the_board_and_its_controls_are_in_view_together(server, tabs, game, players, controls):
    room = await server.match(game, [f"Player {number}" for number in range(players)], turn_seconds=600)
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    await check_in_view(await tabs.in_room(mover, room, viewport=SIZES[0], has_touch=True), controls)


async def test_an_among_ox_hand_is_in_view_with_the_longest_advice(server, tabs, deck):  # noqa: F811
    room = await server.match("among-ox", [f"Player {number}" for number in range(8)], turn_seconds=600)
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    hand = ["INVEST", "GATEKEEP", "MULTIPLY"]
    deck.extend(hand)
    ok(await mover.act(room, DRAW))
    page = await tabs.in_room(mover, room, viewport=SIZES[0], has_touch=True)
    await expect(page.locator("[data-pick]")).to_contain_text(hand)
    await check_in_view(page, "#confirm, [data-pick], [data-drop]")


async def test_a_house_games_question_and_its_button_are_in_view_together(server, tabs):
    room = await tables.dealt(server, turn_seconds=600)
    await tables.deal(room, "open", round=tables.ROUND)
    page = await tabs.in_room(room.people[0], room, viewport=SIZES[0], has_touch=True)
    await check_in_view(page, "#round :is(h2, input:not([type=hidden]), button.primary)")
