"""A season's conversations."""

import re

import pytest

from app.seasons.conversations import destination
from tests.support.clients import PageSocket, ok, refused
from tests.support.pages import location, words
from tests.support.season_api import ApiSeason
from tests.support.waiting import until

EVERYONE = ("host", 0, 1, 2, 3, "public")


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4)


async def messages(season, by, query=""):
    return ok(await season.who(by).api("GET", f"{season.path}/messages{query}"))


async def texts(season, by):
    return [said["text"] for said in await messages(season, by) if not said["is_notice"]]


async def readers(season, text):
    return [by for by in EVERYONE if text in await texts(season, by)]


async def conversations(season, by):
    return {each["id"]: each for each in ok(await season.who(by).api("GET", f"{season.path}/conversations"))}


async def group(season, by=0, players=(1,)):
    return (await season.must("make-group", by=by, name="Allies", players=list(players)))["channel"]


async def talk_page(season, by, path="/talk"):
    person = season.who(by)
    page = PageSocket(await person.connect(f"/s/{season.id}{path}/socket", person.cookie))
    await page.sync()
    return page


@pytest.mark.parametrize(
    ("by", "channel", "who"),
    [
        ("host", "announcements", list(EVERYONE)),
        (2, "cast", ["host", 0, 1, 2, 3]),
        (2, "private-0-2", [0, 2]),
        (2, "confessional-2", ["host", 2]),
        ("host", "confessional-3", ["host", 3]),
    ],
)
async def test_a_message_reaches_only_its_readers(season, by, channel, who):
    await season.must("say", by=by, channel=channel, text="Hello")
    assert await readers(season, "Hello") == who


@pytest.mark.parametrize(
    ("by", "channel", "status"),
    [
        (0, "announcements", 403),
        (0, "private-1-2", 404),
        ("host", "private-1-2", 404),
        (0, "confessional-1", 404),
        ("public", "cast", 401),
    ],
)
async def test_nobody_writes_where_they_do_not_belong(season, by, channel, status):
    refused(await season.send("say", by=by, channel=channel, text="Hello"), status)


async def test_conversations_are_listed_by_their_latest_message(season):
    allies = await group(season)
    for channel in ("cast", "private-0-2", allies, "cast"):
        await season.must("say", by=0, channel=channel, text="Hello")
    empty = ["announcements", "confessional-0", "private-0-1", "private-0-3"]
    assert [*await conversations(season, 0)] == ["cast", allies, "private-0-2", *empty]


async def test_a_follower_cannot_write_to_the_cast(server, season):
    refused(
        await (await server.person("Fan")).api("POST", f"{season.path}/commands", {"type": "say", "text": "Hi"}), 404
    )


async def test_a_group_is_read_by_those_who_are_in_it_at_the_time(season):
    allies = await group(season)
    await season.must("say", by=1, channel=allies, text="Before")
    await season.must("add-to-group", by=1, channel=allies, player=2)
    await season.must("leave-group", by=0, channel=allies)
    await season.must("say", by=2, channel=allies, text="After")
    assert (await readers(season, "Before"), await readers(season, "After")) == ([0, 1], [1, 2])


async def test_someone_who_has_left_a_group_learns_nothing_more_of_it(season):
    allies = await group(season)
    await season.must("leave-group", by=0, channel=allies)
    page = await talk_page(season, 0)
    await season.must("add-to-group", by=1, channel=allies, player=2)
    assert await page.fresh() == ""


async def test_a_group_that_is_not_yours_is_refused_as_one_that_does_not_exist(season):
    allies = await group(season)
    (secret,) = await messages(season, 0)
    for type, fields in [("say", {"text": "Hi"}), ("add-to-group", {"player": 3}), ("leave-group", {})]:
        real, made_up = [await season.send(type, by=2, channel=id, **fields) for id in (allies, "group-123456789abc")]
        assert (real.status_code, real.text) == (made_up.status_code, made_up.text)
    real, made_up = [await season.send("delete-message", message=id) for id in (secret["id"], 1)]
    assert (real.status_code, real.text) == (made_up.status_code, made_up.text)


async def outsiders_see(server, scheming):
    """All that the host, P3 and the public are sent or can fetch, without what differs between any two seasons."""
    season, outsiders = await ApiSeason.found(server, 4), ("host", 3, "public")
    pages = [await talk_page(season, by, path) for by in outsiders for path in ("", "/talk")]
    await season.must("say", by=0, text="Good luck, all")
    if scheming:
        allies = await group(season)
        await season.must("say", by=1, channel=allies, text="Vote out P3")
        await season.must("add-to-group", by=0, channel=allies, player=2)
        await season.must("say", by=2, channel="private-0-2", text="Or P1?")
        last = (await messages(season, 0))[-1]
        await season.must("mark-read", by=0, channel=last["channel"], up_to=last["id"])
        await season.must("delete-message", by=2, message=last["id"])
        await season.must("leave-group", by=1, channel=allies)
    await season.must("say", by=1, text="May the best win")
    seen = []
    for page in pages:
        await page.sync()
        seen += page.frames
    for person in map(season.who, outsiders):
        seen += [(await person.api("GET", season.path + tail)).text for tail in ("", "/conversations", "/messages")]
        tails = ("/talk", "/talk/unread", "/talk/older?channel=private-0-2", "/export/season.json")
        seen += [(await person.get(f"/s/{season.id}{tail}")).text for tail in tails]
    varying = rf'{season.id}|\b\d{{16}}|m\d{{16}}|\d{{4}}-\d\d-\d\dT[\d:.]+Z|data-(by|now|signature|readers-id)="[^"]*"'
    return [re.sub(varying, "", text) for text in seen]


