import json
import logging

import pytest

from tests.discord.test_discord import ADDRESS, SECRET
from tests.games.among_ox import party
from tests.support.clients import ok
from tests.support.seasons import Season
from tests.support.site import live_site


@pytest.fixture
async def site(tmp_path, mock, no_errors):
    async with live_site(tmp_path, public_url="https://ringside.invalid") as live:
        mock.receives_from(*(node.discord for node in live.sites))
        yield live


async def test_a_room_posts_its_public_story_and_turns_and_nothing_secret(site, mock):
    room = await party.match(site)
    host, other, *_ = await party.pages(room)
    assert "Only the host" in await other.refused("webhook", url=ADDRESS)
    assert "not a Discord webhook" in await host.refused("webhook", url=mock.origin)
    await host.must("webhook", url=ADDRESS)
    await mock.hears("Discord is on")
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    ok(await mover.act(room, party.DRAW))
    ok(await room.host.act(room, {"type": "give", "to": 1, "garnets": 2}))
    await host.must("pause")
    await mock.hears("paused")
    assert mock.text.splitlines()[1:] == ["Ada paused the match."]
    await host.must("resume")
    following = room.people[(await party.take_turn(mover, room))["awaited"][0]]
    await mock.hears(f"**To move:** {following.name} <https://ringside.invalid/w/{room.watch_code}/own>")
    assert room.code not in mock.text


async def test_a_discord_that_never_answers_delays_no_move(site, mock):
    mock.answering.clear()
    room = await site.match()
    await (await room.host.page(room)).must("webhook", url=ADDRESS)
    await mock.hears("Discord is on")
    for person in room.people * 2:
        ok(await person.bid(room, 1))
    assert (await room.host.resign(room))["status"] == "finished"
    assert len(set(mock.contents)) == 1
    mock.answering.set()
    await mock.hears("resign")


async def test_a_season_and_its_rooms_post_and_the_address_shows_nowhere(site, mock, caplog):
    caplog.set_level(logging.DEBUG)
    # These would show the test's own side of the sockets, and the rows that SQLite is given.
    for name in ("websockets", "uvicorn.error", "aiosqlite"):
        caplog.set_level(logging.INFO, name)
    season = await Season.found(site, ("Ada", "Bo", "**Cy**", "@everyone"))
    mock.answers = [(500, {}, "")]
    await season.desk.must("webhook", url=ADDRESS)
    await season.to_death_match()
    room = await season.start("oxing-ring")
    pages = [season.desk, await season.host.page(room), await site.public.page(room, watching=True)]
    await mock.hears("**To move:** @\u200beveryone and **Cy**")
    await season.people[3].resign(room)
    await mock.hears("**Next:** Episode 2 Main Match, by the host")
    assert "**Cy" not in "".join(mock.contents)
    assert "@everyone" not in mock.text

    seen = [caplog.text, mock.text, json.dumps([await season.host.table(room), await season.host.record(room)])]
    exports = [f"{season.path}/export/{name}" for name in ("season.json", "ledger.csv", "results.csv")]
    for path in ("/", season.path, f"/r/{room.code}", f"/replay/{room.watch_code}", *exports):
        answer = await season.host.get(path)
        assert answer.status_code == 200
        seen.append(answer.text)
    for page in pages:
        await page.sync()
        seen.append(page.html)
    assert not [text for text in seen if SECRET in text]


async def test_a_season_posts_its_spare_token_its_commitment_and_its_bans(site, mock):
    season = await Season.found(site)
    await season.desk.must("webhook", url=ADDRESS)
    await season.desk.must("set-format", spare_token=True, duel_bans=1)
    await season.advance("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await mock.hears("spare Token, by Ada")
    await mock.hears((await season.export())["commitment"])
    await season.desk.must("pass-token", to=1)
    await season.desk.must("pick", opponent=2)
    await mock.hears("Bans for Episode 1 Death Match, by Di and Cy")
    await season.desk.must("draw-duel")
    await mock.hears("was drawn from")


async def test_an_open_match_posts_only_while_its_season_does(site, mock):
    season = await Season.found(site)
    await season.to_death_match()
    room = await season.start("oxing-ring")
    tools = await season.host.page(room)
    assert "season's page" in await tools.refused("webhook", url=ADDRESS)
    await season.desk.must("webhook", url=ADDRESS)
    await tools.see("to Discord is on")
    await tools.must("pause")
    await mock.hears("paused")
    await season.desk.must("webhook")
    await tools.see("to Discord is off")
    await tools.must("resume")
    await season.desk.must("webhook", url=ADDRESS)
    await season.people[3].resign(room)
    await mock.hears("is eliminated")
    assert "resumed" not in mock.text


async def test_nothing_is_posted_after_a_matchs_end(site, mock):
    first, second = await site.match(), await site.match()
    tools, later = await first.host.page(first), await second.host.page(second)
    for page in (tools, later):
        await page.must("webhook", url=ADDRESS)
    await tools.must("end")
    await tools.must("mute", player=first.people[1].id, muted=True)
    await later.must("pause")
    await mock.hears("paused")
    assert "ended the match" in mock.text
    assert "muted" not in mock.text


async def test_a_season_with_private_balances_posts_no_gift_or_adjustment(site, mock):
    season = await Season.found(site)
    await season.desk.must("webhook", url=ADDRESS)
    await season.desk.must("set-format", balances="private")
    await (await season.page(season.people[0])).must("give", to=1, garnets=3)
    await season.desk.must("adjust", player=2, garnets=4, reason="Hush")
    await season.desk.must("set-format", final_wins=1)
    await mock.hears("The final takes 1 win")
    assert not [word for word in ("gave", "Hush") if word in mock.text]


async def test_a_room_is_told_why_discord_refuses_its_address_each_time_that_it_is_given(site, mock):
    room = await site.lobby()
    host = await room.host.page(room)
    mock.answers = [(400, {}, '{"code": 220001}'), (404, {}, '{"code": 10015}')]
    for why in ("its channel is a forum", "has been deleted", "has been deleted"):
        await host.sync()
        host.frames.clear()
        await host.must("webhook", url=ADDRESS)
        await host.see(why)
    assert (len(mock.posts), (await site.inside(room)).state.setup.webhook) == (2, None)


async def test_a_season_is_told_that_its_channel_is_a_forum(site, mock):
    season = await Season.found(site, ("Ada", "Bo", "Cy"))
    mock.answers = [(400, {}, '{"code": 220001}')]
    await season.desk.must("webhook", url=ADDRESS)
    await season.desk.see("its channel is a forum")


async def test_one_refused_message_does_not_turn_posting_off(site, mock):
    room = await site.match()
    host = await room.host.page(room)
    mock.answers = [(400, {}, '{"code": 200000}')]
    await host.must("webhook", url=ADDRESS)
    await mock.hears("Discord is on")
    await host.must("pause")
    await mock.hears("paused")
