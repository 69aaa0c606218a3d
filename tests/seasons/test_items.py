"""Named items: granted, given and spent through the ledger, with secret ones known to few."""

import csv
import io

import pytest

from app.seasons import allowances
from tests.support.clients import PageSocket, ok, refused
from tests.support.season_api import ApiSeason

SECRET = "Moonstone"


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4)


async def held(season, by="host"):
    return [player["items"] for player in (await season.read(by))["cast"]]


async def make_co_host(season, player):
    link = (await season.must("invite-co-host"))["link"]
    assert (await season.people[player].post(link.removeprefix(season.server.url))).is_redirect


async def knowers(season):
    found = []
    for by in ("host", 0, 1, 2, 3, "public"):
        paths = [f"/s/{season.id}{tail}" for tail in ("?live=1", "/export/season.json", "/export/ledger.csv")]
        answers = [await season.who(by).get(path) for path in paths] + [await season.who(by).api("GET", season.path)]
        (knows,) = {SECRET in answer.text for answer in answers}
        found += [by] * knows
    return found


async def ledger_csv(season, by="public"):
    text = (await season.who(by).get(f"/s/{season.id}/export/ledger.csv")).text
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


async def test_a_public_item_is_granted_given_spent_and_taken_in_everyones_sight(season):
    await season.must("grant", player=0, item="Black garnet", count=5)
    await season.must("give-item", by=0, to=1, item="black  GARNET", count=2)
    await season.must("spend-item", by=1, item="Black garnet", note=SECRET)
    await season.must("grant", player=0, item=" blackgarnet", count=-1)
    await season.server.restart()
    assert await held(season, "public") == [{"Black garnet": 2}, {"Black garnet": 1}, {}, {}]
    lines = [line for line in (await season.read("public"))["ledger"] if "item" in line]
    moves = [(line["player"], line["item_change"], line["item_balance"]) for line in lines]
    assert moves == [("P0", 5, 5), ("P0", -2, 3), ("P1", 2, 2), ("P1", -1, 1), ("P0", -1, 2)]
    pages = [(await season.who(by).get(f"/s/{season.id}")).text for by in ("host", 1, 0, "public")]
    assert [SECRET in page for page in pages] == [True, True, False, False]


async def test_a_secret_item_is_known_to_those_who_held_it_and_the_hosts_until_there_is_a_champion(season):
    await make_co_host(season, 3)
    await season.must("grant", player=0, item=SECRET, count=1, secret=True)
    assert await knowers(season) == ["host", 0]
    await season.must("give-item", by=0, to=1, item=SECRET, count=1)
    assert await knowers(season) == ["host", 0, 1]
    assert (await held(season, 0), await held(season, 1)) == ([{}] * 4, [{}, {SECRET: 1}, {}, {}])
    await season.must("record-main-match", game="Quiz", eliminated=[3])
    assert await knowers(season) == ["host", 0, 1, 3]
    for player in (0, 2):
        await season.must("remove", player=player, reason="Gone")
    assert await knowers(season) == ["host", 0, 1, 2, 3, "public"]


async def test_a_secret_move_sends_nothing_to_anyone_else(season):
    await make_co_host(season, 3)
    others = (2, 3, "public")
    pages = [PageSocket(await season.who(by).connect(f"/s/{season.id}/socket", season.who(by).cookie)) for by in others]
    before = [await season.read(by) for by in others]
    for page in pages:
        await page.sync()
    await season.must("grant", player=0, item=SECRET, count=3, secret=True)
    await season.must("give-item", by=0, to=1, item=SECRET, count=1)
    await season.must("spend-item", by=1, item=SECRET, note="Now")
    await season.must("grant", player=0, item=SECRET, count=-1)
    assert [await page.fresh() for page in pages] == [""] * 3
    assert [await season.read(by) for by in others] == before


async def test_public_and_secret_copies_of_one_name_are_counted_apart(season):
    await season.must("grant", player=0, item="KEY", count=2, secret=True)
    await season.must("grant", player=0, item="Key", count=2)
    assert ((await held(season, 0))[0], (await held(season, 2))[0]) == ({"Key": 4}, {"Key": 2})
    await season.must("give-item", by=0, to=1, item="key", count=1, secret=False)
    await season.must("give-item", by=0, to=1, item="key", count=2)
    assert (await held(season))[:2] == [{"Key": 1}, {"Key": 3}]
    assert (await held(season, 2))[:2] == [{"Key": 1}, {"Key": 1}]


