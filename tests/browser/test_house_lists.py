"""A House Game's growing lists, in a browser."""

from playwright.async_api import expect

from tests.games.house_game.tables import ROUND, WHY, answer, deal, dealt
from tests.support.looks import open_tab
from tests.support.tabs import PHONE


async def play(room, *numbers):
    for number in numbers:
        await deal(room, "open", round=ROUND | {"title": f"Round {number}"})
        await answer(room, 0, pick=number)
        await deal(room, "close")


async def test_fetched_results_stay_as_more_rounds_close_and_a_replay_has_them_all(server, tabs):
    room = await dealt(server)
    await play(room, 1, 2, 3, 4, 5)
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await open_tab(page, "history")
    await page.get_by_text("Earlier results", exact=True).click()
    picks = page.locator("#results .scored > td:first-of-type")
    await expect(picks).to_have_text(["4", "3"])
    await page.get_by_role("button", name="Show earlier results").dblclick()
    await expect(picks).to_have_text(["4", "3", "2", "1"])
    await play(room, 6, 7)
    await expect(picks).to_have_text(["6", "5", "4", "3", "2", "1"])
    await expect(picks.first).to_be_visible()
    await expect(page.locator(".latest .scored > td:first-of-type")).to_have_text("7")

    await deal(room, "finish", winners=[0])
    await page.goto(f"{server.url}/replay/{room.watch_code}?at=1")
    await page.get_by_text("Earlier results", exact=True).click()
    await page.get_by_role("button", name="Show earlier results").click()
    await expect(picks).to_have_text(["6", "5", "4", "3", "2", "1"])


async def test_news_is_counted_and_disturbs_neither_an_open_drawer_nor_typing(server, tabs):
    room = await dealt(server)
    await deal(room, "open", round={"title": "Say", "questions": [WHY]})
    for text in ("One", "Two"):
        await deal(room, "announce", text=text)
    page = await tabs.in_room(room.people[0], room, **PHONE)
    await page.get_by_text("1 earlier announcement").click()
    await page.get_by_label("Why?").fill("Half a thought")
    await deal(room, "announce", text="Three")
    await answer(room, 1, why="Done")
    await expect(page.locator("#round .players")).not_to_contain_text("Bo")
    await expect(page.locator("#announcements")).to_have_text("2 earlier announcements Two One", use_inner_text=True)
    await expect(page.get_by_label("Why?")).to_be_focused()
    await expect(page.get_by_label("Why?")).to_have_value("Half a thought")

    await answer(room, 0, why="Sent")
    await open_tab(page, "scores")
    await deal(room, "announce", text="Four")
    await deal(room, "tell", seat=0, text="Psst")
    await deal(room, "deal", items=["Key"], seats=[0])
    await expect(page.locator("#tab-board .count")).to_have_text("3 new")
