"""The numbers in a game file, and the seats that they name."""

from tests.games.house_game.script_forms import use_file
from tests.games.house_game.tables import PICK, ROUND, from_a_page, lobby
from tests.support.clients import ok, refused
from tests.support.pages import location
from tests.support.seasons import Season

DUEL = ROUND | {"title": "The duel", "seats": [4, 5], "scoring": None}


async def test_a_file_may_write_its_numbers_as_floats_or_text(server):
    written = ROUND | {"seconds": "1.5 hours", "seats": [0.0, "1", 2], "questions": [PICK | {"min": 1.0, "max": "20"}]}
    plain = ROUND | {"seconds": 5400, "seats": [0, 1, 2]}
    files = [{"tokens": "1", "rounds": [written]}, {"tokens": 1, "rounds": [plain]}]
    first, second = [ok(await from_a_page(server.public, "/house-game/file", file)) for file in files]
    assert first == second


async def test_a_round_for_seats_that_a_room_lacks_is_named_on_each_way_in(server):
    room, file = await lobby(server, "ABCD"), {"rounds": [ROUND, DUEL]}
    refusal = refused(await from_a_page(room.host, "/house-game/file?seats=4", file), 422)
    assert refusal.startswith("Round 2")
    assert '"The duel" needs a table of 6' in refusal

    grown = await lobby(server, "ABCD")
    location(await use_file(grown.host, grown, file))
    assert len((await grown.host.table(grown))["seats"]) == 6

    page = await room.host.page(room)
    await page.must("configure", seats="6", options=file)
    refusal = await page.refused("configure", seats="4")
    assert refusal.startswith('"The duel" needs a table of 6')

    season = await Season.found(server)
    assert "The duel" in await season.desk.refused("open-match", game="house-game", options=file)


async def test_a_key_with_a_space_is_refused_in_plain_words(server):
    file = {"rounds": [{"title": "First", "questions": [PICK | {"key": "my pick"}]}]}
    assert "no spaces" in refused(await from_a_page(server.public, "/house-game/file", file), 422)
