"""Among Ox by touch, by keyboard and by mouse."""

import re

import pytest
from playwright.async_api import expect

from tests.engines.among_ox.polus import map_of, put
from tests.games.among_ox.conftest import deck, in_seat_order  # noqa: F401
from tests.games.among_ox.party import DRAW, lobby, match, play, reads, take_turn, view
from tests.support.clients import next_json, ok
from tests.support.looks import open_tab
from tests.support.tabs import PHONE, connected, press, settled, tap
from tests.support.waiting import until


async def by_touch(page, territories):
    await tap(page.locator("#draw"))
    for number in territories:
        await page.locator(f"#drop-{number}").tap()
    await expect(page.locator("#confirm")).to_be_in_viewport()
    await tap(page.locator("#confirm"))


async def by_keyboard(page, territories):
    await page.locator("#draw").wait_for()
    await (await settled(page)).keyboard.press("d")
    await expect(page.locator("[data-pick]").first).to_be_focused()
    await page.keyboard.type("".join(str(number + 1) for number in territories))
    # Past the rest of the hand's eight buttons, and Who sees, LAZE and Mulligan.
    for _ in range(11):
        await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")


@pytest.mark.thorough
async def test_two_people_and_six_bots_play_a_default_match_to_the_end(live, tabs):
    room = await live.lobby("among-ox")
    phone, laptop = await tabs.in_room(room.people[0], room, **PHONE), await tabs.in_room(room.people[1], room)
    spectator = await tabs.in_room(live.public, room, watching=True)
    await press(phone, "Fill all 6 seats")
    await expect(phone.locator("#start")).not_to_have_attribute("aria-disabled", "true")
    await press(phone, "Start the match")
    await expect(spectator.locator("#board")).to_be_visible()

    stream, turn = await live.public.stream(room.watch_code), 0
    while (table := await next_json(stream))["status"] == "playing":
        if table["turn"] > turn and table["awaited"][0] < 2:
            turn, territories = table["turn"], [table["turn"] % 6, 0, 5]
            await (by_keyboard(laptop, territories) if table["awaited"] == [1] else by_touch(phone, territories))

    assert not any(event.get("forced") for event in table["view"]["history"])
    ranking = [table["seats"][seat]["name"] for seat in table["view"]["outcome"]["ranking"]]
    for page in (phone, laptop, spectator):
        await expect(page.locator("#ending li")).to_contain_text(ranking)
        await expect(page.locator("#ending")).to_contain_text("Elimination Candidate")
        await expect(page.locator(".counters")).to_contain_text("17 of 17 tasks")
    assert await phone.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_placement_is_rearranged_previewed_and_kept_until_it_is_confirmed(live, tabs, deck):  # noqa: F811
    room = await match(live, map=map_of(2))
    page, bo = await tabs.in_room(room.host, room), await room.people[1].page(room)
    preview, cards = page.locator("[data-preview]"), page.locator("[data-pick]")
    deck.extend(["HUG", "SEIZE", "ASSORT"])
    await press(page, "Draw 3 tokens")
    for name in "AA":
        await press(page, f"Place in {name}")
    await expect(preview).to_have_text("Completes A. 1 to place.")
    await press(page, "Take HUG back")
    await expect(preview).to_have_text("2 to place.")
    await press(page, "Place in B")
    await press(page, "Place HUG earlier")
    await page.click("#open-laze")
    await page.get_by_label("Token to turn into a LAZE").select_option(label="Laze SEIZE")
    await page.get_by_label("The face that it shows").select_option("REBUKE")
    await press(page, "Done")

    async def is_kept():
        await expect(cards.locator("span, small")).to_have_text(["HUG", "B", "LAZE", "A", "ASSORT", "not placed"])
        await expect(page.locator("#territory-0 .ghost.laze")).to_contain_text("Rebuke")
        await expect(page.locator("#confirm")).to_be_disabled()

    await bo.must("move", action={"type": "give", "to": 0, "garnets": 2})
    await expect(page.locator("#my-garnets")).to_have_text("8 garnets")
    await is_kept()
    await page.reload()
    await connected(page)
    await is_kept()
    await live.restart()
    await (await room.people[1].page(room)).must("say", channel="table", text="Back again")
    await expect(page.locator("#chat")).to_contain_text("Back again")
    await is_kept()

    await press(page, "Place in A")
    await expect(preview).to_contain_text("Completes A. Worth")
    for name, labels in (("A", ["Ad", "Ad", "next"]), ("B", ["Ad", "Ad", "Ad"])):
        await cards.first.click()
        await press(page, f"Place in {name}")
        await expect(page.locator(".ghost b")).to_have_text(labels)
    await press(page, "Confirm")
    await expect(page.locator("#story")).to_contain_text("Task 1 of 17")
    await expect(page.locator("#spotlight")).to_contain_text("Task 1 is complete in A")
    seen = await view(room.host, room)
    landed = [(token["face"], token["where"]) for token in seen["history"][1]["tokens"]]
    assert landed == [("HUG", "B"), ("REBUKE", "A"), ("ASSORT", "A")]
    assert seen["my_lazes"] == [{"turn": 1, "where": "A", "face": "REBUKE"}]
    await expect(page.locator(".ghost")).to_have_count(0)
    hand = ok(await room.people[1].act(room, DRAW))["view"]["my_hand"]
    ok(await room.people[1].act(room, {"type": "place", "tokens": [put(face, 3) for face in hand]}))
    await expect(page.locator(".territory.fresh")).to_have_count(0)


