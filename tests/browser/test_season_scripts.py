"""A season's host opens a match with a script, and its players talk in the side room that it makes."""

import re

from playwright.async_api import expect

from tests.support.clients import Room, ok
from tests.support.scripts import script
from tests.support.season_api import ApiSeason
from tests.support.studio import write_script
from tests.support.tabs import PHONE, connected, press

TEAMS = script(
    """
    talk(f"Team {players[0]}", players[:2])
    wait(seconds=600)
    finish([])
    """
)


async def test_a_script_is_pasted_from_the_seasons_page_and_its_side_room_is_in_the_chat(server, tabs):
    season = await ApiSeason.found(server, 3)
    host = await connected(await tabs.open(f"{server.url}/s/{season.id}", season.host, **PHONE))
    await host.get_by_role("link", name="Write or load a game").click()
    await host.get_by_role("link", name="A sealed round").click()
    await expect(host.locator("#problems")).to_have_attribute("aria-busy", "false")
    await write_script(host, TEAMS)
    await host.get_by_role("button", name="Host it").dblclick()
    await host.wait_for_url("**/s/*")
    for _ in ("on arriving", "on coming back"):
        await expect((await connected(host)).get_by_label("Game", exact=True)).to_have_value(re.compile("saved/"))
        await host.goto(f"{server.url}/s/{season.id}")
    await connected(host)
    await host.get_by_role("button", name="Open the match").dblclick()
    await host.wait_for_url("**/r/*")
    room = Room(host.url.rpartition("/")[2], "", season.host, season.people)
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))

    first, second = [await tabs.in_room(person, room) for person in season.people[:2]]
    await first.get_by_label("Who reads it").select_option(label="To Team P0")
    await first.get_by_role("textbox", name="Message").fill("Go low")
    await press(first, "Send")
    await second.locator("#chat li", has_text="In Team P0").get_by_text("Go low").click()
    await second.click("#sheet-reply")
    await expect(second.locator("#readers")).to_contain_text("Only P0, in Team P0")