async def test_twin_seasons_that_differ_only_in_private_talk_look_the_same_to_outsiders(server):
    quiet, scheming = await outsiders_see(server, False), await outsiders_see(server, True)
    assert any("May the best win" in text for text in quiet)
    assert quiet == scheming


async def test_hosts_read_private_talk_only_where_the_season_said_so(server):
    season = await ApiSeason.found(server, 4, hosts_read_private=True)
    await season.must("say", by=0, channel="private-0-1", text="Psst")
    await season.must("say", by=0, channel=await group(season), text="Psst again")
    assert (await readers(season, "Psst"), await readers(season, "Psst again")) == (["host", 0, 1],) * 2


async def test_every_channel_that_the_hosts_read_says_so(server):
    season = await ApiSeason.found(server, 4, hosts_read_private=True)
    await group(season)
    listed = await conversations(season, 1)
    assert [id for id, each in listed.items() if "the hosts" not in each["readers"]] == ["announcements"]
    assert not any("not the hosts" in each["readers"] for each in listed.values())


async def test_a_player_is_told_before_joining_that_the_hosts_read_private_talk(server):
    season = await ApiSeason.found(server, 3, hosts_read_private=True)
    (link,) = (await season.must("add-cast", players=[{"name": "Zed"}]))["claim_links"]
    assert "hosts can read all private" in words(await server.public.get(link.removeprefix(server.url)))


async def test_someone_who_is_out_writes_only_to_the_hosts_and_others_who_are_out(server):
    season = await ApiSeason.found(server, 5)
    allies = await group(season, players=(3,))
    await season.must("record-main-match", game="Go", eliminated=[3, 4])
    channels = ("cast", "private-0-3", allies, "confessional-3", "private-3-4")
    sent = [(await season.send("say", by=3, channel=channel, text="Hi")).status_code for channel in channels]
    assert sent == [403, 403, 403, 200, 200]


async def test_someone_who_is_out_cannot_reach_the_living_through_a_new_group(season):
    await season.must("remove", player=3, reason="Gone")
    refused(await season.send("make-group", by=3, name="P1 is lying", players=[0]), 403)


async def test_everyone_talks_again_once_there_is_a_champion(season):
    for player in (1, 2, 3):
        await season.must("remove", player=player, reason="Gone", quit=player == 3)
    await season.must("say", by=3, channel="private-0-3", text="Well played")
    refused(await season.send("say", by=2, channel="private-0-2", text="I was expelled"), 404)


async def test_closing_a_matchs_private_talk_closes_its_players_until_it_ends(season):
    async def is_closed():
        return bool((await conversations(season, 0))["private-0-1"]["closed"])

    room = await season.start("house-game")
    await (await season.host.page(room)).must("private-talk", open=False)
    await until(is_closed)
    refused(await season.send("say", by=0, channel="private-0-1", text="Psst"), 403)
    await season.must("say", by=0, channel="confessional-0", text="Quiet in here")
    ok(await season.host.act(room, {"type": "finish"}))
    await season.until(lambda seen: seen["results"])
    await season.must("say", by=0, channel="private-0-1", text="Psst")


async def test_whoever_takes_over_a_place_inherits_none_of_its_private_talk(server, season):
    allies = await group(season)
    for channel in ("private-0-1", "confessional-1", allies, "cast"):
        await season.must("say", by=1, channel=channel, text=channel)
    link = (await season.must("replace", player=1, name="Zed"))["link"]
    season.people[1] = await server.person("Zed")
    location(await season.people[1].post(link.removeprefix(server.url)))
    await season.must("say", by=0, channel=allies, text="Still there?")
    assert await texts(season, 1) == ["cast"]


async def test_a_player_who_takes_over_as_host_reads_no_earlier_confession(season):
    await season.must("say", by=1, channel="confessional-1", text="P0 is next")
    await season.host.post("/me/delete", id=season.host.id)
    await season.must("become-host", by=0)
    await season.must("say", by=1, channel="confessional-1", text="I love P0")
    assert await texts(season, 0) == ["I love P0"]


async def readers_id(season, by, channel):
    state = await season.server.season_state(season.id)
    return destination(state, season.who(by).id, channel, is_own=True).readers_id


