"""Each kind of question, from the builder to a player's form. A new kind is tested here without being named."""

from playwright.async_api import expect

from engines.house_game.questions import kinds_on_offer
from tests.browser.test_house_game import reload
from tests.engines.house_game.test_questions import NAMES, example, random_answers
from tests.games.house_game.tables import answer, deal, dealt, view_of
from tests.support.looks import overflow
from tests.support.tabs import PHONE, press

ASKED = [example(kind) | {"key": kind, "label": kind} for kind in kinds_on_offer()]


async def test_the_builder_gives_back_a_question_of_each_kind(server, tabs):
    room = await dealt(server, NAMES, rounds=[{"title": "All", "questions": ASKED}])
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_label("Title").fill("Edited")
    await reload(desk)
    await press(desk, "Open the round")
    await expect(desk.locator(".prompt")).to_have_text("0 of 4 have answered.")
    assert (await view_of(room, 0))["round"]["questions"] == ASKED


async def test_the_builder_keeps_options_while_another_kind_is_tried(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    kind = desk.get_by_label("Answered with")
    await kind.select_option("choice")
    await desk.get_by_label("Options, one a line").fill("Red\nBlue")
    await kind.select_option("seats")
    await expect(desk.get_by_label("At most")).to_have_value("1")
    await expect(desk.get_by_label("Scoring")).to_have_count(0)
    await kind.select_option("number")
    await desk.get_by_label("Scoring").select_option("lowest-unique")
    await expect(desk.locator("#builder").get_by_label("Points")).to_have_value("1")
    await desk.get_by_label("Scoring").select_option("common-pot")
    await expect(desk.locator("#builder").get_by_label("Points")).to_be_hidden()
    await kind.select_option("choice")
    await expect(desk.get_by_label("Options, one a line")).to_have_value("Red\nBlue")


async def test_a_players_form_shows_an_answer_of_each_kind_and_sends_it_again(server, tabs):
    room = await dealt(server, NAMES)
    await deal(room, "open", round={"title": "All", "questions": ASKED})
    sent = {each["key"]: random_answers(each["kind"])[0] for each in ASKED} | {"seats": [0, 2], "several": ["Red", "1"]}
    await answer(room, 0, **sent)
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await expect(ada.get_by_label("text", exact=True)).to_have_value(sent["text"])
    await expect(ada.get_by_text("not sent yet")).to_be_hidden()
    await ada.get_by_label("text", exact=True).fill("Changed")
    await deal(room, "award", seat=0, garnets=20)
    await expect(ada.locator("[data-answers]")).to_contain_text("You have 26.")
    await expect(ada.get_by_text("not sent yet")).to_be_visible()
    await press(ada.locator("#round"), "Send")
    await expect(ada.locator("#proof")).to_contain_text("Changed")
    await expect(ada.get_by_text("not sent yet")).to_be_hidden()
    assert (await view_of(room, 0))["my_answers"] == sent | {"text": "Changed"}
    assert await overflow(ada) == (0, 0)


async def test_no_option_is_ticked_for_a_player_who_has_not_answered(server, tabs):
    room = await dealt(server)
    question = example("choice") | {"options": ["undefined", "null"]}
    await deal(room, "open", round={"title": "Words", "questions": [question]})
    ada = await tabs.in_room(room.people[0], room)
    await answer(room, 1, n="null")
    await expect(ada.locator("#round .players")).not_to_contain_text("Bo")
    await expect(ada.locator("[data-answers] :checked")).to_have_count(0)
