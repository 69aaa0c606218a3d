"""Game files going in and out."""

import json

import pytest

from tests.games.house_game.script_forms import use_file
from tests.games.house_game.studio.saved.authors import file_on
from tests.games.house_game.tables import PICK, ROUND, dealt, from_a_page, lobby
from tests.support.clients import ok, refused
from tests.support.pages import as_windows_saves, location

FILE = {"title": "Café", "rules": "One\n\nTwo", "run_by": "plan", "rounds": [ROUND]}


async def load(server, file):
    return await from_a_page(server.public, "/house-game/file", file)


async def test_a_file_reads_the_same_however_it_was_saved(server):
    read = [ok(await load(server, data)) for data in as_windows_saves(json.dumps(FILE, indent=2, ensure_ascii=False))]
    assert read == [ok(await load(server, FILE))] * 2


async def test_a_room_gives_back_the_file_that_it_was_given(server):
    room, file = await lobby(server), ok(await load(server, FILE))
    location(await use_file(room.host, room, file))
    assert (await server.public.get(f"/w/{room.watch_code}/game-file")).json() == file


async def test_a_file_cannot_set_the_garnets(server):
    room = await lobby(server)
    location(await use_file(room.host, room, FILE | {"garnets": [99, 0, 0]}))
    assert (await room.host.table(room))["options"]["garnets"] == [6, 6, 6]


async def test_only_the_host_can_load_a_file(server):
    room = await lobby(server)
    assert (await use_file(room.people[0], room, FILE)).status_code == 403


async def test_a_started_match_keeps_its_rules(server):
    room = await dealt(server)
    assert (await use_file(room.host, room, FILE)).status_code == 409


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        (FILE | {"titel": "x"}, '"titel": there is no such field.'),
        (FILE | {"rounds": []}, '"rounds": a game that is run by plan needs at least one.'),
        (
            FILE | {"rounds": [ROUND, ROUND | {"questions": [PICK | {"max": "9,5"}]}]},
            'Round 2, question 1, "max": "9,5" is not a whole number.',
        ),
        (
            FILE | {"rounds": [ROUND | {"scoring": {"rule": "minority", "question": "pick"}}]},
            'Round 1, "scoring", "question": minority needs the key of a choice question.',
        ),
        ([FILE], "That is not a game file, which is a JSON object with a title, rules and rounds."),
        (b"PK\x03\x04", "That is not a game file: it is a zip or Office file, not plain text."),
    ],
)
async def test_a_bad_file_is_refused_with_the_field_named(server, file, problem):
    assert refused(await load(server, file), 422) == problem


async def test_the_longest_rules_fit_in_any_script(server):
    assert len(ok(await load(server, json.dumps({"rules": "\U0001f402" * 20_000}).encode()))["rules"]) == 20_000


async def test_a_huge_file_is_refused(server):
    assert "768 KB" in refused(await load(server, b" " * 800_000), 413)


async def test_a_round_that_nobody_could_score_is_read_but_is_not_finished(server):
    choice = {"key": "way", "label": "Which way?", "kind": "choice", "options": ["Left", "Right"]}
    scoring = {"rule": "minority", "question": "way", "points": 1}
    file = {"rounds": [{"title": "Fork", "questions": [choice], "seats": [0, 1], "scoring": scoring}]}
    opened = ok(await load(server, file))
    assert opened["rounds"][0]["seats"] == [0, 1]
    assert (await from_a_page(server.public, "/house-game/file?finished=true", opened)).status_code == 422


async def test_the_released_address_of_the_editor_leads_to_planned_rounds_in_the_studio(server):
    async def opened(person, query=""):
        return file_on(await person.get(location(await person.get(f"/house-game/editor{query}"))))

    blank, room = await lobby(server), await lobby(server, **FILE)
    template = await opened(blank.host)
    assert template["rounds"]
    assert await opened(blank.host, f"?room={blank.code}") == template
    assert (await opened(room.host, f"?room={room.code}"))["title"] == "Café"


async def test_the_studio_calls_the_seats_of_the_room_that_it_was_opened_from_by_name(server):
    room = await lobby(server, **FILE)
    page = await room.host.get(f"/studio/new?room={room.code}&copy=room")
    assert '["Ada", "Bo", "Cy", "Player 4", ' in page.text
