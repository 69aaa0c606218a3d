"""A change to a season sends its page only what has changed, however long the season is."""

from tests.seasons.test_talk import talk_page
from tests.support.frames import OpenPage, swapped
from tests.support.season_api import ApiSeason


async def give(season, by, to):
    await season.must("give", by=by, to=to, garnets=1)


async def test_a_gift_sends_two_purses_and_its_own_lines(server):
    season = await ApiSeason.found(server, 4)
    page, sizes = await talk_page(season, "host", ""), []
    for exchanges in (4, 20):
        for _ in range(exchanges):
            await give(season, 0, 1)
            await give(season, 1, 0)
        await page.sync()
        await give(season, 2, 3)
        frame = await page.fresh()
        assert swapped(frame) == {"members-2", "members-3", "season-story", "ledger-lines"}
        sizes.append(len(frame))
    # Its lines' ids may have gained a digit.
    assert sizes[1] - sizes[0] <= 3


async def test_earlier_lines_hold_no_private_gift_of_others(server):
    season = await ApiSeason.found(server, 4, format={"balances": "private"})

    async def earlier(by, list):
        answer = await season.who(by).get(f"/s/{season.id}/earlier?list={list}&before=1000")
        assert answer.status_code == 200
        return OpenPage(answer.text).html()

    readers = [(by, list) for by in ("host", 1, 2, "public") for list in ("season-story", "ledger-lines")]
    before = {reader: await earlier(*reader) for reader in readers}
    await give(season, 0, 1)
    changed = [reader for reader in readers if await earlier(*reader) != before[reader]]
    assert changed == readers[:4]
