"""Forms that are tapped twice, in a browser."""

from playwright.async_api import expect

from tests.security.scene import scene_at
from tests.support.pages import location
from tests.support.tabs import PHONE, press


async def test_a_second_tap_with_no_cookie_gets_the_place_that_the_first_claimed(server, tabs):
    scene = await scene_at(server)
    page = await tabs.open(server.url + await scene.get("claim_link"), **PHONE)
    await page.context.clear_cookies()

    async def lose_the_answer(route):
        sent, form = route.request, {"Content-Type": "application/x-www-form-urlencoded"}
        location(await server.http.post(sent.url, content=sent.post_data, headers=form))
        await route.abort("aborted")

    await page.route(page.url, lose_the_answer, times=1)
    async with page.expect_event("requestfailed"):
        await press(page, "Claim my place")
    await press(page, "Claim my place")
    await expect(page.locator(".masthead .me")).to_have_text("Di")
    (cookie,) = await page.context.cookies()
    person = await server.site.directory.with_session(cookie["value"])
    assert (await scene.season_state()).place_of(person.id) == 3
