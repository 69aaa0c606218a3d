"""A season's items in its matches: a script's or a dealer's to change, and posted with the result."""

import json

import pytest

from app.scripts.verifying import check_scripts
from engines.core.record import record_from
from tests.seasons.test_items import SECRET, held, make_co_host
from tests.seasons.test_scripts import ending_in, lobby_of, play
from tests.support.clients import ok, refused
from tests.support.scripts import command, submit
from tests.support.season_api import ApiSeason

STEALING = ending_in(
    """
for name, count in items(p[1]).items():
    grant(p[0], name, -grant(p[1], name, -count), secret=True)
grant(p[2], "Crown")
finish(p[0], candidates=p[3])
"""
)
AT_THE_START = [{}, {SECRET: 2}, {}, {}]


@pytest.fixture
async def season(server):
    season = await ApiSeason.found(server, 4)
    await season.must("grant", player=1, item=SECRET, count=2, secret=True)
    return season


async def knowers(season, room):
    replay, found = f"/replay/{room.watch_code}", []
    paths = [f"/r/{room.code}", f"/w/{room.watch_code}", f"/w/{room.watch_code}/game-file", f"/s/{season.id}", "/"]
    paths += [f"{replay}?at=1", f"{replay}/record", f"/rules/house-game?room={room.code}"]
    for by in (0, 1, 2, "public"):
        answers = [await season.who(by).follow(path) for path in paths]
        answers += [await season.who(by).api("GET", f"/rooms/{room.code}{tail}") for tail in ("", "/record")]
        assert max(answer.status_code for answer in answers) < 500
        found += [by] * any(SECRET in answer.text for answer in answers)
    return found


async def test_a_scripts_changes_are_posted_once_after_a_restart_and_reach_nobody_else(season):
    room = await season.start("house-game", options={"script": STEALING, "reveal": True})
    assert await knowers(season, room) == [1]
    assert SECRET in (await season.people[1].get(f"/r/{room.code}")).text
    await season.server.restart()
    ok(await room.people[0].act(room, submit(1)))
    await season.reaches("pick")
    await season.server.restart()
    assert await held(season) == [{SECRET: 2}, {}, {"Crown": 1}, {}]
    assert await knowers(season, room) == [0, 1]
    await season.must("amend", candidates=[2])
    await season.must("take-back", reason="A slip")
    assert await held(season) == AT_THE_START


async def test_a_table_is_the_same_to_others_whether_or_not_anyone_has_a_secret(season):
    twin = await ApiSeason.found(season.server, 4)
    seen = []
    for each in (season, twin):
        room = await each.start("house-game", options={"script": STEALING})
        table = await each.people[2].table(room)
        seen.append((table["options"], table["view"] | {"tie_order": None}))
    assert seen[0] == seen[1]


async def test_a_match_holds_its_players_items_and_posts_nothing_if_it_is_called_off(season):
    source = STEALING.replace("p = players\n", f"p = players\ngrant(p[1], '{SECRET.lower()}', -1)\n")
    room = await season.start("house-game", options={"script": source})
    refused(await season.send("give-item", by=1, to=0, item=SECRET, count=1), 409)
    refused(await season.send("spend-item", by=1, item=SECRET), 409)
    refused(await season.send("grant", player=1, item=SECRET, count=-1), 409)
    await season.must("call-off", code=room.code)
    assert await held(season) == AT_THE_START
    await season.must("spend-item", by=1, item=SECRET)


async def test_a_match_with_no_use_for_items_leaves_them_in_the_season(season):
    room = await lobby_of(season, options={"script": ending_in("items = {1: 2}\nfinish(list(items.items())[:0])")})
    await season.must("spend-item", by=1, item=SECRET)
    refused(await command(season.host, room, "configure", options={"script": STEALING}), 409)
    refused(await command(season.host, room, "configure", options={"items": [{"seat": 0, "item": "Forged"}]}), 403)


