"""The studio's Playtest tab."""

import pytest
from playwright.async_api import expect

from app.games.house_game.studio.playtest.jobs import Playtests
from tests.support.playtests import LONG, hurry_playtests
from tests.support.scripts import script
from tests.support.studio import open_studio, with_draft, write_script
from tests.support.tabs import PHONE
from tests.support.waiting import until

UNLUCKY = script(
    """
    picks = ask_all(players, number("Any", 1, 9), default=1)
    more = ask_all(players, number("More", 1, 9), default=1)
    if roll(6) == 6:
        raise ValueError(f"Unlucky {list(picks.values())} {list(more.values())} {roll(1000)}")
    finish(players[0], points=picks)
    """,
    seats=(2, 3),
)
# Try it must then meet the error by playing the moves, since it is not told of it.
WITHOUT_THE_MESSAGE = "addEventListener('studio:try', ({ detail }) => delete detail.message, true)"


@pytest.fixture(scope="module", autouse=True)
def _hurried(_module_site):
    hurry_playtests(_module_site)


async def playtest_of(tabs, server, source):
    page = await open_studio(tabs, server, **PHONE)
    await write_script(page, source)
    await open_tab(page)
    await page.get_by_text("Players and matches").click()
    await page.get_by_label("Matches per chart").select_option("30")
    await page.locator("#playtest-start").dblclick()
    return page


async def open_tab(page):
    await page.locator('[data-tab="playtest"]').click()


async def test_it_is_charted_and_its_failure_opens_in_try_it(server, tabs):
    page = await playtest_of(tabs, server, UNLUCKY)
    await expect(page.locator("#playtest-status")).to_contain_text("finished")
    await expect(page.locator("#playtest-results svg:visible")).to_have_count(3)
    await page.locator('[data-size="2"]').click()
    await page.locator("#playtest-2-wins-summary").click()
    await expect(page.locator("#playtest-results tbody tr:visible")).to_have_count(2)
    assert await page.locator("#pane-playtest").evaluate("pane => pane.scrollWidth <= pane.clientWidth")

    message = await page.locator("#playtest-line-5 [data-message]").inner_text()
    await page.evaluate(WITHOUT_THE_MESSAGE)
    await page.get_by_role("button", name="Open in Try it").click()
    await expect(page.locator("#try-fault")).to_contain_text(message)

    await open_tab(page)
    for source, is_edited in ((f"{UNLUCKY}# Edited", True), (UNLUCKY, False)):
        await with_draft(page, f"draft.update({{ script: {source!r} }})")
        await expect(page.locator("#playtest-edited")).to_be_visible(visible=is_edited)
        await expect(page.locator("#playtest-start")).to_be_visible(visible=is_edited)


async def test_a_reload_finds_it_going_and_it_can_be_stopped(server, tabs):
    def going():
        return [job for site in server.sites for job in site.services[Playtests].going]

    page = await playtest_of(tabs, server, LONG)
    await expect(page.locator("#playtest-stop")).to_be_visible()
    (job,) = going()
    await page.reload()
    await open_tab(page)
    await expect(page.locator("#playtest-progress")).to_be_visible()
    assert going() == [job]
    await page.locator("#playtest-stop").click()
    await until(lambda: job.stopped)
    await expect(page.locator("#playtest-start")).to_be_visible()
    await expect(page.locator("#playtest-stop")).to_be_hidden()


@pytest.mark.thorough
async def test_on_a_slow_link_two_presses_start_one_and_two_stop_it(live, device):
    hurry_playtests(live)
    jobs = [site.services[Playtests] for site in live.sites]
    phone = await device("/studio/new")
    await phone.press('[data-tab="playtest"]')
    await phone.press_once("#playtest-settings summary")
    await phone.choose("#playtest-matches", "1,000")
    await phone.press("#playtest-start")
    await phone.sees('[data-table]:not([hidden]) [data-chart="wins"]')
    (job,) = [job for each in jobs for job in each.going]
    await phone.press("#playtest-stop")
    await phone.sees("#playtest-status", "Stopped")
    assert (job.stopped, [job for each in jobs for job in each.going]) == (True, [])
