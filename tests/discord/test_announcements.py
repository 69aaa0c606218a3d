"""A season's announcements on Discord: whole, and deleted with their message."""

import pytest

from tests.discord.test_discord import ADDRESS, PATH, THREAD
from tests.support.clients import ok
from tests.support.pictures import markup, uploaded
from tests.support.season_api import ApiSeason
from tests.support.site import live_site
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("no_errors")


async def posting_season(site, mock):
    mock.receives_from(*(node.discord for node in site.sites))
    season = await ApiSeason.found(site, 4)
    await season.must("webhook", url=ADDRESS + THREAD)
    await mock.hears("Discord is on")
    return season


async def announce(season, text):
    await season.must("say", channel="announcements", text=text)
    return ok(await season.who("host").api("GET", f"{season.path}/messages"))[-1]["id"]


async def test_an_announcements_mention_pings_nobody_and_its_picture_and_its_pin_are_not_posted(tmp_path, mock):
    async with live_site(tmp_path) as site:
        season = await posting_season(site, mock)
        await season.people[0].post("/me/notifications", discord_id="1" * 18)
        message = await announce(season, f"Your turn, @P0 {markup(await uploaded(season.host))}")
        await season.must("pin-message", message=message)
        await announce(season, "The end")
        await mock.hears("The end")
    assert "P0 (picture)" in mock.text
    assert [word for word in ("@P0", "<@", "/pictures/", "pinned") if word in mock.text] == []


async def test_a_long_announcement_arrives_whole_and_all_its_posts_are_deleted_with_it(tmp_path, mock):
    text = "\n".join(f"{place}. 🐂 2*3*4 _moth_ \\" for place in range(100, 280)) + " end"
    async with live_site(tmp_path) as site:
        season = await posting_season(site, mock)
        message = await announce(season, text)
        await announce(season, "This one stays")
        await mock.hears("This one stays")
        _, *its_posts, _ = mock.posts
        assert f"**Announcement:** {text}\n" in mock.text
        await season.must("delete-message", message=message)
        await until(lambda: len(mock.deleted) == len(its_posts))
    assert len(its_posts) > 2
    assert sorted(mock.deleted) == [f"{PATH}/messages/{post.id}{THREAD}" for post in its_posts]


async def test_an_announcement_that_is_deleted_on_its_way_is_deleted_on_arriving(tmp_path, mock):
    async with live_site(tmp_path) as site:
        season = await posting_season(site, mock)
        mock.answering.clear()
        await season.must("delete-message", message=await announce(season, "Bo is the spy"))
        mock.answering.set()
        await until(lambda: mock.deleted)
    assert mock.deleted == [f"{PATH}/messages/{mock.posts[-1].id}{THREAD}"]


async def test_a_post_is_remembered_through_a_restart(tmp_path, mock):
    async with live_site(tmp_path) as site:
        season = await posting_season(site, mock)
        message = await announce(season, "Bo is the spy")

        async def is_noted():
            return (await site.season_state(f"/s/{season.id}")).chat.posted[-1].message.discord_posts

        await until(is_noted)
        await site.restart()
        mock.receives_from(*(node.discord for node in site.sites))
        await season.must("delete-message", message=message)
        await until(lambda: mock.deleted)
    assert mock.deleted == [f"{PATH}/messages/{mock.posts[1].id}{THREAD}"]
