"""Hosts' rooms for teams, and removing a member."""

from tests.seasons.talk.talking import said
from tests.seasons.test_talk import conversations, group, readers, texts
from tests.support.clients import ok, refused
from tests.support.season_api import ApiSeason


async def co_host(season, person):
    token = (await season.must("invite-co-host"))["link"].rpartition("/")[2]
    ok(await person.api("POST", f"{season.path}/commands", {"type": "become-co-host", "token": token}))


async def test_a_host_is_in_the_room_that_they_make_until_they_leave(season):
    team = await group(season, by="host", players=(0, 1))
    await said(season, "host", "You are red", team)
    await said(season, 0, "Are we?", team)
    assert (await readers(season, "You are red"), await readers(season, "Are we?")) == (["host", 0, 1],) * 2
    assert (await conversations(season, 0))[team]["readers"] == "Only P1 and the host can read this."
    await season.must("leave-group", channel=team)
    await said(season, 0, "Alone at last", team)
    assert await readers(season, "Alone at last") == [0, 1]


async def test_a_co_host_who_is_dropped_leaves_their_rooms_and_other_hosts_were_never_in_them(server, season):
    season.people.append(co := await server.person("Co"))
    await co_host(season, co)
    team = await group(season, by=4, players=(0,))
    await said(season, 0, "Before", team)
    assert (await texts(season, 4), await texts(season, "host")) == (["Before"], [])
    await season.must("drop-co-host", person=co.id)
    await said(season, 0, "After", team)
    await co_host(season, co)
    assert await texts(season, 4) == ["Before"]


async def test_the_eliminated_cannot_reach_the_living_through_a_hosts_room(server):
    season = await ApiSeason.found(server, 5)
    await co_host(season, season.people[4])
    await season.must("record-main-match", game="Go", eliminated=[3, 4])
    mixed, out = [await group(season, by="host", players=players) for players in [(0, 3, 4), (3,)]]
    for by in (3, 4):
        refused(await season.send("say", by=by, channel=mixed, text="P1 lies"), 403)
    await said(season, 3, "P1 lies", out)
    refused(await season.send("add-to-group", by=3, channel=out, player=0), 403)
    refused(await season.send("make-group", by=4, name="P1 lies", players=[0]), 403)
    await season.must("add-to-group", channel=out, player=0)
    refused(await season.send("say", by=3, channel=out, text="P1 lies"), 403)
    assert await texts(season, 0) == []


async def test_a_host_who_plays_is_in_a_group_only_as_a_player(season):
    await co_host(season, season.people[0])
    allies = await group(season, players=(1, 2))
    await season.must("replace", player=0, name="Zed")
    await said(season, 1, "Without P0", allies)
    assert await readers(season, "Without P0") == [1, 2]


async def test_only_its_maker_removes_a_member_who_keeps_what_was_said_until_then(season):
    allies = await group(season, players=(1, 2))
    await said(season, 1, "Before", allies)
    asked = [await season.send("remove-from-group", by=by, channel=allies, player=2) for by in (1, 3, "host", 0, 0)]
    assert [answer.status_code for answer in asked] == [403, 404, 404, 200, 200]
    await said(season, 1, "After", allies)
    assert (await readers(season, "Before"), await readers(season, "After")) == ([0, 1, 2], [0, 1])
    refused(await season.send("say", by=2, channel=allies, text="Let me back"), 404)


async def test_a_maker_who_is_out_removes_nobody_from_among_the_living(season):
    allies = await group(season, by=3, players=(0, 1))
    await season.must("record-main-match", game="Go", eliminated=[3])
    refused(await season.send("remove-from-group", by=3, channel=allies, player=1), 403)
