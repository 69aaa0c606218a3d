"""Seasons, as a program runs them."""

import pytest

from tests.support.clients import Room, ok, refused
from tests.support.season_api import ApiSeason

RESULT = {"game": "Quiz", "tokens": [0, 1], "candidates": [4, 5], "garnets": [[0, 5], [5, -1]]}


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 6)


async def side_by_side(season):
    await season.must("record-main-match", **RESULT)
    await season.must("pick", by=4, candidate=4, opponent=2)
    return await season.must("pick", candidate=5, opponent=3)


async def test_a_new_season_has_the_format_that_was_given(server):
    seen = await (await ApiSeason.found(server, 3, garnets=2, format={"final_wins": 3})).read()
    assert (seen["stage"], seen["format"]["final_wins"], seen["cast"][2]["garnets"]) == ("main-match", 3, 2)


@pytest.mark.parametrize(
    "body",
    [
        {"title": " "},
        {"title": "A", "garnets": -1},
        {"title": "A", "format": {"final_wins": 5}},
        {"title": "A", "format": {"prize": 1}},
    ],
)
async def test_a_bad_season_is_refused(server, body):
    refused(await (await server.person("Hana")).api("POST", "/seasons", body), 422)


async def test_the_25th_name_is_refused(server):
    season = await ApiSeason.found(server, 24, claimed=False)
    assert "at most 24" in refused(await season.send("add-cast", players=[{"name": "Zed"}]), 422)


async def test_a_result_posts_its_garnets_and_asks_for_picks(season):
    seen = await season.must("record-main-match", **RESULT)
    assert [player["garnets"] for player in seen["cast"]] == [11, 6, 6, 6, 6, 5]
    assert seen["picks"] == [{"candidate": 4, "opponents": [2, 3, 5]}, {"candidate": 5, "opponents": [2, 3, 4]}]


async def test_the_results_name_every_candidate_and_opponent(season):
    (result,) = (await side_by_side(season))["results"]
    assert (result["candidates"], result["opponents"]) == (["P4", "P5"], ["P2", "P3"])


async def test_a_candidate_cannot_pick_for_another(season):
    await season.must("record-main-match", **RESULT)
    refused(await season.send("pick", by=4, candidate=5, opponent=2), 403)


async def test_a_command_that_is_not_due_is_a_conflict(season):
    refused(await season.send("record-duel", game="Go", winner=0, loser=1), 409)


async def test_a_duel_needs_the_two_who_are_due_to_play(season):
    await side_by_side(season)
    refused(await season.send("record-duel", game="Go", winner=4, loser=3), 422)


async def test_death_matches_are_played_side_by_side_across_a_restart(live):
    season = await ApiSeason.found(live, 6)
    await side_by_side(season)
    rooms = [await season.start("oxing-ring", candidate=candidate) for candidate in (4, 5)]
    await live.restart()
    await season.people[3].resign(rooms[1])
    await season.people[4].resign(rooms[0])
    seen = await season.reaches("main-match")
    assert [player["garnets"] for player in seen["cast"]] == [11, 6, 8, 0, 0, 7]


async def test_only_its_players_and_the_hosts_are_told_a_rooms_code(season):
    await side_by_side(season)
    code = (await season.must("open-match", game="oxing-ring", candidate=5))["code"]
    told = [(await season.read(by))["matches"][1]["code"] for by in ("host", 3, 2, "public")]
    assert told == [code, code, None, None]


async def test_options_reach_the_room_but_cannot_set_its_garnets(season):
    refused(await season.send("open-match", game="house-game", options={"garnets": [9] * 6}), 403)
    room = await season.start("house-game", options={"title": "Auction"})
    assert (await season.host.table(room))["options"]["title"] == "Auction"


async def test_a_game_without_enough_seats_is_refused(server):
    season = await ApiSeason.found(server, 13)
    assert "Choose house-game" in refused(await season.send("open-match", game="among-ox"), 422)


async def test_a_dealt_duel_is_won_by_whoever_the_dealer_names(season):
    await side_by_side(season)
    room = await season.start("house-game", candidate=4)
    ok(await season.host.act(room, {"type": "finish", "winners": [1]}))
    await season.until(lambda seen: seen["cast"][4]["eliminated"])


async def test_a_posted_result_is_amended_and_keeps_its_replay(season):
    room = await season.start("house-game")
    ok(await season.host.act(room, {"type": "finish", "winners": [0], "candidates": [1]}))
    (posted,) = (await season.reaches("pick"))["results"]
    seen = await season.must("amend", tokens=[0], eliminated=[1])
    assert (seen["results"][0]["replay"], seen["results"][0]["eliminated"]) == (posted["replay"], ["P1"])
    assert [player["garnets"] for player in seen["cast"][:2]] == [11, 0]


async def test_a_result_is_amended_after_a_player_has_quit(season):
    await season.must("record-main-match", **RESULT)
    await season.must("remove", by=4, player=4, reason="Exams")
    seen = await season.must("amend", tokens=[0, 1], candidates=[3])
    assert (seen["picks"], seen["cast"][4]["eliminated"]) == ([{"candidate": 3, "opponents": [2, 5]}], True)


