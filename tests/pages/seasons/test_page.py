"""Each person's page of a season opens on one sentence, and offers only what they can do."""

import re

from tests.support.season_api import ApiSeason

EVERYONE = ("host", 0, 1, 2, 3, 4, "public")


async def panel(season, by, name):
    html = (await season.who(by).get(f"/s/{season.id}")).text
    return re.search(rf'id="{name}-panel".*?(?=data-panel=|id="tabs")', html.replace(f'data-panel="{name}"', ""), re.S)[
        0
    ]


async def who_has_a_button(season):
    """Those with a button that stands out. Everyone must have one sentence, and nobody two such buttons."""
    found = []
    for by in EVERYONE:
        now = await panel(season, by, "now")
        buttons = re.findall(r'class="[^"]*\bprimary\b', now)
        assert (now.count('class="prompt'), len(buttons) <= 1) == (1, True), by
        found += [by] if buttons else []
    return found


async def test_each_step_of_an_episode_gives_its_button_to_whoever_it_waits_for(server):
    season = await ApiSeason.found(server, 5)
    assert await who_has_a_button(season) == ["host"]
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    assert await who_has_a_button(season) == [3]
    await season.must("pick", by=3, opponent=2)
    assert await who_has_a_button(season) == ["host"]
    await season.must("open-match", game="oxing-ring")
    assert await who_has_a_button(season) == [*EVERYONE]


async def test_a_player_is_told_whether_they_could_be_picked(server):
    season = await ApiSeason.found(server, 5)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    pages = {by: await panel(season, by, "now") for by in EVERYONE}
    assert [by for by in pages if "could be picked" in pages[by]] == [2, 4]
    assert [by for by in pages if "keeps you safe" in pages[by]] == [0, 1]


async def test_a_players_sheet_offers_only_the_gifts_and_conversations_that_are_open(server):
    season = await ApiSeason.found(server, 5)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    await season.must("remove", player=4, reason="Cheated", quit=False)

    async def offers(by):
        cast = await panel(season, by, "cast")
        return re.findall(r'id="give-(\d+)"', cast), re.findall(r'href="#talk/([\w-]+)"', cast)

    assert await offers(1) == (["0", "2", "3"], ["private-0-1", "confessional-1", "private-1-2", "private-1-3"])
    assert await offers("host") == ([], [f"confessional-{place}" for place in range(4)])
    assert await offers(4) == await offers("public") == ([], [])


async def test_a_host_is_sent_to_the_claim_links_while_a_match_cannot_open_without_them(server):
    season = await ApiSeason.found(server, 5, claimed=False)
    now = await panel(season, "host", "now")
    assert re.findall(r'primary"\s+href="([^"]+)"', now) == [f"/s/{season.id}/links"]
    assert (len(re.findall(r'class="[^"]*\bprimary', now)), "5 players to claim" in now) == (1, True)
