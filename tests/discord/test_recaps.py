"""A season's post at the end of each episode."""

import re

from tests.discord.test_announcements import posting_season
from tests.seasons.recaps.seasons import play_to_the_end, recap_path
from tests.support.site import live_site


async def test_each_recap_is_linked_once_when_its_episode_ends(tmp_path, mock, no_errors):
    async with live_site(tmp_path, public_url="https://ringside.invalid") as site:
        season = await posting_season(site, mock)
        await play_to_the_end(season)
        await mock.hears("episodes/final")
    linked = re.findall(r"<https://ringside.invalid(\S+/episodes/\w+)>", mock.text)
    assert linked == [recap_path(season, key) for key in (1, 2, "final")]
    assert mock.text.index("is eliminated") < mock.text.index(linked[0]) < mock.text.index("Episode 2")
