"""The builder's private rounds, as the desk sends them."""

import csv
import html
import json
import re

import pytest

from tests.games.house_game.tables import PICK, answer, deal, dealt, from_a_page, view_of
from tests.support.clients import ok, refused
from tests.support.pages import words

DOOR = {"key": "door", "label": "Door", "kind": "choice", "options": ["Red", "Blue"]}
MOVE = {"key": "move", "label": "Move", "kind": "move", "on": "Map", "options": []}
SPLIT = DOOR | {"kind": "split", "total": "5"}
MAP = {"title": "Map", "kind": "grid", "columns": 2, "rows": 1, "pieces": {"a1": [{"label": "K"}]}}


def private(*questions, **fields):
    return {"title": "Round 1", "reveal": "private", "scoring": None, "questions": questions, **fields}


async def open_round(room, round, auto_close=False):
    action = {"type": "open", "round": round, "auto_close": auto_close, "extra": True}
    return await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": [action]})


async def everyones_questions(room):
    return [(await view_of(room, seat))["my_questions"] for seat in range(3)]


async def next_round(room):
    page = await room.host.get(f"/r/{room.code}")
    return json.loads(html.unescape(re.search(r"data-last='(.*?)'", page.text)[1]))


@pytest.mark.parametrize(
    ("question", "field", "by_seat"),
    [
        (DOOR | {"own_options": "Bo: Green"}, "options", [["Red", "Blue"], ["Green"], ["Red", "Blue"]]),
        (DOOR | {"options": [], "optional": True, "own_options": "Cy: 1,2"}, "options", [["Pass"]] * 2 + [["1", "2"]]),
        (PICK | {"own_limits": "Ada: -5 to -2\nBo: 2-4\nCy: 7"}, "min", [-5, 2, 1]),
        (PICK | {"own_limits": "Ada\t3\t9\nBo\t2\t4"}, "max", [9, 4, 20]),
        (SPLIT | {"own_limits": "Cy: 0"}, "total", [5, 5, 0]),
        (
            MOVE | {"options": ["a1-b1"], "own_options": "Bo: b1 a1"},
            "moves",
            [[["a1", "b1"]], [["b1", "a1"]], [["a1", "b1"]]],
        ),
        (MOVE, "moves", [[["a1", "b1"]]] * 3),
        (DOOR | {"kind": "tap", "on": "Map", "options": [], "min": "1", "max": "1"}, "options", [["a1", "b1"]] * 3),
    ],
)
async def test_each_player_gets_their_own_and_the_next_round_starts_the_same(server, question, field, by_seat):
    room = await dealt(server)
    await deal(room, "show", panel=MAP)
    ok(await open_round(room, private(question)))
    asked = await everyones_questions(room)
    assert [own[0][field] for own in asked] == by_seat
    await deal(room, "close")
    ok(await open_round(room, await next_round(room)))
    assert await everyones_questions(room) == asked


async def test_a_lone_players_options_stay_private_in_the_next_round(server):
    room = await dealt(server)
    ok(await open_round(room, private(DOOR | {"own_options": "Bo: Dagger, Rope"}, seats=[1]), auto_close=True))
    await answer(room, 1, door="Rope")
    assert "Ada" in refused(await open_round(room, await next_round(room) | {"seats": [0]}), 422)
    ok(await open_round(room, await next_round(room)))
    assert ["Dagger" in json.dumps(await view_of(room, seat)) for seat in range(3)] == [False, True, False]


@pytest.mark.parametrize(
    ("question", "named"),
    [
        (DOOR | {"own_options": "Zed: Green"}, "Zed"),
        (DOOR | {"options": [], "own_options": "Ada: Green\nBo: Red"}, "Cy"),
        (PICK | {"own_limits": "Bo: 9 to 2"}, "Bo"),
        (PICK | {"own_limits": "Bo: 1,200"}, "1,200"),
        (MOVE | {"on": "Atlas"}, "Ada"),
        (MOVE | {"options": ["castle"]}, "castle"),
        ({"key": "g", "label": "Stake", "kind": "garnets"}, "garnets"),
    ],
)
async def test_a_fault_is_named_by_the_preview_and_opens_nothing(server, question, named):
    room, round = await dealt(server), private(question)
    assert named in refused(await from_a_page(room.host, f"/r/{room.code}/desk/preview", {"round": round}), 422)
    assert named in refused(await open_round(room, round), 422)
    assert (await view_of(room, 0))["round"] is None


async def test_the_answers_download_while_open_and_after_a_restart(live):
    room = await dealt(live)
    ok(await open_round(room, private(DOOR | {"own_options": "Bo: =1+1, 7"}, PICK | {"optional": True})))
    await answer(room, 0, door="Red", pick=None)
    await answer(room, 1, door="=1+1", pick=4)
    expected = [["Player", "Door", "Your number"], ["Ada", "Red", ""], ["Bo", "'=1+1", "4"], ["Cy", "", ""]]

    async def downloaded():
        file = await room.host.get(f"/r/{room.code}/desk/round-1.csv")
        return list(csv.reader(file.content.decode("utf-8-sig").splitlines()))

    assert await downloaded() == expected
    assert "Skipped" in words(await room.host.get(f"/r/{room.code}"))
    await deal(room, "close")
    await live.restart()
    assert await downloaded() == expected
    assert (await room.people[0].get(f"/r/{room.code}/desk/round-1.csv")).status_code == 403


async def test_a_planned_round_that_is_made_private_counts_as_played(server):
    room = await dealt(server, rounds=[{"title": "First", "questions": [PICK]}])
    action = {"type": "open", "round": private(PICK), "planned": 0}
    ok(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": [action]}))
    assert (await room.host.table(room))["view"]["plan_played"] == [0]
