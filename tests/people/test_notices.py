"""The offer of a way back in, and "Already playing?"."""

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from app.storage.models import PLAYER, TOKEN
from tests.fixtures.loading import load_dump
from tests.people.browsers import Browser, link_of, newcomer
from tests.support.authenticator import Authenticator
from tests.support.lounge import LoungeSeason
from tests.support.pages import location, texts, words
from tests.support.season_api import ApiSeason
from tests.support.site import live_site


async def is_offered(person, path):
    return bool(texts(await person.get(path), "#way-back:not([hidden])"))


async def sign_in_from(browser, path, link):
    """Where a browser ends up that follows "Already playing?", and then opens its private link."""
    asked = BeautifulSoup((await browser.get(path)).text, "html.parser").select_one("#already-playing a")
    await browser.get(asked["href"])
    answer = await browser.post(link)
    while answer.status_code == 303:
        answer = await browser.get(location(answer))
    return answer.url.path


@pytest.mark.parametrize(("seconds", "is_slow"), [(60, False), (3600, True), (None, True)])
async def test_a_seat_brings_the_offer_only_in_a_slow_match(server, seconds, is_slow):
    room = await server.match(turn_seconds=seconds)
    assert await is_offered(room.people[1], f"/r/{room.code}") == is_slow


async def test_practice_against_a_bot_brings_no_offer(server):
    ada = await server.person("Ada")
    assert not await is_offered(ada, location(await ada.post("/practice/oxing-ring")))


@pytest.mark.parametrize("who", ["host", 0])
async def test_a_part_in_a_season_brings_the_offer(server, who):
    season = await ApiSeason.found(server, 1)
    assert await is_offered(season.who(who), f"/s/{season.id}")


async def test_the_offer_is_made_once(servers):
    season = await ApiSeason.found(servers, 1)
    await season.host.post("/me/offered")
    at_once = await is_offered(season.host, f"/s/{season.id}")
    await servers.restart()
    assert (at_once, await is_offered(season.host, f"/s/{season.id}")) == (False, False)


async def test_after_an_upgrade_only_those_without_a_link_are_due_the_offer(tmp_path, database_url):
    await load_dump("schema-0004", "0004", database_url, tmp_path)
    async with live_site(tmp_path, database_url, bot_pace=1e6) as server:
        linked = await server.site.database.read(select(TOKEN.c.player_id).where(TOKEN.c.kind == "link"))
        offered = await server.site.database.read(select(PLAYER.c.id).where(PLAYER.c.offered_at.is_not(None)))
    assert set(offered) == set(linked) != set()


@pytest.mark.parametrize("make_way", [link_of, lambda person: Authenticator().add(person)], ids=["link", "passkey"])
async def test_someone_with_a_way_back_gets_no_offer(server, make_way):
    season = await ApiSeason.found(server, 1)
    await make_way(season.host)
    assert not await is_offered(season.host, f"/s/{season.id}")


@pytest.mark.parametrize("path", ["/r/{code}", "/w/{watch_code}"])
async def test_signing_in_from_a_match_lands_at_the_seat(server, path):
    room = await server.match()
    assert await sign_in_from(Browser(server), path.format(**vars(room)), await link_of(room.host)) == f"/r/{room.code}"


async def test_signing_in_from_a_season_lands_at_the_season(server):
    season = await ApiSeason.found(server, 1)
    path = f"/s/{season.id}"
    assert await sign_in_from(Browser(server), path, await link_of(season.people[0])) == path


async def test_signing_in_from_a_watch_link_gives_a_stranger_no_room_code(server):
    room, link = await server.match(), await link_of(await server.person("Cy"))
    assert await sign_in_from(Browser(server), f"/w/{room.watch_code}", link) == f"/w/{room.watch_code}"


async def test_only_those_with_no_part_in_a_started_match_are_asked(server):
    lobby, match, guest = await server.lobby(), await server.match(), await server.person("Guest")
    visits = [(guest, match), (match.host, match), (guest, lobby)]
    asked = [bool(texts(await person.get(f"/r/{room.code}"), "#already-playing")) for person, room in visits]
    assert asked == [True, False, False]


async def test_a_seasons_own_people_are_not_asked_when_they_watch_its_duel(server):
    season = await LoungeSeason.found(server, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3])
    await season.must("pick", opponent=2)
    path = f"/w/{(await season.start('oxing-ring')).watch_code}"
    people = season.people[0], await season.viewer(), await server.person("Guest")
    assert [bool(texts(await each.get(path), "#already-playing")) for each in people] == [False, False, True]


@pytest.mark.parametrize("next", ["//example.invalid", "https://example.invalid", "/%5Cexample.invalid"])
async def test_signing_in_leads_only_to_this_site(server, next):
    browser = await newcomer(server, next)
    assert location(await browser.post(await link_of(await server.person("Ada")))) == "/"


async def test_a_pasted_link_is_opened(server):
    link = await link_of(await server.person("Ada"))
    assert location(await server.public.post("/sign-in", link=f" {server.url}{link}. ")) == link


async def test_a_pasted_link_of_another_kind_is_explained(server):
    assert "not a private link" in words(await server.public.post("/sign-in", link=f"{server.url}/me"), 422)
