"""The spare Token, through the API and the pages."""

from tests.support.clients import refused
from tests.support.season_api import ApiSeason
from tests.support.seasons import Season
from tests.support.self_running import SelfRunning

WON_ALONE = {"game": "Quiz", "tokens": [1], "candidates": [3]}


async def test_the_winner_passes_it_and_the_exports_tell_of_it_after_a_restart(live):
    season = await ApiSeason.found(live, 5, format={"spare_token": True})
    seen = await season.must("record-main-match", **WON_ALONE)
    assert (seen["stage"], seen["picks"], seen["token"]) == ("token", [], {"winner": 1, "players": [0, 2, 4]})
    refused(await season.send("pass-token", by=2, to=2), 403)
    refused(await season.send("pass-token", by=1, to=3), 422)
    refused(await season.send("pick", by=3, opponent=2), 409)
    await season.must("pass-token", by=1, to=2)
    refused(await season.send("pass-token", by=1, to=0), 409)
    await live.restart()
    seen = await season.read()
    assert (seen["token"], seen["picks"]) == (None, [{"candidate": 3, "opponents": [0, 4]}])
    assert (seen["results"][0]["winners"], seen["results"][0]["spare_token"]) == (["P1"], "P2")
    heading, row = (await live.public.get(f"/s/{season.id}/export/results.csv")).text.splitlines()
    assert (heading.split(",")[-1], row.split(",")[-1]) == ('"spare_token"', '"P2"')


async def test_the_page_offers_it_to_the_winner_and_the_host_alone(server):
    season = await Season.found(server)
    await season.desk.must("set-format", spare_token="true")
    await season.advance("record-main-match", **WON_ALONE)
    offered = ['id="pass-token-1"' in (await each.get(season.path)).text for each in (season.host, *season.people)]
    assert offered == [True, False, True, False, False]
    assert "Your spare Token" in (await season.people[1].get("/")).text
    assert "data-my-turn" in (await season.people[1].get(f"{season.path}/sequel")).text
    await season.desk.must("pass-token", to=0)
    assert "The spare went to Ada." in await season.text()
    assert "For Bo, the host passed the spare Token of Life to Ada." in await season.text()


async def test_a_season_that_runs_itself_passes_it_by_lot_and_then_waits_for_the_pick(server):
    season = await SelfRunning.begun(server, 5, spare_token=True)
    assert (await season.must("record-main-match", **WON_ALONE))["wait"]["what"] == "token"
    seen = await season.wait_for_season()
    assert (seen["stage"], seen["wait"]["what"]) == ("pick", "pick")
    assert seen["results"][0]["spare_token"] in ("P0", "P2", "P4")
