"""A number reaches the rules as it was meant, or is refused with the cause, from each kind of box."""

import pytest
from bs4 import BeautifulSoup

from tests.games.house_game.tables import PICK, ROUND, WHY, deal, dealt, from_a_page, view_of
from tests.support.clients import ok, refused
from tests.support.pages import location, words
from tests.support.seasons import Season

THREE = "\u06f3"
UNREADABLE = {"2.000": "could mean 2000 or 2", "1,5": "not a whole number", "1e0": "exponent"}


async def submit(page, room, **answers):
    turn = (await room.people[0].table(room))["turn"]
    return await page.do("move", turn=turn, action={"type": "submit", "answers": answers})


async def test_an_answer_is_sealed_and_recorded_as_the_number_that_was_meant(server):
    room = await dealt(server)
    stake = {"key": "stake", "label": "Stake", "kind": "garnets"}
    await deal(room, "open", round=ROUND | {"questions": [PICK, stake, WHY]})
    page = await room.people[0].page(room)
    for typed, cause in UNREADABLE.items():
        refusal = (await submit(page, room, pick=typed, stake="", why=""))["refusal"]
        assert refusal.startswith(PICK["label"])
        assert cause in refusal
    assert "refusal" not in await submit(page, room, pick=THREE, stake="", why="25.000")
    await deal(room, "close")
    await deal(room, "finish")
    actions = [entry["action"] for entry in (await room.host.record(room))["entries"] if "seat" in entry]
    assert [action["answers"] for action in actions] == [{"pick": 3, "stake": 0, "why": "25.000"}]


async def test_ten_text_answers_of_the_longest_arrive_whole(server):
    room = await dealt(server)
    keys = [f"q{number}" for number in range(10)]
    await deal(room, "open", round={"title": "Essays", "questions": [WHY | {"key": key} for key in keys]})
    page = await room.people[0].page(room)
    essays = dict.fromkeys(keys, "\ud55c" * 1999 + "\n\n" + "\uae00" * 1999)
    assert "4,001" in (await submit(page, room, **essays | {"q9": essays["q9"] + "."}))["refusal"]
    assert "refusal" not in await submit(page, room, **essays)
    assert (await view_of(room, 0))["my_answers"] == essays


async def test_a_gift(server):
    room = await dealt(server)
    page, form = await room.people[0].page(room), {"action.type": "give", "action.to": "1"}
    for typed, cause in UNREADABLE.items():
        assert cause in await page.refused("form-move", **form, **{"action.garnets": typed})
    await page.must("form-move", **form, **{"action.garnets": THREE})
    assert (await view_of(room, 1))["my_garnets"] == 9


async def test_the_desks_awards_and_deals(server):
    room = await dealt(server)

    async def send(*actions):
        return await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": actions})

    nothing = {"type": "award", "seat": 0, "points": "0", "garnets": ""}
    for typed, cause in UNREADABLE.items():
        refusal = refused(await send(nothing, nothing | {"seat": 1, "points": typed}), 422)
        assert "row 2" in refusal
        assert cause in refusal
    assert ok(await send(nothing, nothing | {"seat": 1, "points": "\u22121 000", "garnets": "+2"})) == {"moves": 1}
    view = await view_of(room, 1)
    assert (view["my_points"], view["my_garnets"]) == (-1000, 8)

    refused(await send({"type": "deal", "items": "Guard x1000", "each": "1"}), 422)
    ok(await send({"type": "deal", "items": f"Guard x{THREE}\n\nGuard \u00d7 3", "each": "\uff12"}))
    assert (await view_of(room, 2))["my_items"] == ["Guard", "Guard"]


async def test_a_seasons_forms(server):
    season = await Season.found(server)
    adjust = {"player": "0", "reason": "Quiz"}
    result = {"step": "0", "game": "Quiz", "fate.p0": "1", "fate.p3": "candidate", "change.p0": " "}
    for typed, cause in UNREADABLE.items():
        assert cause in await season.desk.refused("adjust", **adjust, garnets=typed)
        assert cause in await season.desk.refused("record-main-match", **result, **{"change.p1": typed})
        assert cause in await season.desk.refused("grant", player="0", item="Key", count=typed)
        assert cause in await season.desk.refused("set-format", death_match_prize=typed)
    await season.desk.must("record-main-match", **result, **{"change.p1": THREE})
    await season.desk.must("adjust", **adjust, garnets="\u22122")
    assert await season.purses() == [4, 9, 6, 6]


@pytest.mark.parametrize(("field", "typed", "cause"), [("garnets", "7,5", "whole"), ("title", "x" * 61, "61")])
async def test_a_new_seasons_form_keeps_what_was_typed(server, field, typed, cause):
    form = {"name": "Hana", "title": "Picnic", "garnets": THREE, "private": "true"}
    answer = await server.public.post("/seasons/new", **form | {field: typed})
    assert answer.status_code == 422
    page = BeautifulSoup(answer.text, "html.parser")
    assert cause in page.select_one(f"#{field} + .problem").text
    for name, value in (form | {field: typed}).items():
        assert page.select_one(f'input[name="{name}"]')["value"] == value
    assert [box["name"] for box in page.select("[type=checkbox][checked]")] == ["private"]
    location(await server.public.post("/seasons/new", **form))


async def test_the_lab_cuts_no_seed(server):
    answer = await server.public.post("/lab", bouts=THREE, seed="s" * 81)
    assert "81 characters" in words(answer, 422)
    assert f'value="{"s" * 81}"' in answer.text
    assert "could mean" in words(await server.public.post("/lab", bouts="2.000"), 422)