async def test_a_whole_turn_fits_a_short_phone_and_the_picked_token_says_what_it_scores(live, tabs, deck):  # noqa: F811
    room = await match(live)
    page = await tabs.in_room(room.host, room, **PHONE | {"viewport": {"width": 360, "height": 640}})
    deck.extend(["HUG", "SEIZE", "ASSORT"])
    await page.locator("#draw").tap()
    for selector in ("#confirm", "#stations", ".prompt"):
        await expect(page.locator(selector)).to_be_in_viewport(ratio=0.9)
    await expect(page.locator(".worth:visible")).to_contain_text("HUG scores 1 for each different person")
    await page.locator("#drop-0").tap()
    await expect(page.locator(".worth:visible")).to_contain_text("SEIZE scores 5")


async def test_swap_gift_and_a_double_clicked_mulligan(live, tabs):
    room = await match(live)
    page = await tabs.in_room(room.host, room)
    await page.click("#open-swap")
    await page.locator("#swap-1").select_option("3")
    await press(page, "Swap, and draw only 2")
    await expect(page.locator(".swapped")).to_contain_text(["Di", "You"])
    await press(page, "Draw 2 tokens")
    await page.locator("#drop-0").click()
    await (await settled(page)).locator("#mulligan").dblclick(delay=60)
    await expect(page.locator("[data-preview]")).to_have_text("2 to place.")

    await page.click("#my-garnets")
    await page.get_by_label("Garnets to give").fill("2")
    await page.get_by_label("Give to").select_option("2")
    await settled(page)
    await page.get_by_role("button", name="Give", exact=True).dblclick(delay=60)
    await page.get_by_label("Garnets to give").fill("9")
    await page.keyboard.press("Enter")
    await expect(page.locator("#toast")).to_have_text("You have only 3 garnets.")
    assert (await view(room.people[2], room))["my_garnets"] == 8


@pytest.mark.parametrize("channel", ["side-room", "whisper:2"])
async def test_a_half_typed_private_message_stays_typed_and_stays_private(live, tabs, channel):
    room = await match(live)
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await (await room.people[2].page(room)).must("wander", side_room=4)
    await open_tab(page, "talk")
    await page.locator("#side-room-4").tap()
    await expect(page.locator("#channel")).to_have_value("side-room")
    await page.locator("#channel").select_option(channel)
    await page.locator("#message").fill("Laze in O2")

    await take_turn(room.host, room)
    await expect(page.locator("#draw")).to_be_attached()
    await page.reload()
    await connected(page)
    await live.restart()
    await (await room.host.page(room)).must("end")
    await expect(page.locator(".prompt")).to_have_text("The match was abandoned.")
    await expect(page.locator("#message")).to_have_value("Laze in O2")
    await open_tab(page, "talk")
    await press(page, "Send")
    await expect(page.locator("#chat")).to_contain_text("Laze in O2")
    assert [await reads(person, room) for person in room.people] == [[], ["Laze in O2"], ["Laze in O2"], []]
    await page.reload()
    await expect((await connected(page)).locator("#message")).to_have_value("")


