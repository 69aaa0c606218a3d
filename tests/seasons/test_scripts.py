"""A host's script as a season's Main Match, Death Match or game of the final."""

import pytest

from tests.games.house_game.studio.saved.authors import Game
from tests.support.clients import Room, ok, refused
from tests.support.pages import location, texts
from tests.support.scripts import command, script, submit
from tests.support.season_api import ApiSeason


def ending_in(lines, seats=(2, 24)):
    """A script in which the first player answers once."""
    return script(f'p = players\nask(p[0], number("Go", 1, 9))\n{lines}', seats)


DUEL = ending_in("a, b = players\npay(b, 50)\nfinish(b)")


async def play(season, source, **fields):
    """Returns the season once the match has been posted."""
    step = (await season.read())["step"]
    room = await season.start("house-game", options={"script": source}, **fields)
    assert ok(await room.people[0].act(room, submit(1)))["status"] == "finished"
    return await season.until(lambda seen: seen["step"] != step and not any(each["code"] for each in seen["matches"]))


async def results(season):
    return ok(await season.host.get(f"/s/{season.id}/export/season.json"))["results"]


async def lobby_of(season, **fields):
    return Room((await season.must("open-match", game="house-game", **fields))["code"], "", season.host, season.people)


def garnets(seen):
    return [player["garnets"] for player in seen["cast"]]


async def test_scripts_take_a_season_to_its_champion(server):
    season = await ApiSeason.found(server, 3, purses=[1, 2, 3], format={"final_wins": 1})
    seen = await play(season, ending_in("pay(p[0], garnets(p[2]))\npay(p[2], -99)\nfinish(p[0], candidates=p[2])"))
    (result,) = await results(season)
    assert (result["game"], result["winners"], result["candidates"]) == ("Test", ["P0"], ["P2"])
    assert garnets(seen) == [1 + 3 + 5, 2, 0]
    if seen["stage"] == "pick":
        await season.must("pick", opponent=1)
    seen = await play(season, DUEL)
    assert (seen["stage"], max(garnets(seen))) == ("final", 9)
    assert (await play(season, DUEL))["stage"] == "over"


async def test_private_balances_reach_the_script_and_no_other_player(server):
    season = await ApiSeason.found(server, 3, purses=[1, 2, 777], format={"balances": "private"})
    source = ending_in("pay(p[2], garnets(p[2]) // 7)\nfinish(p[0])")
    room = await season.start("house-game", options={"script": source})
    during = await room.people[0].table(room)
    after = ok(await room.people[0].act(room, submit(1)))
    assert (during["options"]["garnets"], after["view"]["outcome"]["garnets"]) == (None, [6, None, None])
    await season.until(lambda seen: garnets(seen) == [6, 2, 888])
    assert garnets(await season.read(by=0)) == [6, None, None]


@pytest.mark.parametrize(("guests", "seats"), [(None, 5), (3, 6)])
async def test_guests_fill_the_seats_that_a_script_needs_or_allows(server, guests, seats):
    season = await ApiSeason.found(server, 3, purses=[1, 2, 3])
    source = ending_in("finish([p[-1], p[1]], candidates=[p[-2]], points={p[0]: len(p)})", seats=(5, 6))
    seen = await play(season, source, guests=guests, bot="casual")
    (result,) = await results(season)
    assert (result["winners"], result["candidates"], len(result["guest_prizes"])) == (["P1"], [], 1)
    assert (seen["stage"], garnets(seen)) == ("main-match", [1, 7, 3])
    table = ok(await server.public.api("GET", f"/rooms/{result['replay'].rpartition('/')[2]}"))
    assert len(table["seats"]) == seats


async def test_a_script_whose_seats_do_not_fit_is_refused(server):
    season = await ApiSeason.found(server, 4)

    async def refusal(seats, **fields):
        options = {"script": ending_in("finish([])", seats)}
        return refused(await season.send("open-match", game="house-game", options=options, **fields), 422)

    assert "2 to 3 players, and this match has 4" in await refusal((2, 3))
    assert "1 to 2 guests" in await refusal((5, 6), guests=0)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", opponent=2)
    assert "3 to 24 players, and this match has 2" in await refusal((3, 24))


async def test_a_script_is_tried_at_the_size_of_the_cast(server):
    season = await ApiSeason.found(server, 3)
    await lobby_of(season, options={"script": script("a, b, c = players\nwait()\nfinish(a)")})


@pytest.mark.parametrize(("clock", "seconds"), [("", 60), ("86400", 86400), ("none", None)])
async def test_the_pages_clock_beats_the_scripts(server, clock, seconds):
    season = await ApiSeason.found(server, 3)
    room = await lobby_of(season, options={"script": DUEL}, clock=clock)
    assert (await season.host.table(room))["options"]["turn_seconds"] == seconds


