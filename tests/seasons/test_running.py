"""A season that runs itself: its waits, its absent players, and a host who steps in."""

import time

import pytest

from app.rooms.commands.deleting import DeleteOrphan
from app.runtime.commands import SERVER
from engines.core.catalogue import find_game
from engines.season.unattended import TONIGHT
from tests.support.clients import ok
from tests.support.dates import moment
from tests.support.pages import location, words
from tests.support.scripts import script
from tests.support.self_running import SelfRunning
from tests.support.waiting import until

LISTS = {"main_matches": ["house-game/low-tide"], "duels": ["oxing-ring"]}


async def begun(server, players=4, **format):
    return await SelfRunning.begun(server, players, **LISTS | format)


async def at_pick(server, players=4, **format):
    """The last player is the Candidate, and only the host has a Token."""
    season = await begun(server, players, **format)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[players - 1])
    return season


async def at_duel(server, **format):
    """P3 against P2."""
    season = await at_pick(server, **format)
    await season.must("pick", by=3, opponent=2)
    return season, await season.lobby()


async def command(person, room, type, **fields):
    return await person.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})


def out(seen):
    return [member["player"] for member in seen["cast"] if member["eliminated"]]


def hour(day):
    return {"what": "hour", "until": f"2031-01-{day:02}T00:00:00.000Z"}


def seconds_to(text):
    return moment(text) - time.time()


async def test_nothing_opens_until_a_host_begins_and_then_it_starts_when_all_are_ready(server):
    season = await SelfRunning.gather(server, 3, **LISTS)
    assert (await season.read())["matches"][0]["code"] is None
    assert (await season.send("begin", by=1)).status_code == 403
    first, again = await season.must("begin"), await season.must("begin")
    assert first["matches"][0]["code"] == again["matches"][0]["code"]
    await season.ready(room := await season.lobby(), but=[0])
    assert (await season.look(room))["status"] == "lobby"
    await season.ready(room, but=[1, 2])
    table = await season.play(room)
    (result,) = (await season.until(lambda seen: seen["results"]))["results"]
    assert (result["game"], result["candidate"]) == ("Low Tide", f"P{table['view']['outcome']['candidates'][0]}")


async def test_begin_needs_the_format_and_three_players(server):
    for season in (await SelfRunning.gather(server, 3, runs_itself=False), await SelfRunning.gather(server, 3, 1)):
        assert (await season.send("begin")).status_code == 409


async def test_the_settings_are_checked_kept_exported_and_reset_by_null(server):
    season = await SelfRunning.gather(server, 3, **LISTS)
    for bad in ({"duels": ["among-ox"]}, {"main_matches": []}, {"daily_at": "7pm"}, {"zone": "Mars"}):
        assert (await season.send("set-format", **bad)).status_code == 422
    format = (await season.must("set-format", final_wins=1))["format"]
    assert format == format | LISTS | {"runs_itself": True}
    assert ok(await server.public.get(f"/s/{season.id}/export/season.json"))["settings"] == format
    assert "ring-doctors" in (await season.must("set-format", duels=None))["format"]["duels"]


async def test_a_pick_is_made_by_lot_and_death_matches_open_side_by_side_with_different_games(server):
    season = await begun(server, 6, duels=["oxing-ring", "ring-doctors"])
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[4, 5])
    await season.must("pick", by=4, opponent=1)
    matches = (await season.wait_for_season())["matches"]
    assert [match["players"] for match in matches] in ([[4, 1], [5, 2]], [[4, 1], [5, 3]])
    assert {(await season.look(season.room_of(match)))["game"] for match in matches} == {"oxing-ring", "ring-doctors"}


async def test_an_absent_host_costs_one_whole_wait_and_is_out_within_the_episode(server):
    season = await begun(server)
    await season.ready(room := await season.lobby(), but=[0])
    assert (await season.wait_out(room))["status"] == "playing"
    for person in room.people[1:]:
        table = ok(await person.act(room, season.any_action(await person.table(room))))
    assert table["turn"] > 1 or seconds_to(table["deadline"]) <= 6
    await season.play(room, but=[0])
    seen = await season.until(lambda seen: seen["results"])
    assert seen["results"][0]["candidates"] == ["P0"]
    if seen["stage"] == "pick":
        assert seconds_to(seen["wait"]["until"]) <= TONIGHT.grace + 1
        await season.wait_for_season()
    await season.ready(duel := await season.lobby(), but=[0])
    assert seconds_to((await season.look(duel))["starts_at"]) <= TONIGHT.grace + 1
    await season.wait_out(duel)
    assert out(await season.reaches("main-match")) == [0]


