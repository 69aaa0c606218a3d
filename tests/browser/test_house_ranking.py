"""A ranking, from the builder to a phone."""

from playwright.async_api import expect

from tests.browser.test_accessibility import AXE, FAULTS, WCAG
from tests.browser.test_house_game import reload
from tests.games.house_game.tables import answer, deal, dealt, view_of
from tests.support.looks import overflow
from tests.support.tabs import PHONE, press

OPTIONS = ["Red", "Blue", "Green"]


async def places_are(page, *places):
    for option, place in zip(OPTIONS, places, strict=True):
        await expect(page.get_by_role("combobox", name=option)).to_have_value(place)


async def test_a_ranking_is_built_drafted_refused_mended_and_sent(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_role("textbox", name="Question").fill("Rank the doors")
    await desk.get_by_label("Answered with").select_option("ranking")
    await desk.get_by_label("Options, one a line").fill("\n".join(OPTIONS))
    await press(desk, "Open the round")

    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await places_are(ada, "", "", "")
    await press(ada.locator("#round"), "Send")
    await expect(ada.get_by_role("combobox", name="Red")).to_be_focused()
    for key in ("2", "Tab", "2", "Tab"):
        await ada.keyboard.press(key)
    await answer(room, 1, q1=OPTIONS)
    await expect(ada.locator("#round .players")).not_to_contain_text("Bo")
    await places_are(ada, "2", "2", "")
    await reload(ada)
    await places_are(ada, "2", "2", "")

    await ada.get_by_role("combobox", name="Green").select_option("1")
    await press(ada.locator("#round"), "Send")
    await expect(ada.get_by_text('"Red" and "Blue" both have place 2')).to_be_visible()
    await places_are(ada, "2", "2", "1")
    assert (await view_of(room, 0))["my_answers"] is None

    await ada.get_by_role("combobox", name="Blue").select_option("3")
    await press(ada.locator("#round"), "Send")
    await expect(ada.locator("#proof li")).to_have_text(["Green", "Red", "Blue"])
    await places_are(ada, "2", "3", "1")
    await expect(ada.get_by_text("not sent yet")).to_be_hidden()
    await ada.get_by_role("combobox", name="Red").select_option("3")
    await ada.get_by_role("combobox", name="Blue").select_option("2")
    await expect(ada.get_by_text("not sent yet")).to_be_visible()


async def test_the_largest_ranking_fits_a_phone_and_is_accessible(server, tabs):
    options = [f"{number} {'W' * 197}" for number in range(29)] + ["__proto__"]
    room = await dealt(server)
    question = {"key": "all", "label": "Rank them", "kind": "ranking", "options": options}
    await deal(room, "open", round={"title": "Many", "questions": [question]})
    await answer(room, 0, all=options[::-1])
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await expect(ada.get_by_role("combobox", name="__proto__")).to_have_value("1")
    across, _ = await overflow(ada, "[data-panel=board]")
    assert across == 0
    assert (await ada.get_by_role("combobox", name="Place of 28").bounding_box())["width"] >= 44
    await ada.evaluate(f"() => {{ {AXE} }}")
    assert await ada.evaluate(FAULTS, ["dark", WCAG, "#round"]) == []


async def test_a_half_made_ranking_outlasts_a_change_to_the_form(server, tabs):
    room = await dealt(server)
    ranking = {"key": "all", "label": "Rank them", "kind": "ranking", "options": OPTIONS}
    stake = {"key": "stake", "label": "Stake", "kind": "garnets"}
    await deal(room, "open", round={"title": "Both", "questions": [ranking, stake]})
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await ada.get_by_role("combobox", name="Red").select_option("2")
    await ada.get_by_label("Stake").fill("1")
    await deal(room, "award", seat=0, points=0, garnets=7)
    await expect(ada.get_by_text("You have 13.")).to_be_visible()
    await places_are(ada, "2", "", "")
    await expect(ada.get_by_label("Stake")).to_have_value("1")
    await expect(ada.get_by_label("Stake")).to_be_focused()
