"""Whatever the site gives out as a game, it takes back."""

import json

import pytest

from app.games.house_game.studio.saved import starters
from app.games.house_game.studio.saved.files import download_of, read_upload, script_file, title_of
from app.refusals import Invalid
from engines.house_game import library
from tests.engines.records import record
from tests.games.house_game.studio.saved.authors import file_on, lobby_at, options_in, scripted
from tests.support.pages import as_windows_saves, location, upload

PLAN = starters.copy_of("low-tide")
SCRIPTS = ["", "  \n", "{not: 'JSON'}", "PK\x03\x04", "a = '\x00'", "\ufeffa = 1\r\n", "é = '🐂'"]


@pytest.mark.parametrize(
    "file",
    [
        *(starters.copy_of(preset.key) for preset in library.ready_made()),
        *map(script_file, SCRIPTS),
        scripted(sealed_script=True),
        PLAN | {"rounds": [{"title": "Unfinished", "questions": [{"kind": "number", "min": "lots"}]}]},
    ],
)
def test_a_download_loads_as_the_same_game(file):
    download = download_of(file)
    assert read_upload(download.content, download.filename) == file


def test_a_plain_script_is_a_python_file_that_is_named_after_it():
    assert download_of(file := scripted('Tea & "Toast"\r\n'))[:2] == (file["script"].encode(), "tea-toast-r-n.py")
    assert download_of(scripted(sealed_script=False)).filename == "secret-garden.py"
    assert download_of(PLAN).filename == "low-tide.json"


def test_every_ready_made_game_is_listed_by_its_own_title():
    assert [title_of(starters.copy_of(each.key)) for each in library.ready_made()] == [
        each.title for each in library.ready_made()
    ]


def test_files_from_windows_read_right():
    assert [read_upload(data) for data in as_windows_saves(json.dumps(PLAN, indent=2))] == [PLAN, PLAN]
    assert [
        title_of(read_upload(data)) for data in as_windows_saves(scripted("Café")["script"].replace("\\u00e9", "é"))
    ] == ["Café"] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[1]", "not a game file"),
        (b"{}", "not a game file"),
        (b'{"title": "A",}', "comma"),
        (b'{"script": 5}', '"script" must be text'),
        (b'{"rounds": [{}, 5]}', "round 2"),
        ("é".encode("latin-1") * 5, "UTF-8"),
        (record().encode(), "match record"),
    ],
)
def test_what_is_no_game_is_refused_with_its_cause(data, cause):
    with pytest.raises(Invalid, match=cause):
        read_upload(data, "game.json")


@pytest.mark.parametrize("key", ["low-tide", "happy-few"])
async def test_a_rooms_game_file_loads_as_the_game_that_it_was_made_from(server, key):
    ada = await server.person("Ada")
    first = await lobby_at(ada, await ada.post("/new/house-game", preset=key))
    given = await ada.get(f"/w/{(await server.inside(first)).state.setup.watch_code}/game-file")
    path = location(await upload(ada, "/studio/load", given.content))
    assert file_on(await ada.get(path)) == starters.copy_of(key)
    assert await options_in(await lobby_at(ada, await ada.post(f"{path}/host"))) == await options_in(first)