async def test_a_host_who_plays_cannot_probe_for_a_rivals_secret(season):
    await make_co_host(season, 3)
    await season.must("grant", player=0, item=SECRET.upper(), count=7, secret=True)

    async def tries(player):
        taking = {"by": 3, "player": player, "item": SECRET, "count": -1}
        answers = [await season.send("grant", **taking, secret=secret) for secret in (False, True)]
        return [(each.status_code, each.text.replace(f"P{player}", "")) for each in answers]

    assert await tries(0) == await tries(1)
    await season.must("grant", by=3, player=0, item=SECRET, count=1, secret=True)
    page = (await season.people[3].get(f"/s/{season.id}")).text
    assert (SECRET in page, SECRET.upper() in page, await held(season, 3)) == (True, False, [{}] * 4)


async def test_a_replacement_takes_over_the_places_items(season):
    await season.must("grant", player=0, item=SECRET, count=1, secret=True)
    link = (await season.must("replace", player=0, name="New"))["link"]
    assert await knowers(season) == ["host"]
    newcomer = await season.server.person("New")
    ok(await newcomer.api("POST", f"{season.path}/claims", {"token": link.rpartition("/")[2]}))
    assert ok(await newcomer.api("GET", season.path))["cast"][0]["items"] == {SECRET: 1}


async def test_what_cannot_be_done_is_refused_and_changes_nothing(season):
    for player in (0, 3):
        await season.must("grant", player=player, item="Key", count=1)
    await season.must("record-main-match", game="Quiz", eliminated=[3])
    before = await season.read()
    for by, type, fields, status in [
        (0, "grant", {"player": 0}, 403),
        (3, "give-item", {"to": 0}, 403),
        (3, "spend-item", {}, 403),
        ("host", "give-item", {"to": 0}, 403),
        *((0, "give-item", {"to": to}, 422) for to in (0, 3, -1, 99)),
        *((0, "give-item", {"to": 1, "count": count}, 422) for count in (-1, 0, 2)),
        (0, "give-item", {"to": 1, "item": "Run, Bo"}, 422),
        *(("host", "grant", {"player": player}, 422) for player in (3, -1, 99)),
        *(("host", "grant", {"player": 0, "count": count}, 422) for count in (-2, 0, 1000)),
        *(("host", "grant", {"player": 0, "item": item}, 422) for item in ("", " \u200b\u3164", "x" * 201)),
    ]:
        refused(await season.send(type, by=by, **{"item": "Key", "count": 1} | fields), status)
    assert await season.read() == before


async def test_a_repeated_command_moves_an_item_once(season):
    for _ in range(2):
        await season.must("grant", player=0, item="Key", count=3, id="a")
        await season.must("give-item", by=0, to=1, item="Key", count=1, id="b")
    assert (await held(season))[:2] == [{"Key": 2}, {"Key": 1}]


@pytest.mark.one_node
async def test_each_player_has_their_own_allowance(season, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_ITEM_MOVES", 2)
    await season.must("grant", player=0, item="Key", count=9)
    answers = [await season.send("give-item", by=0, to=1, item="Key", count=1) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    await season.must("spend-item", by=1, item="Key")


async def test_the_exported_ledger_still_adds_up_to_garnets(season):
    assert "item" not in (await ledger_csv(season))[0]
    await season.must("grant", player=0, item="=1+1", count=40)
    rows = await ledger_csv(season)
    assert sum(int(row["change"]) for row in rows) == 4 * 6
    assert [rows[-1][key] for key in ("balance", "item", "item_change", "secret")] == ["6", "'=1+1", "40", "FALSE"]


async def test_a_public_item_shows_no_private_balance(server):
    season = await ApiSeason.found(server, 3, format={"balances": "private"})
    await season.must("grant", player=0, item="Key", count=1)
    assert [(row["line"], row["balance"], row["item"]) for row in await ledger_csv(season)] == [("1", "", "Key")]
