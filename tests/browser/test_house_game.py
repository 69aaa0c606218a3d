"""The dealer's desk, a player's form and the editor, in a browser."""

import json

from playwright.async_api import expect

from tests.games.house_game.tables import PICK, ROUND, WHY, answer, deal, dealt, lobby, view_of
from tests.support.looks import open_tab, overflow, small_text
from tests.support.season_api import ApiSeason
from tests.support.tabs import PHONE, connected, press


async def reload(page):
    await page.reload()
    await connected(page)


async def lose_the_answer(route):
    await route.fetch()
    await route.fulfill(status=200, body="")


async def test_a_dealer_builds_previews_opens_and_closes_a_round(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room, permissions=["clipboard-read", "clipboard-write"])
    await desk.get_by_label("Title").fill("The vote")
    await desk.get_by_role("textbox", name="Question").fill("Which door?")
    await desk.get_by_label("Answered with").select_option("choice")
    await desk.get_by_label("Options, one a line").fill("Red\nBlue")
    await desk.get_by_label("Scoring").select_option("minority")
    await press(desk, "Add a question")
    await desk.get_by_role("textbox", name="Question").last.fill("Your ally")
    await desk.get_by_label("Answered with").last.select_option("seats")
    await reload(desk)
    await press(desk, "See it as a player")
    await expect(desk.locator(".preview")).to_contain_text("Your ally")
    await desk.get_by_role("button", name="Open the round").dblclick()

    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await ada.get_by_label("Red").check()
    await ada.get_by_role("radio", name="Cy").check()
    await ada.locator("#round").get_by_role("button", name="Send").click()
    await expect(ada.locator("#proof dl")).to_have_text("Which door? Red Your ally Cy")
    await answer(room, 1, q1="Blue", q2=[0])
    await expect(desk.locator("#round .players")).to_have_text("Waiting for 3Cy")
    await answer(room, 2, q1="Blue", q2=[0])
    await expect(desk.locator(".prompt")).to_have_text("Everyone has answered.")
    await press(desk.locator("#round"), "for a spreadsheet")
    copied = await desk.evaluate("navigator.clipboard.readText()")
    assert copied == "Player\tWhich door?\tYour ally\tScore\nAda\tRed\tCy\t1\nBo\tBlue\tAda\t0\nCy\tBlue\tAda\t0"

    await desk.get_by_text("Close the round", exact=True).click()
    previewed = await desk.locator(".reveal-preview table").inner_text()
    await press(desk, "Close and reveal")
    await expect(ada.locator(".latest table")).to_have_text(previewed, use_inner_text=True)
    await expect(desk.get_by_label("Title")).to_have_value("Round 2")


async def test_the_next_round_starts_from_the_last(server, tabs):
    room = await dealt(server)
    await deal(room, "open", round=ROUND | {"reveal": "none"})
    await deal(room, "close")
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("The next round", exact=True).click()
    await press(desk, "Open the round")
    await expect(desk.locator(".prompt")).to_have_text("0 of 3 have answered.")
    round = (await view_of(room, 0))["round"]
    assert (round["title"], round["questions"], round["reveal"]) == ("Round 2", [PICK], "none")


