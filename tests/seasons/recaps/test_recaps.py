"""An episode's recap tells what happened, and is made only from what is public."""

import re

from tests.moderation.operators import Operator
from tests.seasons.recaps.seasons import links, play_episode, play_to_the_end, recap_path, resigned_duel, shown
from tests.support.pages import location
from tests.support.season_api import ApiSeason


async def main_of(season, by):
    answer = await season.who(by).get(recap_path(season))
    assert answer.status_code == 200
    return "".join(answer.text.partition("<main")[2].split())


async def test_it_tells_the_episode_in_order(server):
    season = await ApiSeason.found(server, 5, format={"spare_token": True, "duel_bans": 1})
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[4])
    await season.must("pass-token", by=0, to=2)
    (match,) = (await season.must("pick", by=4, opponent=3))["matches"]
    await season.must("ban", by=4, game="ring-doctors")
    await season.must("end-bans", by=3)
    assert "ring-doctors" in match["draw"]["games"]
    assert (await shown(season, ".bout .beaten"), len(await shown(season, "#to-come"))) == ([], 1)
    room = await resigned_duel(season)

    assert await shown(season, "#main-match h2") == ["Main Match Quiz"]
    assert await shown(season, "#main-match .good b") == ["P0", "P2"]
    assert await shown(season, "#main-match .warn b") == ["P4"]
    assert await shown(season, ".bout b") == ["P4", "P3"]
    assert "P4 banned Ring Doctors." in (await shown(season, ".bout"))[0]
    assert await shown(season, ".bout .beaten b") == await shown(season, "#left b") == ["P4"]
    assert await shown(season, "#remaining b") == ["P0", "P1", "P2", "P3"]
    page = await server.public.get(recap_path(season))
    assert links(page, ".bout a, [rel=prev], [rel=next]") == [f"/replay/{room.watch_code}", recap_path(season, 2)]
    assert recap_path(season) in links(await server.public.get(f"/s/{season.id}"), "#story-panel a")
    for missing in (0, 3, "01", "final", "9" * 5000):
        assert (await server.public.get(recap_path(season, missing))).status_code == 404


async def test_secrets_and_a_live_match_change_no_byte_for_anyone(server):
    season = await ApiSeason.found(server, 4, format={"balances": "private"})
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", opponent=1)
    await season.must("write-recap", episode=1, text="So it begins.")

    async def pages():
        paths = recap_path(season), f"/s/{season.id}/episodes"
        return [(await season.who(by).get(path)).content for by in ("public", "host", 0, 3) for path in paths]

    before = await pages()
    await season.must("give", by=0, to=3, garnets=2)
    await season.must("adjust", player=1, garnets=5, reason="A secret prize")
    await season.must("grant", player=3, item="Idol", count=2, secret=True)
    await season.must("give-item", by=3, to=0, item="Idol", count=1)
    await season.must("say", by=0, channel="private-0-3", text="Trust me")
    await season.must("say", by=3, channel="confessional-3", text="I do not")
    await season.must("make-group", by=0, name="Pact", players=[3])
    assert await pages() == before
    room = await season.start("oxing-ring", clock="none")
    await room.people[0].bid(room, 3)
    assert await pages() == before

    assert await main_of(season, "public") == await main_of(season, 0) == await main_of(season, 3)
    assert re.subn('<pid="edit">.*?</p>', "", await main_of(season, "host")) == (await main_of(season, "public"), 1)


async def test_a_sealed_match_is_told_alike_to_its_dealer_its_players_and_strangers(server):
    season = await ApiSeason.found(server, 4, format={"balances": "private"})
    room = await season.start("among-ox", clock="none")
    await (await season.host.page(room)).must("end")
    await season.until(lambda seen: seen["matches"][0]["watch_code"] is None)
    (replay,) = links(await server.public.get(recap_path(season)), "#void a")
    assert (await server.public.get(replay)).status_code == 200
    assert await main_of(season, "public") == await main_of(season, 0)
    assert re.sub('<pid="edit">.*?</p>', "", await main_of(season, "host")) == await main_of(season, "public")


async def test_it_follows_amendments_and_corrections(server):
    season = await ApiSeason.found(server, 5)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[4])
    await season.must("amend", tokens=[1], candidates=[], eliminated=[3])
    assert await shown(season, "#main-match b") == ["P1", "P3"]
    await season.must("remove", player=2, reason="Rude")
    assert (await shown(season, "#left b"), await shown(season, "#left b", 2)) == (["P3"], ["P2"])
    for _ in range(2):
        await season.must("take-back", reason="Sorry")
    assert await shown(season, "#main-match, #left") == []
    assert (await server.public.get(recap_path(season, 2))).status_code == 404


async def test_it_follows_renames_and_erasure_and_credits_no_newcomer(server):
    season = await ApiSeason.found(server, 5)
    await play_episode(season)
    await (await Operator.of(server)).does("rename", person=season.people[1].id, to="Polite")
    location(await season.people[4].post("/me/delete"))
    await season.must("replace", player=0, name="Zed")
    assert await shown(season, ".bout b") == ["Former player", "Polite"]
    assert await shown(season, "#main-match .good .former + b") == ["P0"]
    assert await shown(season, "#remaining b") == ["P0", "Polite", "P2", "P3"]
    assert await shown(season, "#remaining b", 2) == ["Zed", "Polite", "P2", "P3"]


async def test_a_replay_that_an_operator_has_deleted_is_not_linked(server):
    season = await ApiSeason.found(server, 3)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[2])
    await season.must("pick", opponent=1)
    room = await resigned_duel(season)
    await (await Operator.of(server)).does("delete", kind="room", target=room.watch_code)
    assert links(await server.public.get(recap_path(season)), ".bout a") == []


async def test_the_final_tells_each_game_and_the_champion(server):
    season = await ApiSeason.found(server, 3)
    await play_episode(season)
    await season.must("record-duel", game="Go", winner=1)
    assert await shown(season, ".champion", "final") == []
    await play_to_the_end(season)
    assert await shown(season, ".outcome", "final") == ["P1 won.", "P0 won.", "P0 won."]
    assert (await shown(season, ".bout .figure .hint", "final"))[-2:] == ["2 wins", "1 win"]
    assert await shown(season, ".champion b", "final") == ["P0"]