async def test_someone_who_is_away_can_come_back_and_is_waited_for_again(server):
    season = await begun(server)
    await season.ready(room := await season.lobby(), but=[3])
    await season.wait_out(room)
    assert "I am back" in words(await season.people[3].get(f"/r/{room.code}"))
    ok(await command(season.people[3], room, "reclaim"))
    for person in room.people[:3]:
        table = ok(await person.act(room, season.any_action(await person.table(room))))
    assert table["awaited"] == [3]
    assert seconds_to(table["deadline"]) > 6


async def test_someone_who_comes_late_and_makes_only_secret_moves_keeps_their_win(server):
    season = await begun(server)
    source = script(
        'offer(players, "Wave", then=lambda *_: None)\nwait()\nfinish([players[3]], candidates=[players[1]])'
    )
    await season.must("open-match", game="house-game", options={"script": source})
    await season.ready(room := await season.lobby(), but=[3])
    await season.wait_out(room)
    ok(await season.people[3].act(room, {"type": "use", "offer": "Wave"}))
    await season.wait_out(room)
    (result,) = (await season.until(lambda seen: seen["results"]))["results"]
    assert (result["winners"], result["candidates"]) == (["P3"], ["P1"])


async def test_a_duellist_who_stops_moving_forfeits_though_the_game_would_roll_for_them(server):
    season, room = await at_duel(server, duels=["ring-doctors"])
    await season.ready(room)
    table = await season.play(room, but=[2])
    assert table["turn"] <= 7
    assert out(await season.reaches("main-match")) == [2]


async def test_a_rivals_pick_of_a_fighter_does_not_make_a_walkover_of_someone_who_was_ready(server):
    season = await begun(server, duels=["ring-doctors"])
    await season.ready(room := await season.lobby(), but=[2])
    await season.wait_out(room)
    await season.play(room, but=[2])
    if (await season.until(lambda seen: seen["results"]))["stage"] == "pick":
        await season.wait_for_season()
    duel = await season.lobby()
    returning, rival = duel.people
    ok(await command(returning, duel, "ready"))
    choice = list(find_game("ring-doctors").seat_choices())[-1]
    table = ok(await command(rival, duel, "pick", seat=1, choice=choice))
    assert not table["seats"][0]["ready"]
    ok(await command(rival, duel, "ready"))
    assert (await season.wait_out(duel))["status"] == "playing"


async def test_a_lobby_shows_that_it_waits_for_the_host_too(server):
    season = await begun(server)
    await season.ready(room := await season.lobby(), but=[0])
    assert "Host Not ready" in words(await season.people[1].get(f"/r/{room.code}"))


async def test_a_lobby_says_who_lost_by_walkover(server):
    season, room = await at_duel(server)
    assert "Start the match" not in words(await season.host.get(f"/r/{room.code}"))
    await season.ready(room, but=[2])
    await season.wait_out(room)
    assert out(await season.reaches("main-match")) == [2]
    assert "P2 did not come in time" in words(await season.people[3].get(f"/r/{room.code}"))


async def test_it_pauses_itself_if_nobody_comes_and_any_player_goes_on_with_the_same_game(server):
    season = await begun(server, main_matches=None)
    options = (await season.wait_out(room := await season.lobby()))["options"]
    seen = await season.until(lambda seen: seen["running"] == "stopped")
    assert (seen["matches"][0]["code"], seen["wait"]) == (None, None)
    stranger = await server.person("Zed")
    assert (await stranger.api("POST", f"{season.path}/commands", {"type": "resume"})).status_code == 403
    await season.must("resume", by=2)
    assert (await season.look(await season.lobby(after=room)))["options"] == options


async def test_it_pauses_itself_if_everyone_stops_moving(server):
    season = await begun(server)
    await season.ready(room := await season.lobby())
    await season.play(room, turns=1)
    await season.play(room, but=range(4))
    assert (await season.until(lambda seen: seen["running"] == "stopped"))["results"] == []


async def test_if_neither_comes_to_a_death_match_twice_its_candidate_is_out(server):
    season, room = await at_duel(server)
    await season.wait_out(room)
    assert out(await season.until(lambda seen: seen["running"] == "stopped")) == []
    await season.must("resume", by=1)
    await season.wait_out(await season.lobby(after=room))
    assert out(await season.reaches("main-match")) == [3]


@pytest.mark.parametrize("comes", [True, False])
async def test_an_unclaimed_place_is_waited_for_once(server, comes):
    season = await SelfRunning.gather(server, 4, unclaimed=1, **LISTS)
    assert (await season.must("begin"))["wait"]["what"] == "claims"
    await (season.claim_next() if comes else season.wait_for_season())
    assert len((await season.lobby()).people) == 3 + comes


