"""A season from invitation to champion, and being told that it is your turn."""

import re

from playwright.async_api import expect

from tests.support.clients import Person, Room, ok
from tests.support.pages import location
from tests.support.seasons import Season, play_out
from tests.support.tabs import PHONE, connected, open_tool, press

# Headless Chromium has no speakers, desktop or lost focus, so these note what would reach them.
SENSES = """
window.tones = 0;
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
window.Notification = class {
  static requestPermission = async () => "granted";
  constructor(title, { body }) { notes.push(`${title}: ${body}`); }
  close() {}
};
PushManager.prototype.subscribe = () => Promise.reject(new DOMException("No push service", "AbortError"));
document.hasFocus = () => false;
"""


async def as_person(server, page, name):
    (cookie,) = await page.context.cookies()
    return Person(server, name, token=cookie["value"])


async def test_four_players_from_invitation_to_champion(server, tabs):
    host = await tabs.open(f"{server.url}/seasons/new")
    await host.fill("#name", "Hana")
    await host.fill("#title", "Cosmic Picnic")
    await press(host, "Create the season")
    invite = await (await connected(host)).input_value("#invite-link")
    phone = await tabs.open(invite, **PHONE)
    await phone.fill("#name", "Ada")
    await press(phone, "Join the cast")
    await connected(phone)
    people = [await as_person(server, phone, "Ada"), *[await server.person(name) for name in ("Bo", "Cy", "Di")]]
    for person in people[1:]:
        location(await person.post(invite.removeprefix(server.url)))
    await expect(host.locator(".cast li")).to_have_count(4)

    async def open_match(phone_goes_to):
        await press(host, "Open the match")
        await host.wait_for_url("**/r/*")
        await phone.wait_for_url(f"**/{phone_goes_to}/*")
        await connected(host)
        return Room(host.url.rpartition("/")[2], None, None, people)

    async def start():
        await press(host, "Start the match")
        await expect(host.locator("#start")).to_have_count(0)

    async def back(due):
        for page in (host, phone):
            await page.get_by_role("link", name="Back to the season").click()
            if due == "The season is over":
                await expect(page.locator(".stage .champion")).to_contain_text("Ada")
                await page.get_by_role("link", name="The whole story and ledger").click()
            await expect(page.locator("#next h2")).to_have_text(due)
            await connected(page)

    async def by_hand(**choices):
        await open_tool(host, "by-hand")
        await host.fill("#other-game", "Darts")
        for field, value in choices.items():
            await host.select_option(f"#{field}", str(value))
        await press(host, "Record it")

    await host.get_by_label("Guests", exact=True).select_option("0")
    room = await open_match("r")
    await host.select_option("#option-tasks", "3")
    await expect(phone.locator("#option-tasks")).to_have_value("3")
    await start()
    outcome = await play_out(room, people)
    await back("Episode 1 pick")
    purses = [6 + 5 * (seat in outcome["winners"]) for seat in range(4)]
    await expect(phone.locator(".cast .purse b")).to_have_text([str(garnets) for garnets in purses])

    # Chance decides who is in the Death Match. Ada is never the one to lose it.
    candidate = outcome["candidate"]
    (opponent,) = {0, 1, 2, 3} - {candidate, *outcome["winners"]}
    if candidate == 0:
        await phone.get_by_role("radio", name=people[opponent].name).check()
    else:
        await host.get_by_text("Pick for them").click()
        await host.get_by_label("Opponent").select_option(str(opponent))
    await press(phone if candidate == 0 else host, "Pick")
    survivor, loser = sorted((candidate, opponent))
    room = await open_match("r" if survivor == 0 else "w")
    await start()
    await people[loser].resign(room)
    await back("Episode 2 Main Match")
    await expect(phone.locator(".cast .gone")).to_contain_text(
        re.compile(f"{people[loser].name}.*Out in episode 1", re.S)
    )

    rival, third = sorted({1, 2, 3} - {loser})
    await by_hand(**{"result-fate-0": 1, f"result-fate-{rival}": 2, f"result-fate-{third}": "candidate"})
    await expect(host.locator("#next h2")).to_have_text("Episode 2 Death Match")
    await by_hand(winner=rival)
    await expect(host.locator("#next h2")).to_have_text("Final, game 1")
    for game, due in (("Oxing Ring", "Final, game 2"), ("Ring Doctors", "The season is over")):
        await host.get_by_label("Game", exact=True).select_option(label=game)
        room = await open_match("r")
        await expect(phone).to_have_title(re.compile(f"Your turn · {game}"))
        await start()
        await people[rival].resign(room)
        await back(due)

    await expect(phone.locator(".champion")).to_have_text("Ada is the champion!")
    await expect(phone.locator(".chart tbody th")).to_have_text([people[n].name for n in (0, rival, third, loser)])
    await expect(phone.locator("#results a")).to_have_count(4)
    assert await phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_host_corrects_a_list_on_a_phone_before_adding_it(server, tabs):
    season = await Season.found(server, ())
    page = await tabs.open(f"{server.url}{season.path}/cast", season.host, **PHONE)
    await page.fill("#typed", "OUR PLAYERS\nAda\nBo 5\nCy")
    await press(page, "Preview")
    await page.get_by_label("Name on line 3").fill("Bo")
    await page.get_by_label("Garnets on line 3").fill("5")
    await page.get_by_label("Add line 4").uncheck()
    await press(page, "Add them")
    await expect(page.locator("label[for^=claim-]")).to_have_text(["Ada, with 6 garnets", "Bo, with 5 garnets"])


