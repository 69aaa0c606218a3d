"""Real games at the dealer's desk, in a browser, with each of the dealer's steps counted."""

from playwright.async_api import expect

from tests.browser.test_house_game import lose_the_answer, reload
from tests.games.house_game.tables import ROUND, answer, deal, dealt, view_of
from tests.support.looks import overflow
from tests.support.tabs import PHONE, press, tap

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
GOODS = {"Ada": ("Fig", "Pear"), "Bo": ("Fig", "Plum"), "Cy": ("Pear", "Plum")}


class Dealer:
    """Every press, paste or choice is a step. So is typing in a box, and so is the press that puts the cursor there."""

    def __init__(self, page):
        self.page, self.steps = page, 0

    async def press(self, target):
        self.steps += 1
        await target.click()

    async def choose(self, select, label):
        self.steps += 1
        await select.select_option(label=label)

    async def type(self, box, text):
        if not await box.evaluate("box => box === document.activeElement"):
            await self.press(box)
        self.steps += 1
        await box.fill(text)

    async def paste(self, box, text):
        await self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        await self.press(box)
        self.steps += 1
        await self.page.keyboard.press("ControlOrMeta+v")

    async def copy_answers(self):
        await self.press(self.page.locator("#round").get_by_role("button", name="for a spreadsheet"))
        await expect(self.page.locator("#round")).to_contain_text("Copied")
        return await self.page.evaluate("navigator.clipboard.readText()")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def take_count(self):
        steps, self.steps = self.steps, 0
        return steps


def scored_in_a_spreadsheet(copied):
    """The cheapest sellers share each market's 12 buyers, and the power doubles a player's takings."""
    (_, *markets, _), *rows = (line.split("\t") for line in copied.split("\n"))
    takings, prices = {name: 0 for name, *_ in rows}, []
    for column, market in enumerate(markets, 1):
        asked = {row[0]: int(row[column]) for row in rows if row[column]}
        cheapest = [name for name, price in asked.items() if price == min(asked.values())]
        for name in cheapest:
            takings[name] += asked[name] * 12 // len(cheapest)
        prices.append(f"{market.removeprefix('Price: ')}\t{min(asked.values())}")
    players = [f"{row[0]}\t{takings[row[0]] * (2 if row[-1] == 'Double' else 1)}" for row in rows]
    return "\r\n".join(["Player\tTakings", *players, "\t", "Market\tPrice", *prices, ""])


async def name_prices(room, seat, price, power=None):
    *prices, asked = (await view_of(room, seat))["my_questions"]
    await answer(room, seat, **{question["key"]: price for question in prices}, **{asked["key"]: power})


async def build_fruit_stand(dealer):
    desk = dealer.page.locator("#next-round")
    await dealer.type(desk.get_by_role("textbox", name="Question"), "Price")
    await dealer.choose(desk.get_by_label("Answered with"), "A number for each of their items")
    await dealer.type(desk.get_by_label("Only these items"), "Fig\nPear\nPlum")
    await dealer.press(desk.get_by_role("button", name="Add a question"))
    power = desk.locator(".question-builder").last
    await dealer.type(power.get_by_role("textbox", name="Question"), "Use your power?")
    await dealer.choose(power.get_by_label("Answered with"), "One of their items, which is spent")
    await dealer.type(power.get_by_label("Only these items"), "Double")
    await dealer.press(power.get_by_text("Optional", exact=True))
    await dealer.press(power.get_by_label("Players may skip it"))
    await dealer.press(desk.get_by_label("Close it once everyone has answered"))


async def test_a_round_of_fruit_stand_takes_five_steps(server, tabs):
    room = await dealt(server)
    for seat, goods in enumerate(GOODS.values()):
        await deal(room, "deal", items=[*goods, "Double"], each=3, seats=[seat])
    page = await tabs.in_room(room.host, room, **PHONE, **CLIPBOARD)
    ada, dealer, counts = await tabs.in_room(room.people[0], room, **PHONE), Dealer(page), []
    await build_fruit_stand(dealer)
    for number in range(1, 5):
        await dealer.press(dealer.button("Open the round"))
        await expect(ada.locator(".prompt")).to_contain_text(f"Round {number}")
        await name_prices(room, 0, price=number, power="Double" if number == 2 else None)
        await name_prices(room, 1, price=2)
        await name_prices(room, 2, price=3)
        await expect(page.locator("#round h2")).to_have_text(f"Round {number} has closed")
        results = scored_in_a_spreadsheet(await dealer.copy_answers())
        if number == 1:
            await dealer.press(page.get_by_text("Paste the results"))
        await dealer.paste(page.get_by_label("The results", exact=True), results)
        if number == 1:
            await dealer.choose(page.get_by_label("Takings"), "Points, told in private")
            await dealer.choose(page.get_by_label("The cells from"), "Announce")
        await expect(page.locator("#desk-results .preview table")).to_contain_text("Plum")
        assert await overflow(page) == (0, 0)
        await dealer.press(dealer.button("Send the results"))
        await expect(ada.locator("#secrets .note")).to_contain_text(f"Round {number}")
        await expect(dealer.button("Open the round")).to_be_in_viewport()
        counts.append(dealer.take_count())

    assert counts == [21, 5, 5, 5]
    assert (await room.host.table(room))["view"]["points"] == [24 + 72 + 18, 24 + 36 + 48 + 48, 18 + 36]
    await expect(ada.locator("#latest-announcement td")).to_have_text(["Fig", "2", "Pear", "3", "Plum", "2"])