async def test_a_place_that_loses_its_player_in_a_lobby_is_removed(server):
    season = await begun(server)
    await season.ready(room := await season.lobby(), but=[3])
    await season.must("replace", player=3)
    await season.wait_out(room)
    await season.until(lambda seen: seen["wait"])
    await season.wait_for_season()
    assert (await season.lobby()).people == season.people[:3]


async def own_script(season, body, seats):
    """Opens a script in place of the game that was drawn, and has everyone answer its question."""
    source = script(f'ask_all(players, choice("Go?", ["Yes", "No"]))\n{body}', seats=seats)
    seen = await season.must("open-match", game="house-game", options={"script": source})
    await season.ready(room := season.room_of(seen["matches"][0]))
    assert (await season.look(room))["deadline"]
    return room


async def test_a_drawn_duel_is_played_again_and_then_decided_by_lot(server):
    season, room = await at_duel(server)
    await season.play(room := await own_script(season, "finish([])", 2))
    await season.lobby(after=room)
    assert out(await season.read()) == []
    await season.play(await own_script(season, "finish([])", 2))
    assert out(await season.reaches("main-match")) in ([2], [3])


async def test_a_duel_that_is_lost_on_time_before_any_move_counts(server):
    season, _ = await at_duel(server)
    source = script('ask(players[0], choice("Go?", ["Yes", "No"]), default=None)\nfinish([players[1]])', seats=2)
    seen = await season.must("open-match", game="house-game", options={"script": source})
    await season.ready(room := season.room_of(seen["matches"][0]))
    await season.wait_out(room)
    seen = await season.until(lambda seen: out(seen) or seen["running"] == "stopped")
    assert (out(seen), seen["running"]) == ([3], "running")


async def test_a_match_whose_script_fails_is_played_again(server):
    season = await begun(server)
    room = await own_script(season, "ask_all(players, choice('On?', ['Yes', 'No']))\nplayers[9]", 4)
    for person in room.people * 2:
        await person.act(room, season.any_action(await person.table(room)))
    assert (await season.look(room))["paused"]
    await server.skip(TONIGHT.ready + 1)
    assert (await season.look(await season.lobby(after=room)))["options"]["title"] == "Low Tide"


async def test_a_match_that_is_lost_or_ended_is_played_again_until_the_third_time(server):
    season = await begun(server)
    room = await season.lobby()
    await server.site.rooms.send(room.code, SERVER, DeleteOrphan())
    for _ in range(2):
        await season.ready(room := await season.lobby(after=room))
        ok(await command(season.host, room, "end"))
    await season.until(lambda seen: seen["running"] == "stopped")


async def test_a_pause_stops_the_waits_until_it_runs_out(server):
    season = await begun(server)
    room = await season.lobby()
    await season.must("pause")
    await season.until(lambda seen: seen["matches"][0]["starts_at"] is None)
    assert (await season.send("resume", by=1)).status_code == 403
    assert (await season.wait_for_season())["running"] == "stopped"
    await season.must("resume", by=1)
    assert (await season.lobby()).code == room.code


async def test_a_room_that_its_host_paused_and_left_goes_on(server):
    season = await begun(server)
    await season.ready(room := await season.lobby())
    assert ok(await command(season.host, room, "pause"))["paused"]
    await server.skip(TONIGHT.pause + 1)

    async def goes_on():
        return not (await season.look(room))["paused"]

    await until(goes_on)


async def test_an_undo_pauses_it_and_clears_the_lobby_that_depended_on_it(server):
    season, room = await at_duel(server)
    seen = await season.must("take-back", reason="A slip")
    assert (seen["running"], seen["stage"]) == ("paused", "pick")
    assert (await season.people[3].api("POST", f"/rooms/{room.code}/seats", {})).status_code == 409
    await season.must("amend", tokens=[1], candidates=[2])
    assert (await season.must("pick", candidate=2, opponent=0))["matches"][0]["code"] is None
    await season.must("begin")
    assert (await season.lobby()).people == [season.people[2], season.host]


async def test_a_match_in_play_does_not_make_way_until_it_is_called_off_which_pauses(server):
    season, room = await at_duel(server)
    await season.ready(room)
    await season.until(lambda seen: seen["matches"][0]["starts_at"] is None)
    assert (await season.send("record-duel", game="Darts", winner=2)).status_code == 409
    seen = await season.must("call-off", code=room.code)
    assert (seen["running"], seen["matches"][0]["code"]) == ("paused", None)


