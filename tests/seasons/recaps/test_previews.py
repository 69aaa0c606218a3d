"""Links and lists that spoil nothing."""

import io
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageChops

from app.pages.seasons.preview_picture import preview_picture
from tests.seasons.recaps.seasons import play_episode, play_to_the_end, recap_path, resigned_duel
from tests.support.pages import words
from tests.support.season_api import ApiSeason


async def preview(server, path):
    """All that a chat app reads of a link."""
    head = BeautifulSoup((await server.public.follow(path)).text, "html.parser").head
    tags = {tag.get("property") or tag.get("name"): tag.get("content") for tag in head.select("meta[content]")}
    tags.pop("htmx-config", None)
    picture = await server.public.get(tags["og:image"].removeprefix(server.url))
    assert picture.headers["Content-Type"] == "image/png"
    return tags | {"title": head.title.text, "picture": picture.content}


async def test_a_link_reads_the_same_from_the_start_to_the_champion(server):
    season = await ApiSeason.found(server, 4)
    paths = f"/s/{season.id}", f"/s/{season.id}/episodes", recap_path(season)
    at_first = [await preview(server, path) for path in paths]
    assert at_first[2]["og:title"] == "Spring · Episode 1"
    assert at_first[2]["picture"] == preview_picture("Spring", "Episode 1") != at_first[0]["picture"]
    await season.must("write-recap", episode=1, text="P3 is out")
    for _ in range(2):
        await play_episode(season)
        assert [await preview(server, path) for path in paths] == at_first

    final, listed = await preview(server, recap_path(season, "final")), (await server.public.get(paths[1])).text
    await play_to_the_end(season)
    assert [await preview(server, path) for path in paths] == at_first
    assert await preview(server, recap_path(season, "final")) == final
    assert (await server.public.get(paths[1])).text == listed
    assert not re.search(r"P\d", words(await server.public.get(paths[1])))


async def test_the_links_of_a_match_and_its_replay_name_nobody(server):
    season = await ApiSeason.found(server, 3)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[2])
    await season.must("pick", opponent=1)
    room = await resigned_duel(season)
    for path in (f"/r/{room.code}", f"/w/{room.watch_code}/own", f"/replay/{room.watch_code}"):
        tags = await preview(server, path)
        assert not re.search(r"\bP\d\b|Hana", str(tags | {"picture": ""})), path


@pytest.mark.parametrize(
    "title", ["W" * 60, "The quite remarkably long title of a season of many episodes", "🐂", "牛"]
)
def test_no_title_runs_into_the_art(title):
    drawn, blank = (Image.open(io.BytesIO(preview_picture(each, "Episode 24"))) for each in (title, ""))
    left, top, right, _ = ImageChops.difference(drawn, blank).getbbox() or (80, 80, 80, 80)
    assert (left > 40, top > 40, right < 800) == (True, True, True)