async def test_someone_who_stays_at_a_finished_match_is_told_what_is_next_and_taken_there(server, tabs):
    season = await Season.found(server)
    room = await season.start("among-ox")
    outcome = await play_out(room, season.people)
    candidate = season.people[outcome["candidate"]]
    page = await tabs.in_room(candidate, room, **PHONE)
    await expect(page.locator("#sequel")).to_contain_text("Pick your opponent")
    await expect(page).to_have_title(re.compile("Your turn"))
    (opponent,) = {0, 1, 2, 3} - {outcome["candidate"], *outcome["winners"]}
    await season.desk.must("pick", opponent=opponent)
    duel = await season.start("oxing-ring")
    await page.wait_for_url(f"**/r/{duel.code}")

    looking_back = await tabs.in_room(candidate, room)
    await expect(looking_back.locator("#sequel")).to_contain_text("Death Match is open, and you are in it")
    await candidate.resign(duel)
    for tab in (page, looking_back):
        await expect(tab.locator("#sequel")).to_contain_text("You are out of the season")
    assert looking_back.url.endswith(room.code)


async def test_my_turn_shows_in_the_title_and_if_asked_for_sounds_and_notifies(server, tabs):
    room = await server.match(turn_seconds=3 * 24 * 3600)
    ada, bo = room.people
    page = await tabs.in_room(ada, room)
    await page.evaluate(f"() => {{ {SENSES} }}")

    async def next_turn():
        """How many tones and notifications there have been, once it has come."""
        ok(await ada.bid(room, 1))
        await expect(page).to_have_title("Oxing Ring · Ringside")
        ok(await bo.bid(room, 1))
        await expect(page).to_have_title("Your turn · Oxing Ring · Ringside")
        return await page.evaluate("[tones, notes]")

    await page.click("#tab-more")
    assert await next_turn() == [0, []]
    for name in ("Sound", "Notification"):
        await page.get_by_role("switch", name=name).click()
        await expect(page.get_by_role("switch", name=name)).to_be_checked()
    await expect(page.get_by_text("only while the tab is open")).to_be_visible()
    sample = await page.evaluate("tones")
    assert sample > 0
    assert await next_turn() == [2 * sample, ["Your turn · Oxing Ring · Ringside: Choose your force."]]
    await page.reload()
    await (await connected(page)).click("#tab-more")
    await expect(page.get_by_role("switch", name="Sound")).to_be_checked()


async def test_a_page_that_missed_its_matchs_end_goes_on_to_the_next(server, tabs):
    season = await Season.found(server)
    await season.to_death_match()
    duel = await season.start("oxing-ring")
    page = await tabs.in_room(season.people[0], duel, watching=True)
    await page.context.set_offline(True)
    await expect(page.locator("#offline")).to_be_visible()
    await season.people[3].resign(duel)
    await season.shows("Episode 2 Main Match")
    room = await season.open("among-ox", guests=1)
    await page.context.set_offline(False)
    await page.wait_for_url(f"**/r/{room.code}")
