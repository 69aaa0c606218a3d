"""A cast list on its way in: the API's reading, the preview, and the names that a cast takes."""

import asyncio
import re

import pytest

from engines.season.progress import MOST_PLAYERS
from tests.support.clients import Person, ok, refused
from tests.support.pages import location, upload, words
from tests.support.seasons import Season

TWINS = ["Ada\u2060", "\u0410da", "ADA"]


async def post_list(server, body):
    headers = (await server.person("Hana")).bearer
    return await server.http.post(f"{server.url}/api/v1/cast-lists", content=body, headers=headers)


async def cast_of(season):
    return [(player["name"], player["garnets"]) for player in (await season.export())["cast"]]


async def test_the_api_gives_players_with_doubts(server):
    assert ok(await post_list(server, "\n".join(["OUR PLAYERS", "Пётр, 5", "Мария", "Сергей"]).encode("utf-16"))) == {
        "players": [{"name": "Пётр", "garnets": 5}, *({"name": name, "garnets": None} for name in ("Мария", "Сергей"))],
        "doubts": [{"line": 1, "why": "This looks like a heading, not a player."}],
    }


@pytest.mark.parametrize(("size", "status"), [(0, 422), (70_000, 413)])
async def test_the_api_refuses_an_empty_or_oversized_list(server, size, status):
    assert refused(await post_list(server, b"A" * size), status)


async def test_a_preview_adds_nobody(server):
    season = await Season.found(server, ())
    assert 'value="Ada"' in (await upload(season.host, f"{season.path}/cast", b"Ada\r\nBo")).text
    assert await cast_of(season) == []


async def test_a_preview_marks_a_name_that_the_cast_has(server):
    season = await Season.found(server, ("Bo",))
    assert "Line 2: Bo is already in the cast." in words(await season.host.post(f"{season.path}/cast", typed="Ed\nbo"))


async def test_text_that_is_refused_is_kept(server):
    season = await Season.found(server, ())
    assert "Name,Garnets" in words(await season.host.post(f"{season.path}/cast", typed="Name,Garnets"), 422)


async def test_only_ticked_rows_are_added(server):
    season = await Season.found(server, ())
    location(await season.add("PLAYERS", "Ada", "Bo", garnets=["x", "0", ""], ticked=[1, 2]))
    assert await cast_of(season) == [("Ada", 0), ("Bo", 6)]


@pytest.mark.parametrize(
    ("names", "fields", "why"),
    [
        (["Ed", "Flo"], {"garnets": ["", "lots"]}, "Line 2: Garnets must be"),
        (["Ed", "bo"], {}, "Line 2: Bo is already in the cast"),
        (["Ed", "ed"], {}, "Line 2: Ed is already on line 1"),
        (["Ed", ""], {}, "Line 2: This has no name"),
        (["Ed"], {"ticked": []}, "Tick those"),
        ([f"P{number}" for number in range(MOST_PLAYERS)], {}, f"Line {MOST_PLAYERS}: A season has at most"),
    ],
)
async def test_a_refused_preview_comes_back_whole_with_nobody_added(server, names, fields, why):
    season = await Season.found(server, ("Bo",))
    answer = await season.add(*names, **fields)
    assert why in words(answer, 422)
    assert re.findall(r'name="player"\s+value="(.*?)"', answer.text) == names
    assert await cast_of(season) == [("Bo", 6)]


async def test_adding_twice_is_adding_once(server):
    season = await Season.found(server, ())
    answers = await asyncio.gather(season.add("Ada", "Bo"), season.add("Ada", "Bo"))
    assert [*map(location, answers)] == [f"{season.path}/links"] * 2
    assert await cast_of(season) == [("Ada", 6), ("Bo", 6)]


@pytest.mark.parametrize("twin", TWINS)
async def test_a_lookalike_cannot_join(server, twin):
    season = await Season.found(server, ("Ada",))
    assert "Ada is already in the cast" in words(await Person(server).post(season.invite, name=twin), 422)


@pytest.mark.parametrize("twin", TWINS)
async def test_a_lookalike_cannot_replace_another_player(server, twin):
    season = await Season.found(server, ("Ada", "Bo"))
    assert "Ada is already in the cast" in await season.desk.refused("replace", player=1, name=twin)


async def test_ian_and_lan_both_join(server):
    assert await cast_of(await Season.found(server, ("Ian", "Lan"))) == [("Ian", 6), ("Lan", 6)]


async def test_two_lookalikes_cannot_be_added_together(server):
    season = await Season.found(server, ())
    assert "looks the same" in await season.desk.refused("add-cast", players=[{"name": "Ada"}, {"name": "\u0410da"}])


async def test_a_stored_cast_with_lookalikes_still_opens(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.seasons.commands.people.look_alike", lambda one, other: False)
        season = await Season.found(server, ("Ada", "\u0410da"))
    await server.restart()
    assert await cast_of(season) == [("Ada", 6), ("\u0410da", 6)]
