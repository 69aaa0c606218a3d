"""A ranking, from the builder to a phone."""

from playwright.async_api import expect

from tests.browser.test_accessibility import AXE, FAULTS, WCAG
from tests.browser.test_house_game import reload
from tests.games.house_game.tables import answer, deal, dealt, view_of
from tests.support.looks import overflow
from tests.support.tabs import PHONE, press

OPTIONS = ["Red", "Blue", "Green"]


def option(page, text):
    return page.get_by_role("checkbox", name=text)


async def places_are(page, *places):
    await expect(page.locator("[data-ranked] .place")).to_have_text(list(places))


async def test_a_ranking_is_built_drafted_refused_mended_and_sent(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_role("textbox", name="Question").fill("Rank the doors")
    await desk.get_by_label("Answered with").select_option("ranking")
    await desk.get_by_label("Options, one a line").fill("\n".join(OPTIONS))
    await press(desk, "Open the round")

    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await places_are(ada, "", "", "")
    await option(ada, "Green").focus()
    for key in ("Space", "Shift+Tab", "Shift+Tab", "Space"):
        await ada.keyboard.press(key)
    await answer(room, 1, q1=OPTIONS)
    await expect(ada.locator("#round .players")).not_to_contain_text("Bo")
    await places_are(ada, "2", "", "1")
    await reload(ada)
    await places_are(ada, "2", "", "1")

    await press(ada.locator("#round"), "Send")
    await expect(ada.get_by_text('"Blue" is missing')).to_be_visible()
    await places_are(ada, "2", "", "1")
    assert (await view_of(room, 0))["my_answers"] is None

    await option(ada, "Blue").click()
    await press(ada.locator("#round"), "Send")
    await expect(ada.locator("#proof li")).to_have_text(["Green", "Red", "Blue"])
    await places_are(ada, "2", "3", "1")
    await expect(ada.get_by_text("not sent yet")).to_be_hidden()
    await option(ada, "Green").click()
    await places_are(ada, "1", "2", "")
    await expect(ada.get_by_text("not sent yet")).to_be_visible()
    await press(ada, "Clear")
    await places_are(ada, "", "", "")


async def test_the_largest_ranking_fits_a_phone_and_is_accessible(server, tabs):
    options = [f"{number} {'W' * 197}" for number in range(29)] + ["__proto__"]
    room = await dealt(server)
    question = {"key": "all", "label": "Rank them", "kind": "ranking", "options": options}
    await deal(room, "open", round={"title": "Many", "questions": [question]})
    await answer(room, 0, all=options[::-1])
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await expect(option(ada, "__proto__")).to_have_accessible_name("1 __proto__")
    across, _ = await overflow(ada, "[data-panel=board]")
    assert across == 0
    await ada.evaluate(f"() => {{ {AXE} }}")
    assert await ada.evaluate(FAULTS, ["dark", WCAG, "#round"]) == []


async def test_a_half_made_ranking_outlasts_a_change_to_the_form(server, tabs):
    room = await dealt(server)
    ranking = {"key": "all", "label": "Rank them", "kind": "ranking", "options": OPTIONS}
    stake = {"key": "stake", "label": "Stake", "kind": "garnets"}
    await deal(room, "open", round={"title": "Both", "questions": [ranking, stake]})
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await option(ada, "Blue").click()
    await option(ada, "Red").click()
    await ada.get_by_label("Stake").fill("1")
    await deal(room, "award", seat=0, points=0, garnets=7)
    await expect(ada.get_by_text("You have 13.")).to_be_visible()
    await places_are(ada, "2", "1", "")
    await expect(ada.get_by_label("Stake")).to_have_value("1")
    await expect(ada.get_by_label("Stake")).to_be_focused()