async def test_a_match_is_called_off_by_the_time_of_the_answer(season):
    code = (await season.must("open-match", game="house-game"))["code"]
    assert (await season.must("call-off", code=code))["matches"][0]["code"] is None


async def test_a_repeated_call_off_spares_the_next_match(season):
    first = (await season.must("open-match", game="house-game"))["code"]
    await season.must("call-off", code=first, id="a")
    second = (await season.must("open-match", game="house-game"))["code"]
    assert (await season.must("call-off", code=first, id="a"))["matches"][0]["code"] == second


async def test_a_player_cannot_call_a_match_off(season):
    code = (await season.must("open-match", game="house-game"))["code"]
    refused(await season.send("call-off", by=0, code=code), 403)


async def test_only_its_players_are_taken_to_the_last_of_several_death_matches(season):
    await side_by_side(season)
    await season.must("open-match", game="oxing-ring", candidate=5)
    await season.must("record-duel", game="Go", winner=4)
    taken = [
        by for by in ("host", 2, 3, "public") if "data-match" in (await season.who(by).get(f"/s/{season.id}")).text
    ]
    assert taken == [3]


async def test_a_player_can_remove_only_themselves(season):
    refused(await season.send("remove", by=0, player=1, reason="Rival"), 403)
    seen = await season.must("remove", by=0, player=0, reason="Exams")
    assert seen["removals"] == [{"name": "P0", "episode": 1, "how": "quit", "reason": "Exams"}]


async def test_a_removal_calls_off_the_room_of_its_death_match(season):
    await side_by_side(season)
    room = await season.start("oxing-ring", candidate=4)
    await season.must("remove", player=2, reason="Cheated")
    await (await season.people[4].page(room)).see("abandoned")
    assert [match["players"] for match in (await season.read())["matches"]] == [[5, 3]]


async def test_a_main_match_that_has_not_started_is_opened_again_after_a_removal(season):
    await season.must("open-match", game="house-game")
    await season.must("remove", player=2, reason="Gone")
    await season.until(lambda seen: seen["matches"][0]["code"] is None)
    assert len((await season.host.table(await season.start("house-game")))["seats"]) == 5


async def test_someone_expelled_from_a_main_match_cannot_play_on(season):
    room = await season.start("house-game")
    await season.must("remove", player=2, reason="Cheated")
    await (await season.host.page(room)).see("P2 no longer has a place")
    refused(await season.people[2].act(room, {"type": "give", "to": 0, "garnets": 6}), 403)
    refused(await season.people[2].api("POST", f"/rooms/{room.code}/commands", {"type": "reclaim"}), 403)


async def test_someone_whose_removal_is_taken_back_gets_their_seat_again(season):
    room = await season.start("house-game")
    page = await season.people[2].page(room)
    await season.must("remove", player=2, reason="Cheated")
    await page.see("P2 no longer has a place")
    await season.must("take-back", reason="Cleared")
    await page.see("P2 is back in their seat")
    await page.must("reclaim")
    assert (await season.people[2].table(room))["seat"] == 2


async def test_a_season_takes_several_co_hosts_at_once(server, season):
    links = [(await season.must("invite-co-host"))["link"] for _ in range(3)]
    for number, link in enumerate(links):
        body = {"type": "become-co-host", "token": link.rpartition("/")[2]}
        ok(await (await server.person(f"Co{number}")).api("POST", f"{season.path}/commands", body))
    assert list((await season.read("host"))["co_hosts"].values()) == ["Co0", "Co1", "Co2"]


async def test_a_co_host_can_deal_in_place_of_a_dealer_who_has_gone(server, season):
    co = await server.person("Co")
    await co.post((await season.must("invite-co-host"))["link"].removeprefix(server.url))
    room = await season.start("house-game")
    await co.post(f"/s/{season.id}/match/host")
    ok(await co.act(room, {"type": "finish"}))


async def test_each_post_with_an_id_is_applied_once_across_a_restart(stored):
    hana, ada = await stored.person("Hana"), await stored.person("Ada")

    async def run():
        made = ok(await hana.api("POST", "/seasons", {"title": "Spring", "id": "1"}))
        path, cast = f"/seasons/{made['id']}", [{"name": name} for name in "ABC"]
        added = ok(await hana.api("POST", f"{path}/commands", {"type": "add-cast", "players": cast, "id": "2"}))
        claim = {"token": added["claim_links"][1].rpartition("/")[2], "id": "3"}
        claimed = ok(await ada.api("POST", f"{path}/claims", claim))
        ok(await ada.api("POST", f"{path}/commands", {"type": "give", "to": 0, "garnets": 2, "id": "4"}))
        result = {"type": "record-main-match", "game": "Go", "tokens": [0], "candidates": [], "id": "5"}
        return made, added["claim_links"], claimed, ok(await hana.api("POST", f"{path}/commands", result))

    first = await run()
    await stored.restart()
    assert await run() == first


async def test_opening_a_match_again_gives_the_same_room(season):
    codes = [(await season.must("open-match", game="among-ox", id="a"))["code"] for _ in range(2)]
    assert (await season.host.table(Room(codes[0], None, None, None)))["status"] == "lobby"
    assert codes[0] == codes[1]
