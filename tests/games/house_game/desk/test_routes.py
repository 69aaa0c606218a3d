"""The dealer's desk, and the House Game at a live table."""

import csv
import re

import pytest

from tests.games.house_game.tables import PICK, ROUND, WHY, answer, deal, dealt, from_a_page, lobby, view_of
from tests.support.clients import ok, refused
from tests.support.pages import location, words
from tests.support.waiting import until

AWARDS = [{"type": "award", "seat": 0, "points": 2}, {"type": "award", "seat": 1, "garnets": -1}]


async def test_a_column_that_is_sent_again_after_a_restart_counts_once(live):
    room = await dealt(live)
    ok(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": AWARDS, "id": "a"}))
    await live.restart()
    ok(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": AWARDS, "id": "a"}))
    assert ((await view_of(room, 0))["my_points"], (await view_of(room, 1))["my_garnets"]) == (2, 5)


async def test_a_column_with_one_bad_row_awards_nothing(server):
    room = await dealt(server)
    actions = [*AWARDS, {"type": "award", "seat": 2, "garnets": -7}]
    problem = refused(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": actions}), 422)
    assert problem == "Cy has only 6 garnets to lose."
    assert (await view_of(room, 0))["my_points"] == 0


@pytest.mark.parametrize(("reveal", "reveals"), [("named", True), ("anonymous", True), ("none", False)])
async def test_the_button_that_closes_a_round_says_whether_it_reveals(server, reveal, reveals):
    room = await dealt(server)
    await deal(room, "open", round=ROUND | {"reveal": reveal})
    desk = words(await room.host.get(f"/r/{room.code}"))
    assert ("Close and reveal" in desk, "Close without revealing" in desk) == (reveals, not reveals)


async def test_a_player_cannot_use_the_desk(server):
    room = await dealt(server)
    refused(await from_a_page(room.people[0], f"/r/{room.code}/desk", {"actions": AWARDS}), 403)


async def test_a_player_cannot_download_the_answers(server):
    room = await dealt(server)
    await deal(room, "open", round=ROUND)
    assert (await room.people[0].get(f"/r/{room.code}/desk/round-1.csv")).status_code == 403


async def test_the_answers_download_with_text_kept_as_text(server):
    room = await dealt(server, ("Ada", "=Bo", "Cy"))
    await deal(room, "open", round=ROUND | {"questions": [PICK, WHY]})
    await answer(room, 0, pick=4, why="=1+1")
    await answer(room, 1, pick=2, why='Low,\n"very"')
    file = (await room.host.get(f"/r/{room.code}/desk/round-1.csv")).content.decode("utf-8-sig")
    assert list(csv.reader(file.splitlines(keepends=True))) == [
        ["Player", "Your number", "Why?", "Score"],
        ["Ada", "4", "'=1+1", "0"],
        ["'=Bo", "2", 'Low,\n"very"', "3"],
        ["Cy", "", "", "0"],
    ]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"title": " "}, '"title": this cannot be blank.'),
        ({"questions": [PICK, PICK | {"key": "b", "min": 30}]}, "Question 2: min cannot be more than max."),
        ({"seconds": 2}, '"seconds": must be at least 5.'),
    ],
)
async def test_a_bad_round_is_refused_alike_by_the_preview_and_the_desk(server, change, problem):
    room, round = await dealt(server), ROUND | change
    previewed = await from_a_page(room.host, "/house-game/preview", {"round": round, "names": ["A", "B"]})
    opened = await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": [{"type": "open", "round": round}]})
    assert (refused(previewed, 422), refused(opened, 422)) == (problem, problem)


async def test_what_people_write_stays_text_on_every_page(server):
    trap = "<script>x</script> ![a](https://example.org/a.png) [b](javascript:x)"
    room = await dealt(server, title="<script>x</script>", rules=trap, reveal=True)
    question = {"key": "q", "label": trap, "kind": "choice", "options": [trap, "b"]}
    await deal(room, "open", round={"title": trap, "text": trap, "questions": [question, WHY]})
    await answer(room, 0, q=trap, why=trap)
    await deal(room, "announce", text=trap)
    await deal(room, "tell", seat=0, text=trap)
    await deal(room, "deal", items=[trap] * 3)
    pages = [(await person.get(f"/r/{room.code}")).text for person in (room.host, room.people[0])]
    await deal(room, "close")
    await deal(room, "finish")
    pages += [(await room.host.get(path)).text for path in ("/", f"/replay/{room.watch_code}?as=dealer&at=1")]
    for page in pages:
        assert "&lt;script&gt;x" in page
        assert not [found for found in ("<script>x", 'src="https://example', 'href="javascript') if found in page]


async def test_secret_acts_send_nothing_to_a_rival_or_a_spectator(server):
    room = await dealt(server)
    await deal(room, "open", round=ROUND)
    await answer(room, 0, pick=4)
    pages = [await room.people[2].page(room), await server.public.page(room, watching=True)]
    (await server.inside(room)).publish_presence()
    for page in pages:
        await page.sync()
    await answer(room, 0, pick=5)
    await deal(room, "tell", seat=0, text="Hush")
    await deal(room, "award", seat=1, points=1)
    ok(await room.people[0].act(room, {"type": "give", "to": 1, "garnets": 1}))
    assert [await page.fresh() for page in pages] == ["", ""]


async def test_a_round_closes_at_its_own_deadline(live):
    room = await dealt(live)
    await deal(room, "open", round=ROUND | {"seconds": 86400})
    await answer(room, 1, pick=7)
    await live.skip(86401)
    await room.host.reaches_turn(room, 3)
    assert (await view_of(room, 1))["my_points"] == 3


async def test_a_host_who_is_seated_cannot_start_a_game_that_needs_a_dealer(server):
    room = await server.lobby("house-game", seats=2)
    assert "needs a dealer" in refused(await room.host.api("POST", f"/rooms/{room.code}/start"), 409)


async def test_the_lobby_shows_the_rules(server):
    room = await lobby(server, rules="Trust **nobody**.")
    assert "Trust <strong>nobody</strong>." in (await room.people[0].get(f"/r/{room.code}")).text


@pytest.mark.parametrize("preset", ["low-tide", "fork-in-the-road", "weathervane", "stone-soup"])
async def test_a_ready_made_game_plays_to_its_end_against_bots(server, preset):
    ada = await server.person("Ada")
    path = location(await ada.post("/practice/house-game", preset=preset))
    table = f"/rooms/{path.removeprefix('/r/')}"

    async def play():
        seen = ok(await ada.api("GET", table))
        if 0 in seen["awaited"]:
            (question,) = seen["view"]["round"]["questions"]
            action = {"type": "submit", "answers": {question["key"]: question.get("options", [1])[0]}}
            await ada.api("POST", f"{table}/actions", {"turn": seen["turn"], "action": action})
        return seen["view"]["outcome"]

    outcome = await until(play)
    assert outcome["winners"] == [seat for seat, had in enumerate(outcome["points"]) if had == max(outcome["points"])]
    assert not re.search("garnet|candidate|token", words(await ada.get(path)), re.IGNORECASE)
