"""Lists in a real page: htmx takes their frames, and a long one fetches its earlier items."""

from playwright.async_api import expect

from tests.live.pages import Board, BoardPage, RoundsPage, boards
from tests.support.frames import OpenPage
from tests.support.tabs import PHONE

TAKE = """async (text) => {
  const room = document.getElementById("main");
  await htmx.swap({ sourceElement: room, target: room, swap: "none", text });
  return room.innerHTML.replaceAll(/ class="(htmx-[\\w-]+)?"/g, "");
}"""


async def test_htmx_brings_a_page_to_what_a_fresh_one_shows(server, tabs):
    page, live = await tabs.open(server.url), BoardPage.of(Board())
    await page.add_script_tag(url="/static/vendor/htmx.min.js")
    await page.evaluate("(html) => { document.getElementById('main').innerHTML = html }", live.html())
    for board in boards(seed=1, count=60):
        shown = await page.evaluate(TAKE, live.update(board))
        assert OpenPage(shown).html() == OpenPage(BoardPage.of(board).html()).html()


async def test_htmx_moves_an_inner_part_to_its_new_place(server, tabs):
    page, live = await tabs.open(server.url), RoundsPage.of("a")
    await page.add_script_tag(url="/static/vendor/htmx.min.js")
    await page.evaluate("(html) => { document.getElementById('main').innerHTML = html }", live.html())
    for words in ("ab", "abc", "abcde"):
        shown = await page.evaluate(TAKE, live.update(words))
        assert OpenPage(shown).html() == OpenPage(RoundsPage.of(words).html()).html()


async def test_a_long_story_opens_at_its_end_and_fetches_the_rest_once(server, tabs):
    room = await server.match()
    host = await room.host.page(room)
    for _ in range(60):
        await host.must("pause")
        await host.must("resume")
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await page.get_by_role("button", name="History").click()
    lines, button = page.locator("#story li"), page.get_by_role("button", name="Show earlier lines")
    await expect(lines).to_have_count(100)
    await button.evaluate("(button) => { button.click(); button.click() }")
    await expect(button).to_be_hidden()
    await host.must("pause")
    await expect(lines).to_have_count(121)
    assert await lines.evaluate_all("(lines) => lines.map((line) => line.id)") == [f"story-{n}" for n in range(121)]
    await expect(page.locator("#announcer p", has_text="paused")).to_have_count(1)

    # A new connection keeps the reader's place.
    await lines.nth(3).scroll_into_view_if_needed()
    await page.context.set_offline(True)
    await expect(page.locator("#offline")).to_be_visible()
    await host.must("resume")
    await page.context.set_offline(False)
    await expect(lines).to_have_count(122)
    await expect(lines.nth(5)).to_be_in_viewport()
    await expect(button).to_be_hidden()


async def test_a_big_screen_offers_no_earlier_lines(server, tabs):
    room = await server.match()
    host = await room.host.page(room)
    for _ in range(51):
        await host.must("pause")
        await host.must("resume")
    page = await tabs.open(f"{server.url}/w/{room.watch_code}/big")
    await host.must("pause")
    await expect(page.locator("#story-102")).to_be_visible()
    await expect(page.get_by_text("Show earlier lines")).to_be_hidden()