async def test_results_whose_sending_went_unanswered_outlast_a_reload_and_count_once(server, tabs):
    room = await dealt(server)
    await deal(room, "open", round=ROUND)
    await deal(room, "close")
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_text("Paste the results").click()
    await desk.get_by_label("The results", exact=True).fill("Player\tPoints\nBo\t3")
    await desk.route("**/desk", lose_the_answer, times=1)
    await press(desk, "Send the results")
    await expect(desk.locator("#desk-results .outcome")).to_contain_text("The server did not answer")
    await reload(desk)
    await desk.get_by_role("button", name="Send the results").dblclick()
    await expect(desk.get_by_label("The results", exact=True)).to_be_empty()
    view = (await room.host.table(room))["view"]
    assert (view["points"], view["round"]) == ([0, 3, 0], None)


async def test_own_options_outlast_a_reload_and_are_tapped_on_a_board(server, tabs):
    room = await dealt(server)
    await deal(room, "show", panel={"title": "Map", "kind": "grid", "columns": 3, "rows": 3})
    desk, bo = await tabs.in_room(room.host, room), await tabs.in_room(room.people[1], room, **PHONE)
    await desk.get_by_role("textbox", name="Question").fill("Dig where?")
    await desk.get_by_label("Answered with").select_option("tap")
    await desk.get_by_text("Optional, or each").click()
    rows = "Ada\ta1\ta2\nBo\tb2\tc3\nCy\tc1\t"
    await desk.get_by_label("own options").fill(rows)
    await reload(desk)
    await press(desk, "See it as a player")
    await expect(desk.locator(".preview li")).to_have_text(
        [f"Dig where? ({own})" for own in ("a1, a2", "b2, c3", "c1")]
    )
    await desk.get_by_role("button", name="Open the round").dblclick()
    await expect(bo.locator(".prompt")).to_contain_text("Tap a space")
    await tap(bo.locator('[data-spot="c3"]'))
    await expect(desk.locator("#private-rows td")).to_have_text(["No answer", "c3", "No answer"])
    await desk.get_by_text("Close the round", exact=True).click()
    await press(desk, "Close without revealing")
    await expect(desk.locator("#round h2")).to_have_text("Round 1 has closed")
    await expect(desk.get_by_label("own options")).to_have_value(rows)


async def test_a_secret_move_reaches_the_dealer_who_answers_it_and_joins_a_teams_room(server, tabs):
    room = await dealt(server)
    desk, bo = await tabs.in_room(room.host, room), await tabs.in_room(room.people[1], room, **PHONE)
    await desk.get_by_text("More tools").click()
    await desk.get_by_text("Offer a secret move").click()
    form = desk.locator("#desk-offer")
    await form.get_by_label("The name on its button").fill("Look")
    await press(form, "Add a question")
    await form.get_by_role("textbox", name="Question").fill("At whom?")
    await form.get_by_label("Answered with").select_option("seats")
    await reload(desk)
    await form.get_by_role("button", name="Offer it").dblclick()

    await tap(bo.get_by_role("button", name="Look"))
    await bo.get_by_role("radio", name="Cy").check()
    await press(bo, "Confirm")
    await expect(bo.get_by_text("Sent to the dealer.").first).to_be_attached()
    await expect(bo.get_by_role("button", name="Look")).to_have_count(0)
    await expect(desk.locator("#queue .given")).to_have_text("At whom? 3Cy")
    await desk.get_by_label("Reply to Bo").fill("Cy is the **spy**")
    await reload(desk)
    await desk.get_by_role("button", name="Reply").dblclick()
    await expect(bo.locator("#secrets .note")).to_have_text("Look Cy is the spy")
    await expect(desk.locator("#queue")).to_have_count(0)

    await desk.get_by_text("Offer a secret move").click()
    await desk.locator("#offered summary").click()
    await press(desk, "Only from Cy")
    await expect(desk.locator("#offered summary")).to_have_text("Look Ada")
    await desk.get_by_text("More tools").click()
    await desk.get_by_text("Rooms for teams").click()
    await desk.get_by_label("The room\u2019s name").fill("Den")
    await desk.locator("#desk-rooms").get_by_label("Bo").check()
    await press(desk, "Save the room")
    await expect(bo.locator("#own-side-rooms")).to_contain_text("Den")
    await desk.locator("#team-rooms summary").first.click()
    await press(desk, "Write there")
    await desk.keyboard.type("Hello, team")
    await desk.keyboard.press("Enter")
    await expect(bo.locator("#chat")).to_contain_text("Hello, team")
    await desk.get_by_text("Close it", exact=True).click()
    await press(desk, "Close the room")
    await expect(bo.locator("#own-side-rooms")).to_have_count(0)
