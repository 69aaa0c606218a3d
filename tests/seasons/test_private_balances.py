"""With private balances, a player's garnets reach nobody but that player and the hosts."""

import re

import pytest

from tests.support.clients import PageSocket, ok
from tests.support.season_api import ApiSeason
from tests.support.seasons import play_out

PURSES = [717, 6, 6, 6]
# What is left of them after each test's gifts, prizes and adjustments.
ANY_OF_P0S = re.compile(r"(?<![\w.%-])7[0-3]\d(?![\w.%-])")


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4, purses=PURSES, format={"balances": "private"})


async def shown(season, by, room=None):
    """All that someone can fetch of the season, and of a room of its."""
    paths = [f"/s/{season.id}{tail}" for tail in ("", "/sequel", "/export/season.json", "/export/ledger.csv")]
    routes = [season.path]
    if room:
        replay = f"/replay/{room.watch_code}"
        paths += [f"/r/{room.code}", f"/w/{room.watch_code}/game-file", f"{replay}?at=1", f"{replay}/record"]
        paths += [f"/rules/{game}?room={room.code}" for game in ("among-ox", "house-game")]
        routes += [f"/rooms/{room.code}", f"/rooms/{room.code}/record"]
    person = season.who(by)
    answers = [await person.get(path) for path in paths] + [await person.api("GET", route) for route in routes]
    assert max(answer.status_code for answer in answers) < 500
    return re.sub(r"(?s)<svg.*?</svg>", "", "".join(answer.text for answer in answers))


async def knowers(season, room=None):
    return [by for by in ("host", 0, 1, "public") if ANY_OF_P0S.search(await shown(season, by, room))]


async def test_others_read_a_balance_as_null(season):
    assert [player["garnets"] for player in (await season.read(1))["cast"]] == [None, 6, None, None]


async def test_a_ledger_has_no_gaps_that_count_hidden_lines(season):
    await season.must("give", by=0, to=1, garnets=2)
    ledger = (await season.read(1))["ledger"]
    assert [(line["line"], line["player"], line["change"]) for line in ledger] == [(1, "P1", 6), (2, "P1", 2)]


async def test_only_the_player_and_the_hosts_are_shown_a_balance(season):
    await season.must("adjust", player=0, garnets=4, reason="Quiz")
    assert await knowers(season) == ["host", 0]


async def test_a_gift_sends_nothing_to_anyone_else(season):
    people = [season.who(by) for by in (2, "public")]
    pages = [PageSocket(await person.connect(f"/s/{season.id}/socket", person.cookie)) for person in people]
    before = await season.read(2)
    for page in pages:
        await page.sync()
    await season.must("give", by=0, to=1, garnets=2)
    await season.must("adjust", player=3, garnets=1, reason="Quiz")
    assert ([await page.fresh() for page in pages], await season.read(2)) == (["", ""], before)


@pytest.mark.parametrize("game", ["among-ox", "house-game/low-tide"])
async def test_a_main_match_gives_no_balance_away(season, game):
    opened = await season.must("open-match", game=game, options={"tasks": 3} if game == "among-ox" else {}, id="a")
    assert not ANY_OF_P0S.search((await season.people[1].get(f"/r/{opened['code']}")).text)
    room = await season.start(game, options={"tasks": 3} if game == "among-ox" else {}, id="a")
    assert await knowers(season, room) == ["host", 0]
    if game == "among-ox":
        await play_out(room, season.people)
    for person in season.people * 5 * (game != "among-ox"):
        ok(await person.act(room, {"type": "submit", "answers": {"rock": 1}}))
    await season.reaches("pick")
    assert await knowers(season, room) == ["host", 0]


async def test_a_host_cannot_make_such_a_match_reveal_all(season):
    code = (await season.must("open-match", game="house-game"))["code"]
    change = {"type": "configure", "options": {"reveal": True}}
    assert (await season.host.api("POST", f"/rooms/{code}/commands", change)).status_code == 403


async def test_a_player_who_hosts_the_room_cannot_try_guesses_at_the_garnets(season):
    commands = f"/rooms/{(await season.must('open-match', game='house-game'))['code']}/commands"
    ok(await season.host.api("POST", commands, {"type": "hand-over", "seat": 1}))
    right = {"type": "configure", "options": {"garnets": PURSES}}
    assert (await season.people[1].api("POST", commands, right)).status_code == 403


async def test_a_champion_opens_the_books(season):
    for player in (1, 2, 3):
        await season.must("remove", player=player, reason="Gone")
    assert await knowers(season) == ["host", 0, 1, "public"]