async def test_the_seasons_page_leads_to_the_studio_and_its_sealed_script_opens_the_match(server):
    season = await ApiSeason.found(server, 3)
    assert texts(await season.host.get(f"/s/{season.id}"), f'a[href="/studio?season={season.id}"]')
    game = await Game.saved(season.host, {"run_by": "script", "script": ending_in("finish([])"), "sealed_script": True})
    assert location(await game.host(f"?season={season.id}")) == f"/s/{season.id}?game={game.key}"
    opened = await season.must("open-match", game=game.key, clock="600", guests=2, bot="casual")
    table = ok(await season.host.api("GET", f"/rooms/{opened['code']}"))
    assert [seat["bot"] for seat in table["seats"]] == [None, None, None, "casual", "casual"]
    assert (table["options"]["turn_seconds"], table["options"]["sealed_script"]) == (600, True)


async def test_a_saved_script_opens_the_death_match_that_it_was_chosen_for(server):
    season = await ApiSeason.found(server, 6)
    await season.must("record-main-match", game="Quiz", candidates=[4, 5])
    for candidate in (4, 5):
        await season.must("pick", candidate=candidate, opponent=candidate - 2)
    game = await Game.saved(season.host, {"run_by": "script", "script": DUEL})
    await season.must("open-match", game=game.key, candidate=5)
    assert [{*match["players"]} for match in (await season.read())["matches"] if match["code"]] == [{3, 5}]


async def test_a_script_can_be_pasted_into_the_rooms_lobby(server):
    season = await ApiSeason.found(server, 3, purses=[1, 2, 3])
    room = await lobby_of(season)
    too_many = {"script": ending_in("finish([])", (4, 9))}
    assert "4 to 9 players, not 3" in refused(await command(season.host, room, "configure", options=too_many), 422)
    ok(await command(season.host, room, "configure", options={"script": ending_in("pay(p[1], 1)\nfinish(p[0])")}))
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
    ok(await room.people[0].act(room, submit(1)))
    await season.until(lambda seen: garnets(seen) == [6, 3, 3])


async def test_a_sealed_script_is_nowhere_in_the_season_or_a_players_room(server):
    season = await ApiSeason.found(server, 3)
    room = await lobby_of(season, options={"script": DUEL + "# Moonlight", "sealed_script": True})
    at_the_season = ["", "/talk", "/export/season.json", "/export/results.csv", "/export/ledger.csv"]
    paths = [f"/s/{season.id}{rest}" for rest in at_the_season] + [f"/r/{room.code}", "/"]
    for has_started in (False, True):
        if has_started:
            ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
        for person in (season.people[0], server.public):
            answers = [await person.follow(path) for path in paths]
            answers += [await person.api("GET", path) for path in (season.path, f"/rooms/{room.code}")]
            assert all(answer.status_code == 200 and "Moonlight" not in answer.text for answer in answers)


async def test_a_host_who_plays_cannot_seal_the_script(server):
    season = await ApiSeason.found(server, 3)
    link = (await season.must("invite-co-host"))["link"]
    assert (await season.people[0].post(link.removeprefix(server.url))).is_redirect
    options = {"script": DUEL, "sealed_script": True}
    assert "You play" in refused(await season.send("open-match", by=0, game="house-game", options=options), 403)


@pytest.mark.parametrize(
    ("finish", "stage"),
    [
        ("finish([])", "main-match"),
        ("finish(p)", "main-match"),
        ("finish([], candidates=p)", "pick"),
        ("finish([], candidates=p[0])", "pick"),
        ("finish(p[1:], candidates=p[0])", "death-match"),
    ],
)
async def test_the_season_goes_on_after_an_odd_main_match(server, finish, stage):
    season = await ApiSeason.found(server, 4)
    assert (await play(season, ending_in(finish)))["stage"] == stage
    assert len(await results(season)) == 1


async def test_candidates_who_cannot_all_be_paired_are_left_for_the_host(server):
    season = await ApiSeason.found(server, 3)
    assert (await play(season, ending_in("finish([], candidates=p)")))["stage"] == "main-match"
    await season.must("amend", candidates=[0])
    await season.reaches("pick")


@pytest.mark.parametrize("finish", ["finish([])", "finish(p)", "finish([], candidates=p[0])"])
async def test_a_duel_without_one_winner_is_played_again(server, finish):
    season = await ApiSeason.found(server, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", opponent=2)
    assert (await play(season, ending_in(finish)))["stage"] == "death-match"
    assert (await play(season, DUEL))["stage"] == "main-match"


async def test_a_huge_balance_can_be_amended_and_taken_to_the_next_match(server):
    season = await ApiSeason.found(server, 4, purses=[0] * 4)
    await play(season, ending_in("for _ in range(100):\n    pay(p[0], 999)\nfinish([])"))
    refused(await season.send("amend", garnets=[[0, 99_901]]), 422)
    await season.must("amend", tokens=[1], garnets=[[0, 99_900], [1, 5]])
    seen = await play(season, ending_in("pay(p[0], -garnets(p[0]))\nfinish([])"))
    assert garnets(seen) == [99_900 - 999, 5, 0, 0]


async def test_a_match_that_ends_in_its_first_step_is_posted(server):
    season = await ApiSeason.found(server, 4)
    await season.start("house-game", options={"script": script("finish(players[0], candidates=players[3])")})
    await season.reaches("pick")
