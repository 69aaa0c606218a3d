"""Replies, and what they quote."""

from app.chat.feed import PAGE
from tests.seasons.talk.talking import last, said
from tests.seasons.test_talk import conversations, group, messages, talk_page
from tests.support.clients import refused
from tests.support.frames import swaps
from tests.support.pages import words
from tests.support.season_api import ApiSeason


async def test_a_reply_quotes_only_to_those_who_can_read_both(season):
    allies = await group(season)
    plan = await said(season, 0, "P2 goes next", allies)
    await season.must("add-to-group", by=0, channel=allies, player=2)
    await said(season, 1, "Agreed", allies, reply_to=plan)
    assert [(await last(season, by))["reply_to"] for by in (0, 1, 2)] == [plan, plan, None]
    pages = [(await season.who(by).get(f"/s/{season.id}/talk")).text for by in (1, 2)]
    assert [page.count("P2 goes next") for page in pages] == [2, 0]


async def test_a_reply_to_a_hidden_message_is_refused_as_one_to_no_message(season):
    secret = await said(season, 0, "Psst", "private-0-1")
    real, made_up = [await season.send("say", by=2, text="Hi", reply_to=id) for id in (secret, 1)]
    assert (real.status_code, real.text) == (404, made_up.text)
    refused(await season.send("say", by=1, text="Look at this", reply_to=secret), 422)


async def test_a_quote_goes_with_its_message_however_far_back_the_reply_is(season):
    oops = await said(season, 0, "Oops")
    reply = await said(season, 1, "Really?", reply_to=oops)
    page = await talk_page(season, 2)
    for number in range(PAGE):
        await page.must("say", text=f"Line {number}")
    await page.fresh()
    await season.must("delete-message", by=0, message=oops)
    redrawn = {id: html for id, _, html in swaps(await page.fresh())}[f"m{reply}"]
    assert ("Really?" in redrawn, "Oops" in redrawn) == (True, False)
    await season.must("delete-message", by=1, message=reply)
    assert "Really?" not in {id: html for id, _, html in swaps(await page.fresh())}[f"m{reply}"]


async def test_a_quote_and_a_pin_go_with_their_author(season):
    gone = await said(season, 0, "Remember me")
    await season.must("pin-message", message=gone)
    await said(season, 1, "Never", reply_to=gone)
    await season.people[0].post("/me/delete", id=season.people[0].id)
    assert (await last(season, 1))["reply_to"] is None
    assert (await conversations(season, 1))["cast"]["pinned"] == []
    assert "Remember me" not in words(await season.people[1].get(f"/s/{season.id}/talk"))


async def test_replies_mentions_pins_and_a_hosts_group_outlast_a_restart(stored):
    season = await ApiSeason.found(stored, 4)
    team = await group(season, by="host", players=(0, 1, 2))
    plan = await said(season, 0, "Over to you, @P1", team)
    await said(season, "host", "Noted", team, reply_to=plan)
    await season.must("pin-message", message=plan)
    await season.must("remove-from-group", channel=team, player=2)
    before = [(await messages(season, by), await conversations(season, by)) for by in ("host", 1, 2)]
    await stored.restart()
    assert [(await messages(season, by), await conversations(season, by)) for by in ("host", 1, 2)] == before
    assert (before[1][1][team]["pinned"], before[1][1][team]["mentions"]) == ([plan], 1)