async def test_a_host_who_plays_learns_no_secret_and_cannot_stop_the_clocks(server):
    season, room = await at_duel(server, balances="private", duels=["house-game/salt-and-pepper"])
    await season.must("say", by=1, channel="confessional-1", text="I will betray P0")
    assert ok(await season.host.api("GET", f"{season.path}/messages")) == []
    assert [member["garnets"] for member in (await season.read())["cast"]] == [6, None, None, None]
    assert (await season.send("adjust", player=1, garnets=-99, reason="Peek")).status_code == 403
    assert (await season.send("amend", candidates=[3], garnets=[[1, -99]])).status_code == 403
    assert (await command(season.host, room, "deal", on=True)).status_code == 403
    assert (await command(season.host, room, "configure", options={"turn_seconds": None})).status_code == 409
    assert (await command(season.host, room, "schedule-start")).status_code == 409
    seed = (await server.season_state(season.id)).running.seed
    for path in (f"/s/{season.id}", f"/s/{season.id}/export/season.json", f"/r/{room.code}"):
        assert seed not in (await season.host.get(path)).text


@pytest.mark.parametrize(
    ("type", "fields"), [("take-back", {"reason": "Peek"}), ("amend", {"candidates": [3], "garnets": []})]
)
async def test_a_refused_undo_tells_a_playing_host_nothing_of_private_gifts(server, type, fields):
    season = await begun(server, balances="private")
    await season.must("record-main-match", game="Quiz", tokens=[1], candidates=[3], garnets=[[1, 5]])
    await season.must("give", by=1, to=2, garnets=9)
    when_spent = await season.send(type, **fields)
    await season.must("give", by=2, to=1, garnets=9)
    when_kept = await season.send(type, **fields)
    assert (when_spent.status_code, when_spent.text) == (403, when_kept.text)
    await season.must("amend", tokens=[0], candidates=[3])
    await season.must("pick", by=3, opponent=2)
    assert (await season.must("take-back", reason="A slip"))["stage"] == "pick"


async def test_open_match_refuses_a_ready_made_game_that_has_too_few_seats(server):
    season = await SelfRunning.gather(server, 3, runs_itself=False)
    answer = await season.send("open-match", game="house-game/salt-and-pepper")
    assert (answer.status_code, "at most 2" in answer.text) == (422, True)
    assert '<option value="house-game/salt-and-pepper"' not in (await season.host.get(f"/s/{season.id}")).text


@pytest.mark.parametrize(("pace", "daily_at"), [("tonight", None), ("daily", "20:30")])
async def test_the_form_makes_one_whose_host_is_in_the_cast(server, pace, daily_at):
    host = await server.person("Hana")
    path = location(await host.post("/seasons/new", title="Spring", pace=pace, hour="20:30", zone="Asia/Seoul"))
    seen = ok(await host.api("GET", path.replace("/s/", "/seasons/")))
    assert (seen["format"]["runs_itself"], seen["format"]["daily_at"], seen["player"]) == (True, daily_at, 0)


async def test_a_restart_keeps_the_room_and_gives_the_downtime_back(server, dates):
    season = await begun(server)
    room = await season.lobby()
    await dates.down_until("2031-01-06T15:00Z")
    seen = await season.until(lambda seen: seconds_to(seen["matches"][0]["starts_at"]) > 0)
    assert (seen["running"], seen["matches"][0]["code"]) == ("running", room.code)


async def test_a_match_a_day_opens_each_episode_at_its_hour_with_nobody_looking(server, dates):
    season = await begun(server, daily_at="19:00", zone="America/New_York")
    assert (await season.read())["wait"] == hour(7)
    await dates.down_until("2031-01-06T23:00Z")
    await dates.reach("2031-01-07T00:00:01Z")

    async def has_opened():
        return season.id in await server.site.season_lists.with_open_match()

    await until(has_opened)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    await season.must("pick", by=3, opponent=2)
    await season.lobby()
    assert (await season.must("record-duel", game="Darts", winner=2))["wait"] == hour(8)
    await dates.down_until("2031-01-08T05:00Z")
    await season.until(lambda seen: seen["wait"] == hour(9))


async def test_players_are_called_to_a_match_and_to_a_season_that_has_paused_itself(pushing, push_service):
    season = await SelfRunning.gather(pushing, 3, **LISTS)
    phone = await push_service.phone(season.people[1])
    await season.must("begin")
    room = await season.lobby()
    assert (await phone.shows("A match is waiting for you"))["path"] == f"/r/{room.code}"
    await season.wait_out(room)
    assert (await phone.shows("The season waits for someone to go on"))["path"] == f"/s/{season.id}"