async def test_a_correction_waits_for_items_that_have_since_been_spent(season):
    await play(season, STEALING)
    await season.must("spend-item", by=2, item="Crown")
    assert "Grant P2 Crown first" in refused(await season.send("take-back", reason="A slip"), 422)
    await season.must("spend-item", by=0, item=SECRET)
    await season.must("grant", player=2, item="Crown")
    await make_co_host(season, 3)
    await season.must("take-back", by=3, reason="A host who plays is not told of the secret one")
    assert await held(season) == AT_THE_START


async def test_an_advantage_wins_a_death_match_and_the_final(season):
    duel = ending_in(f"(best,) = [q for q in p if grant(q, '{SECRET}', -1)]\nfinish(best)")
    await season.must("set-format", final_wins=1)
    await season.must("record-main-match", game="Quiz", candidates=[1], eliminated=[3])
    await season.must("pick", opponent=2)
    assert (await play(season, duel))["cast"][1]["items"] == {SECRET: 1}
    seen = await play(season, duel)
    assert (seen["champion"], seen["cast"][1]["items"]) == ("P1", {})


async def test_only_a_host_who_is_not_playing_has_the_dealers_view_of_secret_items(season):
    await make_co_host(season, 0)
    await season.must("record-main-match", game="Quiz", candidates=[1])
    await season.must("pick", opponent=2)
    source = ending_in("tell(p[0], items(p[0]))\nfinish(p[0])")
    opened = await season.must("open-match", by=0, game="house-game", options={"script": source})
    commands = f"/rooms/{opened['code']}/commands"
    refused(await season.people[0].api("POST", commands, {"type": "deal", "on": True}), 403)
    await season.must("call-off", code=opened["code"])
    room = await lobby_of(season, options={"script": source})
    ok(await command(season.host, room, "deal", on=True))
    link = ok(await command(season.host, room, "invite-commentator"))["link"]
    assert (await season.people[3].post(link.removeprefix(season.server.url))).status_code == 403
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
    ok(await season.people[1].act(room, submit(1)))
    record = ok(await season.host.api("GET", f"/rooms/{room.code}/record"))
    assert record["options"]["items"] == [{"seat": 0, "item": SECRET, "count": 2, "secret": True}]
    await check_scripts(record_from(record))


@pytest.mark.parametrize("brings", ["public", "all"])
async def test_a_dealer_changes_the_seasons_items_and_the_rest_stay_at_the_table(season, brings):
    await season.must("grant", player=0, item="Key", count=2)
    room = await season.start("house-game", options={"brings_items": brings, "reveal": True})
    assert (SECRET in json.dumps(await season.host.table(room))) == (brings == "all")
    for action in [
        {"type": "give-items", "items": [{"item": "Chip", "count": 20}]},
        {"type": "take-items", "items": [{"item": "Key"}], "seats": [0], "to": 2},
        {"type": "finish", "winners": [0], "candidates": [3]},
    ]:
        ok(await season.host.act(room, action))
    await season.reaches("pick")
    assert await held(season) == [{"Key": 1}, {SECRET: 2}, {"Key": 1}, {}]
    assert await knowers(season, room) == [1]
    record = await season.server.public.api("GET", f"/rooms/{room.code}/record")
    assert ("Chip" in record.text) == (brings == "public")


async def test_a_mended_script_has_the_items_as_they_stood(season):
    mended = STEALING.replace("p = players\n", f"p = players\ngrant(p[1], '{SECRET}', -1)\n")
    room = await season.start("house-game", options={"script": mended.replace("finish(", "finsh(")})
    assert ok(await room.people[0].act(room, submit(1)))["view"]["script"]["status"] == "failed"
    ok(await command(season.host, room, "mend-script", script=mended))
    await season.reaches("pick")
    assert await held(season) == [{SECRET: 1}, {}, {"Crown": 1}, {}]


async def test_a_dealer_chooses_in_the_lobby_to_have_the_secret_items(season):
    room = await lobby_of(season)
    assert 'name="options.brings_items"' in (await season.host.get(f"/r/{room.code}")).text
    ok(await command(season.host, room, "configure", options={"brings_items": "all", "reveal": True}))
    options = (await season.people[0].table(room))["options"]
    assert (options["brings_items"], options["reveal"], "items" in options) == ("all", False, False)