async def test_a_message_is_refused_if_its_readers_changed_on_the_way(season):
    allies, page = await group(season), await talk_page(season, 0)
    shown = await readers_id(season, 0, allies)
    await page.must("say", channel=allies, text="Hello", readers=shown)
    await season.must("add-to-group", by=1, channel=allies, player=2)
    assert "has just changed" in await page.refused("say", channel=allies, text="P2 must go", readers=shown)


async def test_a_message_is_refused_if_someone_of_the_same_name_has_taken_its_readers_place(server, season):
    page, shown = await talk_page(season, 0), await readers_id(season, 0, "private-0-1")
    sentence = (await conversations(season, 0))["private-0-1"]["readers"]
    token = (await season.must("replace", player=1))["link"].rpartition("/")[2]
    ok(await (await server.person("Zed")).api("POST", f"{season.path}/claims", {"token": token}))
    assert (await conversations(season, 0))["private-0-1"]["readers"] == sentence
    assert "has just changed" in await page.refused("say", channel="private-0-1", text="Psst", readers=shown)


@pytest.mark.parametrize(("by", "status"), [(0, 200), ("host", 200), (1, 403)])
async def test_only_its_author_or_a_host_deletes_a_message(season, by, status):
    await season.must("say", by=0, text="Oops")
    (said,) = await messages(season, 0)
    assert (await season.send("delete-message", by=by, message=said["id"])).status_code == status


async def test_talk_marks_and_deletions_outlast_a_restart(stored):
    season = await ApiSeason.found(stored, 4)
    allies = await group(season)
    for text in ("One", "Two", "Three"):
        await season.must("say", by=0, channel=allies, text=text)
    _, one, two, _ = await messages(season, 1)
    for said in (one, two):
        await season.must("mark-read", by=1, channel=allies, up_to=said["id"])
    await season.must("delete-message", by=0, message=one["id"])
    await stored.restart()
    assert (await texts(season, 1), (await conversations(season, 1))[allies]["unread"]) == (["", "Two", "Three"], 1)


async def test_a_deleted_identity_takes_its_messages_off_open_pages(season):
    await season.must("say", by=0, text="Remember me")
    page = await talk_page(season, 1)
    await season.people[0].post("/me/delete", id=season.people[0].id)
    # An open page is told to connect again, and is then sent the whole of the talk.
    await page.socket.wait_closed()
    assert page.socket.close_code == 1012
    redrawn = (await talk_page(season, 1)).html
    assert ('id="chat"' in redrawn, "Remember me" in redrawn, await texts(season, 1)) == (True, False, [])


async def test_the_unread_count_is_of_every_message_that_is_still_there(season):
    page = await talk_page(season, 1)
    for number in range(62):
        await season.must("say", by=0, text=f"Line {number}")
    await season.must("delete-message", by=0, message=(await messages(season, 0))[0]["id"])
    await page.sync()
    assert re.findall(r'class="count">(\d+)', page.html)[-2:] == ["62", "61"]
    assert (await conversations(season, 1))["cast"]["unread"] == 61


@pytest.mark.parametrize("ticked", ["", ["", "0"]])
async def test_a_group_of_nobody_else_is_refused_in_plain_words(season, ticked):
    refusal = await (await talk_page(season, 0)).refused("make-group", name="Allies", **{"players[]": ticked})
    assert refusal == "Choose at least one other player for the group."


async def test_a_private_conversation_shows_where_a_newcomer_took_over(server, season):
    await season.must("say", by=0, channel="private-0-1", text="Our deal")
    token = (await season.must("replace", player=1, name="Zed"))["link"].rpartition("/")[2]
    season.people[1] = await server.person("Zed")
    ok(await season.people[1].api("POST", f"{season.path}/claims", {"token": token}))
    _, divider = await messages(season, 0)
    assert (divider["author"], divider["channel"], divider["is_notice"]) == ("Zed", "private-0-1", True)
    assert await messages(season, 1) == await messages(season, 2) == []


async def test_the_talk_page_calls_only_a_matchs_players_and_a_message_does_not_repeat_it(season):
    await season.must("record-main-match", step=(await season.read())["step"], game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", by=3, opponent=2)
    room = await season.start("oxing-ring")
    pages = {by: await season.who(by).get(f"/s/{season.id}/talk") for by in EVERYONE}
    assert [by for by, page in pages.items() if f"match={room.watch_code}" in page.text] == [2, 3]

    page = await talk_page(season, 3)
    before = len(page.frames)
    await season.must("say", by=0, text="Good luck")
    await page.see("Good luck")
    (frame,) = page.frames[before:]
    assert "summons" not in frame


async def test_a_notice_names_the_person_and_not_whoever_has_their_place_since(season):
    await group(season, players=[1, 2])
    (before,) = await messages(season, 0)
    await season.must("replace", player=1, name="Zed")
    assert await messages(season, 0) == [before]