async def test_the_lobby_form_sets_every_option(live, tabs):
    room = await live.lobby("among-ox")
    page = await tabs.in_room(room.host, room)

    async def becomes(name, value):
        async def stored():
            return (await room.host.table(room))["options"][name] == value

        await until(stored)

    await page.get_by_label("Seats", exact=True).last.select_option("5")
    await expect(page.locator(".seats li")).to_have_count(5)
    for drawer in ("guests", "map", "house-rules"):
        await page.locator(f"#{drawer} summary").click()
    await page.locator("#guest-0").click()
    await expect(page.locator("#toast")).to_contain_text("at least 3 seats must be players")
    await expect(page.locator("#guest-0")).not_to_be_checked()
    for seat, guests in ((3, [4]), (4, []), (0, [0])):
        await page.locator(f"#guest-{seat}").click()
        await becomes("guests", guests)
        await expect(page.locator(".seats li", has_text="Guest")).to_have_count(len(guests))
    for field, value in (("garnets-1", "0"), ("map-name-0", "007"), ("map-difficulty-0", "3")):
        await page.locator(f"#{field}").fill(value)
        await page.keyboard.press("Tab")
    await expect(page.locator("#options .banner")).to_contain_text("One hand can complete 007")
    await becomes("garnets", [6, 0, 6, 6, 6])
    house_rules = {"tasks": 5, "completion": "end-of-turn", "seize": "last-token"}
    for name, value in (house_rules | dict.fromkeys(("gatekeep_counts_own", "announce", "reveal"), True)).items():
        await page.locator(f"#option-{name}").select_option(str(value).lower())
        await becomes(name, value)


async def test_the_dealer_invites_a_commentator_who_sees_the_hand(live, tabs, deck):  # noqa: F811
    room = await lobby(live, host=await live.person("Hal"))
    dealer = await tabs.in_room(room.host, room)
    await dealer.locator("#deal").click()
    await press(dealer, "Invite a commentator")
    await expect(dealer.locator("#link-dialog")).to_be_visible()
    commentator = await tabs.open(await dealer.locator("#single-link").input_value())
    await commentator.get_by_label("Your name").fill("Co")
    await press(commentator, "Join as a commentator")
    await connected(commentator)
    await press(dealer, "Done")
    await press(dealer, "Start the match")
    await expect(dealer.locator("#board")).to_be_visible()
    deck.extend(["HUG", "SEIZE", "ASSORT"])
    ok(await room.people[0].act(room, DRAW))
    for page in (dealer, commentator):
        await expect(page.locator("#dealer-note")).to_contain_text("holds HUG, SEIZE and ASSORT.")
        await expect(page.locator("#dealer-note")).to_be_in_viewport()


async def test_a_gift_is_announced_once_even_if_it_came_while_away(live, tabs):
    room = await match(live)
    page, give = await tabs.in_room(room.host, room), {"type": "give", "to": 0, "garnets": 2}
    await page.goto(live.url)
    ok(await room.people[1].act(room, give))
    await page.goto(f"{live.url}/r/{room.code}")
    await expect(page.locator("#gift").get_by_text("Bo secretly gave you 2 garnets.")).to_be_visible()
    await page.reload()
    await connected(page)
    await expect(page.locator("#gift")).to_be_hidden()
    ok(await room.people[2].act(room, give))
    await expect(page.locator("#gift").get_by_text("Cy secretly gave you 2 garnets.")).to_be_visible()


async def test_the_big_screen_tells_the_whole_of_the_latest_move(live, tabs, deck):  # noqa: F811
    room = await match(live, map=map_of(3))
    page = await connected(await tabs.open(f"{live.url}/w/{room.watch_code}/big"))
    await play(room, deck, *["HUG1 HUG2 HUG3"] * 3, "HUG0 HUG0 HUG0")
    await expect(page.locator("#story li:visible")).to_have_text(
        [re.compile(start) for start in ("^Turn 4: Di placed", "^Task 1 of 17", "^Cycle 2")]
    )


async def test_a_refused_option_says_why_until_the_next_change(live, tabs):
    room = await lobby(live)
    page = await tabs.in_room(room.host, room)
    await page.locator("#map > summary").click()
    name = page.get_by_label("Name of territory 3")
    await name.fill("storage")
    await name.blur()
    await expect(name).to_have_accessible_description(re.compile("^The map: two territories have the same name"))
    await page.get_by_label("Length").select_option("3")
    await expect(page.locator("#toast")).to_be_empty()
