"""What a season opens on once it is over."""

import time

import pytest

from tests.moderation.operators import Operator
from tests.seasons.recaps.seasons import links, play_to_the_end, recap_path, resigned_duel
from tests.support.pages import texts
from tests.support.season_api import ApiSeason
from tests.support.site import live_site


async def test_a_finished_season_opens_on_it_until_the_result_is_taken_back(server):
    season = await ApiSeason.found(server, 5)
    await play_to_the_end(season)
    page = await server.public.get(f"/s/{season.id}")
    assert texts(page, ".champion b") == ["P0"]
    assert texts(page, "#order b") == ["P0", "P1", "P2", "P3", "P4"]
    assert (texts(page, "#honours b"), texts(page, "#honours bdi")[:2]) == (["3", "3", "1"], ["P0", "P1"])
    assert links(page, "#recaps a") == [recap_path(season, key) for key in (1, 2, 3, "final")]
    assert len(texts(page, "#progress tbody tr")) == 5
    assert "htmx" not in page.text
    assert texts(await season.host.get(f"/s/{season.id}?live=1"), "#tools")
    await season.must("take-back", reason="Sorry")
    assert texts(await server.public.get(f"/s/{season.id}"), "#order") == []


@pytest.mark.one_node
async def test_every_link_outlasts_every_kind_of_expiry(tmp_path):
    days = {f"expire_{what}_days": 1 for what in ("lobbies", "matches", "chat", "guests")}
    async with live_site(tmp_path, **days) as server:
        season = await ApiSeason.found(server, 3)
        await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[2])
        await season.must("pick", opponent=1)
        room = await resigned_duel(season)
        await play_to_the_end(season)
        await server.restart()
        await server.site.expiry.run(time.time() + 10**6)
        pages = [await server.public.get(path) for path in (f"/s/{season.id}", recap_path(season))]
        linked = {link for page in pages for link in links(page, "main a")}
        assert f"/replay/{room.watch_code}" in linked
        assert [link for link in linked if (await server.public.get(link)).status_code != 200] == []


async def test_an_invite_only_site_shows_none_of_it_to_strangers(tmp_path):
    async with live_site(tmp_path) as server:
        season = await ApiSeason.found(server, 3)
        await play_to_the_end(season)
        await (await Operator.of(server)).does("mode", mode="invited")
        for tail in ("", "/preview.png", "/episodes", "/episodes/1", "/episodes/1/preview.png"):
            answers = [await person.get(f"/s/{season.id}{tail}") for person in (server.public, season.people[2])]
            assert [answer.is_success for answer in answers] == [False, True], tail