async def test_a_round_whose_opening_went_unanswered_does_not_stay_a_draft(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_role("textbox", name="Question").fill("How many?")
    await desk.route("**/desk", lose_the_answer, times=1)
    await press(desk, "Open the round")
    await expect(desk.locator("#next-round .outcome")).to_contain_text("The server did not answer")
    await deal(room, "close")
    await reload(desk)
    await expect(desk.get_by_label("Title")).to_have_value("Round 2")


async def test_pasted_cells_are_announced_as_a_table(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room, permissions=["clipboard-read", "clipboard-write"])
    await desk.get_by_text("Announce", exact=True).click()
    await desk.evaluate("text => navigator.clipboard.writeText(text)", "Who\tWon\r\n_Bo_\ta|b\r\n")
    await desk.get_by_label("Announcement").press("ControlOrMeta+v")
    await press(desk, "Tell everyone")
    await expect(desk.locator(".announcement :is(th, td)")).to_have_text(["Who", "Won", "_Bo_", "a|b"])


async def test_the_awards_point_at_whoever_cannot_pay(server, tabs):
    room = await dealt(server, played_as="main-match")
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("Award points").click()
    for name in ("Ada", "Bo", "Cy"):
        await desk.get_by_label(f"Garnets for {name}").fill("-6")
    await room.people[1].act(room, {"type": "give", "to": 0, "garnets": 1})
    await press(desk, "Award them")
    await expect(desk.locator("#desk-award .outcome.problem")).to_contain_text("Bo has only 5")


async def test_a_pasted_column_is_previewed_kept_and_awarded_once(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("Award points").click()
    form = desk.locator("#desk-award")
    await form.get_by_text("Paste a column").click()
    await form.get_by_label("The column").fill("Cy\t5\nAda\t-2\nZed\t1")
    await press(desk, "Fill in the points")
    await expect(form).to_contain_text('nobody here is called "Zed"')
    await reload(desk)
    await expect(desk.get_by_label("Points for Cy")).to_have_value("5")

    await desk.route("**/desk", lose_the_answer, times=1)
    await press(desk, "Award them")
    await expect(form).to_contain_text("The server did not answer")
    await reload(desk)
    await press(desk, "Award them")
    await expect(form).to_contain_text("Sent to 2 of 3 players.")
    assert (await room.host.table(room))["view"]["points"] == [-2, 0, 5]


async def test_a_dealer_deals_tells_and_finishes(server, tabs):
    room = await dealt(server, played_as="main-match")
    desk, bo = await tabs.in_room(room.host, room), await tabs.in_room(room.people[1], room, **PHONE)
    await desk.get_by_text("Deal items").click()
    await desk.get_by_label("Items, one a line").fill("Guard x3")
    await press(desk, "Shuffle and deal")
    await desk.get_by_text("Send private notes").click()
    await desk.get_by_label("Note for Bo").fill("Watch **Ada**")
    await press(desk, "Send the notes")
    await expect(bo.locator("#secrets .items, #secrets .note")).to_have_text(["Guard", "Watch Ada"])
    await desk.get_by_text("Finish the match", exact=True).click()
    for seat, role in enumerate(("Candidate", "Winner", "Candidate")):
        await desk.locator(f"#finish-{seat}").select_option(label=role)
    await press(desk, "Finish with this result")
    await expect(bo.locator(".prompt")).to_have_text("You win!")
    assert sorted((await view_of(room, 0))["outcome"]["candidates"]) == [0, 2]


async def test_a_result_starts_again_without_those_who_leave_the_season(server, tabs):
    season = await ApiSeason.found(server, 6)
    room = await season.start("house-game", options={"tokens": 1})
    for seat in range(5):
        await deal(room, "award", seat=seat, points=9 - seat)
    desk = await tabs.in_room(room.host, room, **PHONE)
    await desk.get_by_text("Finish the match", exact=True).click()
    await expect(desk.locator(":root[data-desk-ready]")).to_be_attached()
    await desk.locator("#finish-2").select_option("winners")

    for player in (0, 5):
        await season.must("remove", player=player, reason="Cheated")
    form = desk.locator("#desk-finish")
    await expect(form).to_contain_text("left out: P0 and P5")
    await expect(form.locator("bdi")).to_have_text(["P1", "P2", "P3", "P4"])
    await expect(form.locator("[data-stale]")).to_be_visible()
    await press(desk, "Finish with this result")
    await season.reaches("pick")
    outcome = (await view_of(room, 1))["outcome"]
    assert (outcome["winners"], outcome["candidates"]) == ([1], [4])


async def test_a_winners_name_keeps_to_one_line_on_a_phone(server, tabs):
    room = await server.match("house-game", ("Adalberta", "Bo"), 2, run_by="plan", rounds=[ROUND], prize=9)
    for seat in (0, 1):
        await answer(room, seat, pick=seat + 1)
    page = await tabs.in_room(room.people[0], room, **PHONE)
    await expect(page.locator("#ending li").first).to_contain_text("15 garnets")
    winner, loser = [await name.bounding_box() for name in await page.locator("#ending bdi").all()]
    assert winner["height"] == loser["height"]


async def test_a_half_typed_answer_outlasts_others_and_a_reload_but_not_its_round(server, tabs):
    room, round = await dealt(server), ROUND | {"questions": [PICK, WHY]}
    await deal(room, "open", round=round)
    await answer(room, 0, pick=3, why="")
    ada = await tabs.in_room(room.people[0], room, **PHONE)
    await expect(ada.get_by_label("Your number")).to_have_value("3")
    await ada.get_by_label("Why?").fill("A hunch")
    await answer(room, 1, pick=1, why="")
    await expect(ada.locator(".prompt")).to_contain_text("1 more")
    await reload(ada)
    await expect(ada.get_by_label("Why?")).to_have_value("A hunch")
    await expect(ada.get_by_text("not sent yet")).to_be_visible()
    await deal(room, "close")
    await deal(room, "open", round=round)
    await expect(ada.locator("#answers-2").get_by_label("Why?")).to_have_value("")


async def test_a_host_loads_edits_saves_and_uses_a_game_file(server, tabs):
    room = await lobby(server)
    page = await tabs.in_room(room.host, room)
    await page.get_by_role("link", name="Choose or write a game").click()
    await page.get_by_text("Load a file").click()
    file = json.dumps({"title": "Mine", "rounds": [ROUND | {"seconds": 90, "seats": [0, 2]}]}).encode()
    await page.locator("#file").set_input_files({"name": "a.json", "mimeType": "", "buffer": file})
    await press(page, "Load it")
    await expect(page.get_by_label("Title of the game")).to_have_value("Mine")
    await page.get_by_label("Rules", exact=True).fill("Go low.")
    await page.reload()
    await expect(page.get_by_label("Rules", exact=True)).to_have_value("Go low.")
    await page.locator("#more > summary").click()
    async with page.expect_download() as download:
        await press(page, "Download")
    saved = json.loads((await (await download.value).path()).read_text("utf-8"))
    await press(page, "Host it")
    await expect(page.locator(".written")).to_have_text("Go low.")
    assert (await room.host.table(room))["options"] == saved | {"garnets": [6, 6, 6], "played_as": "party"}
    assert saved["rounds"] == [ROUND | {"text": "", "seconds": 90, "seats": [0, 2], "reveal": "named"}]


async def test_the_largest_table_keeps_the_form_on_one_screen(server, tabs):
    room = await dealt(server, [f"{'W' * 23}{chr(65 + seat)}" for seat in range(24)], turn_seconds=600)
    await deal(room, "open", round=ROUND)
    page = await tabs.in_room(room.people[0], room, **PHONE)
    for selector in (".prompt", "#clock", "[data-answers] button"):
        await expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    await page.set_viewport_size({"width": 320, "height": 640})
    for text in ("", "200%"):
        await page.evaluate("(text) => { document.documentElement.style.fontSize = text }", text)
        for tab in ("talk", "scores", "history", "rules", "more", "board"):
            await open_tab(page, tab)
            across, _ = await overflow(page, f"[data-panel={tab}]")
            assert (await overflow(page), across, await small_text(page)) == ((0, 0), 0, []), (tab, text)
