"""A spare Token, bans and practice, on a phone with a slow link where everything is pressed twice."""

import pytest
from playwright.async_api import expect

from tests.moderation.operators import Operator
from tests.seasons.test_duel_draws import OX, at_duel
from tests.support.clients import Room
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, press


@pytest.mark.thorough
async def test_a_winner_passes_the_token_and_a_duellist_bans_once_and_practises(live, device):
    season = await ApiSeason.found(live, 5, format={"spare_token": True, "duel_bans": 2})
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    winner = await device(f"/s/{season.id}", season.people[0])
    await winner.press_once("#taker-1")
    await winner.press("button", "Pass it on")
    assert (await season.reaches("pick"))["results"][0]["spare_token"] == "P1"

    await season.must("pick", opponent=2)
    duellist = await device(f"/s/{season.id}", season.people[3])
    await duellist.press_once("#next label", "Blind Alley")
    await duellist.press("button", "Ban it")
    await duellist.press("button", "Ban no more")
    await season.until(lambda seen: seen["matches"][0]["draw"]["bans_left"] == [0, 2])
    (draw,) = (await season.must("end-bans", by=2))["draws"]
    assert draw["bans"] == [{"player": 3, "game": "house-game/blind-alley"}]
    await duellist.press("button", "Practise it against a bot")
    await duellist.sees('[data-status="playing"] .prompt')


async def test_practice_with_a_friend_is_offered_only_to_those_who_may_open_a_room(server, tabs):
    season, olga = await ApiSeason.found(server, 3), await Operator.of(server)
    await olga.does("mode", mode="approved")
    try:
        page = await tabs.open(f"{server.url}/s/{season.id}", season.people[0], **PHONE)
        await page.click("#duels summary")
        await expect(page.get_by_role("button", name="Bot at").first).to_be_visible()
        await expect(page.get_by_role("button", name="Friend at")).to_have_count(0)
        await olga.does("approve", person=season.people[0].id)
        await page.reload()
        await page.click("#duels summary")
        await expect(page.get_by_role("button", name="Friend at").first).to_be_visible()
    finally:
        await olga.does("mode", mode="open")


async def test_a_duellist_who_is_practising_is_called_to_the_real_match_even_from_a_rematch(server, tabs):
    season = await at_duel(server, duels=[OX], duel_bans=0)
    await season.must("draw-duel")
    page = await connected(await tabs.open(f"{server.url}/s/{season.id}", season.people[3], **PHONE))
    await press(page, "Practise it against a bot")
    await page.wait_for_url("**/r/*")
    first = page.url.partition("/r/")[2].partition("?")[0]
    await season.people[3].resign(Room(first, None, season.people[3], []))
    await expect(page.locator("#called")).to_be_hidden()
    code = (await season.must("open-match"))["code"]
    await page.locator("form[action$='/rematch'] button").click()
    await page.wait_for_url(lambda url: first not in url)
    await expect(page.locator("#called")).to_be_in_viewport(ratio=1)
    await page.click("#called a")
    await page.wait_for_url(f"**/r/{code}")
