"""Drafts at the desk and in the studio, when what they were based on changes; and the dealer's news on a phone."""

from playwright.async_api import expect

from tests.browser.test_house_game import reload
from tests.games.house_game.tables import ROUND, deal, dealt, lobby, view_of
from tests.support.clients import ok
from tests.support.looks import open_tab
from tests.support.tabs import PHONE, press


async def chosen(desk, *roles):
    for seat, role in enumerate(roles):
        await expect(desk.locator(f"#finish-{seat}")).to_have_value(role)


async def test_a_result_starts_again_from_the_ranking_when_the_points_change(server, tabs):
    room = await dealt(server, played_as="main-match", tokens=1)
    await deal(room, "award", seat=0, points=2)
    await deal(room, "award", seat=1, points=1)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("Finish the match", exact=True).click()
    await expect(desk.locator(":root[data-desk-ready]")).to_be_attached()
    await desk.locator("#finish-1").select_option("winners")
    await reload(desk)
    await chosen(desk, "winners", "winners", "candidates")

    await deal(room, "award", seat=2, points=9)
    await chosen(desk, "", "candidates", "winners")
    await expect(desk.locator("#desk-finish [data-stale]")).to_be_visible()

    await desk.locator("#finish-0").select_option("candidates")
    await desk.goto(server.url)
    await deal(room, "award", seat=0, points=20)
    await desk.go_back()
    await expect(desk.locator("#desk-finish [data-stale]")).to_be_visible()
    await chosen(desk, "winners", "candidates", "")


async def test_a_note_from_an_earlier_round_is_kept_and_marked(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("Send private notes").click()
    await desk.get_by_label("Note for Bo").fill("You are safe")
    await expect(desk.get_by_label("Title")).to_have_value("Round 1")
    await expect(desk.locator("#desk-tell [data-stale]")).to_be_hidden()
    await deal(room, "open", round=ROUND)
    await reload(desk)
    await expect(desk.locator("#desk-tell [data-stale]")).to_be_visible()
    await expect(desk.get_by_label("Note for Bo")).to_have_value("You are safe")


async def test_the_desk_offers_each_planned_round_once_whatever_its_title(server, tabs):
    room = await dealt(server, rounds=[ROUND, ROUND | {"text": "Again"}])
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_label("What players are told").fill("Edited")
    await press(desk, "Open the round")
    await expect(desk.locator(".round-number")).to_have_text("Round 1 of 2")
    await deal(room, "close")
    await deal(room, "open", round=ROUND, extra=True)
    await deal(room, "close")
    await reload(desk)
    await desk.get_by_text("The next round", exact=True).click()
    await press(desk, "Open the round")
    await expect(desk.locator(".round-number")).to_have_text("Round 2 of 2")
    assert (await view_of(room, 0))["round"]["text"] == "Again"


async def test_a_public_award_shows_in_everyones_scores(server, tabs):
    room = await dealt(server)
    await deal(room, "award", seat=0, points=2)
    desk, ada = await tabs.in_room(room.host, room), await tabs.in_room(room.people[0], room)
    await desk.get_by_text("Award points").click()
    await desk.get_by_label("Points for Bo").fill("5")
    await desk.get_by_label("Who learns of them").select_option("public")
    await press(desk, "Award them")
    await expect(ada.locator("#standings li > b")).to_have_text(["5 + ?", "2", "?"])


async def test_the_board_counts_what_the_dealer_sends_to_this_player_alone(server, tabs):
    room = await dealt(server)
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await open_tab(ada, "talk")
    await deal(room, "tell", seat=1, text="For Bo")
    await deal(room, "announce", text="Hear ye")
    await expect(ada.locator("#tab-board .count")).to_have_text("1 new")
    await deal(room, "tell", seat=0, text="For Ada")
    await reload(ada)
    await expect(ada.locator("#tab-board .count")).to_have_text("2 new")
    await open_tab(ada, "board")
    await open_tab(ada, "talk")
    await expect(ada.locator("#tab-board .count")).to_be_empty()


async def retitle(room, title):
    ok(await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": "configure", "options": {"title": title}}))


async def test_a_draft_replaces_a_game_that_has_changed_in_the_room_only_at_the_second_press(server, tabs):
    room = await lobby(server, rules="Go low.")
    page = await tabs.open(f"{server.url}/house-game/editor?room={room.code}", room.host)
    title = page.get_by_label("Title of the game")
    await title.fill("My draft")
    await retitle(room, "Newer")
    await page.reload()
    await expect(title).to_have_value("My draft")
    await page.get_by_role("button", name="Host it").dblclick()
    await expect(page.locator("#toast")).to_contain_text("has changed")
    assert (await room.host.table(room))["options"]["title"] == "Newer"
    await expect(page.locator("#host-it")).not_to_have_attribute("aria-busy", "true")
    await press(page, "Host it")
    await page.wait_for_url("**/r/*")
    assert (await room.host.table(room))["options"]["title"] == "My draft"
