"""The home page leads with what waits for you."""

import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.games.house_game.studio.saved.authors import Game
from tests.notifications.test_calls import DAY, command, dealt
from tests.pages.catalogue.test_catalogue import found_in
from tests.support.clients import ok
from tests.support.lounge import LoungeSeason
from tests.support.pages import texts
from tests.support.season_api import ApiSeason
from tests.support.waiting import until

ROWS = ".agenda li"


async def waiting(person):
    page = await person.get("/")
    return list(zip(texts(page, f"{ROWS} b"), texts(page, f"{ROWS} .tag"), strict=True))


async def others(person):
    """The tags of their matches that do not wait for them."""
    return texts(await person.get("/"), "#own-lists .tag")


async def challenge(server, ada, game, seconds):
    room = await server.lobby(game, ("Bo",), turn_seconds=seconds)
    ok(await ada.api("POST", f"/rooms/{room.code}/seats", {}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def test_the_soonest_deadline_comes_first_across_matches_and_seasons(live):
    season = await ApiSeason.found(live, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    ada = season.people[3]
    rooms = [await challenge(live, ada, "oxing-ring", seconds) for seconds in (DAY, None, 3600, 3 * DAY)]
    page = (await ada.get("/")).text
    places = [page.index(f'href="/r/{rooms[number].code}"') for number in (2, 0, 3)]
    places += [page.index(f'href="/s/{season.id}"'), page.index(f'href="/r/{rooms[1].code}"'), page.index('id="code"')]
    assert places == sorted(places)


async def test_a_match_leaves_it_once_they_have_moved(live):
    room = await challenge(live, ada := await live.person("Ada"), "oxing-ring", DAY)
    assert await waiting(ada) == [("Oxing Ring", "Your turn")]
    ok(await ada.bid(room, 1))
    assert await waiting(ada) == []


async def test_a_paused_match_waits_for_nobody_and_says_so(live):
    room = await live.match(turn_seconds=DAY)
    await command(room.host, room, "pause")
    assert (await waiting(room.people[1]), await others(room.people[1])) == ([], ["Paused"])


async def test_a_seat_that_was_left_calls_nobody_until_it_is_taken_back(live):
    room = await live.match(turn_seconds=DAY)
    bo = room.people[1]
    await command(bo, room, "leave")
    assert (await waiting(bo), await others(bo)) == ([], ["You left"])
    await command(bo, room, "reclaim")
    assert await waiting(bo) == [("Oxing Ring", "Your turn")]


async def test_a_match_that_stands_still_at_a_left_seat_waits_for_its_host(live):
    room = await live.match(turn_seconds=None)
    ok(await room.host.bid(room, 1))
    await command(room.people[1], room, "leave")
    assert await waiting(room.host) == [("Oxing Ring", "Seat to fill")]


async def test_a_lobby_stays_listed_and_asks_whoever_lost_their_ready_mark(live, monkeypatch):
    monkeypatch.setattr("app.rooms.listing.OWN_LOBBY_HOURS", 0)
    room = await live.lobby()
    assert (await waiting(room.host), await others(room.people[1])) == (
        [("Oxing Ring", "Yours to start")],
        ["In the lobby"],
    )
    await command(room.host, room, "configure", options={"turn_seconds": DAY})
    assert (await others(room.host), await waiting(room.people[1])) == (["In the lobby"], [("Oxing Ring", "Get ready")])


@pytest.mark.parametrize(("seconds", "listed"), [(60, []), (DAY, ["In the lobby"])])
async def test_an_old_lobby_that_nobody_has_joined_stays_only_if_it_is_slow(live, monkeypatch, seconds, listed):
    monkeypatch.setattr("app.rooms.listing.OWN_LOBBY_HOURS", 0)
    room = await live.lobby(names=["Ada"], turn_seconds=seconds)
    assert await others(room.host) == listed


async def test_a_season_is_listed_once(live):
    season = await ApiSeason.found(live, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    for person in season.people[2:]:
        assert (await person.get("/")).text.count(f'href="/s/{season.id}"') == 1


async def test_a_season_waits_for_its_host_and_then_for_the_players_of_its_match(live):
    season = await ApiSeason.found(live, 4)
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    assert (await waiting(season.host), await waiting(season.people[3])) == ([], [("Spring", "Your pick")])
    await season.must("pick", by=3, opponent=2)
    assert (await waiting(season.host), await waiting(season.people[3])) == ([("Spring", "Yours to open")], [])
    await season.must("open-match", game="oxing-ring")
    assert [await waiting(person) for person in season.people[1:3]] == [[], [("Oxing Ring", "Get ready")]]


async def test_a_seasons_lobby_stays_however_long_it_waits(live, monkeypatch):
    monkeypatch.setattr("app.rooms.listing.OWN_LOBBY_HOURS", 0)
    season = await ApiSeason.found(live, 4)
    await season.must("open-match", game="among-ox")
    assert await waiting(season.people[0]) == [("Among Ox", "Get ready")]


async def test_a_closed_round_waits_for_its_dealer(pushing, push_service):
    room, _ = await dealt(pushing, push_service)
    assert await waiting(room.host) == []
    await pushing.skip(DAY + 1)
    assert [label for _, label in await until(lambda: waiting(room.host))] == ["Your deal"]


async def test_a_scheduled_lobby_stays_with_its_time(live, monkeypatch):
    monkeypatch.setattr("app.rooms.listing.OWN_LOBBY_HOURS", 0)
    room, start = await live.lobby(), datetime.now(UTC) + timedelta(days=7)
    await command(room.host, room, "schedule-start", at=f"{start:%Y-%m-%dT%H:%M}", zone="UTC")
    assert await waiting(room.people[1]) == [("Oxing Ring", "Scheduled")]
    assert f'datetime="{start:%Y-%m-%dT%H:%M}' in (await room.people[1].get("/")).text


async def test_a_lobby_waits_for_its_host_while_everyone_else_is_ready(live):
    room = await live.lobby()
    assert await waiting(room.host) == [("Oxing Ring", "Yours to start")]
    await command(room.people[1], room, "ready", ready=False)
    assert await waiting(room.host) == []


async def sections(person):
    return [tag["id"] for tag in found_in(await person.get("/"), "#belongings h2")]


async def test_what_is_theirs_comes_in_order_and_in_place_of_the_pitch(live):
    ada = await live.person("Ada")
    assert (await sections(ada), len(found_in(await ada.get("/"), ".lead"))) == ([], 1)
    ada = (await ApiSeason.found(live, 3)).people[0]
    await Game.saved(ada)
    await live.lobby(names=["Bo"], host=ada)
    await ada.resign(await challenge(live, ada, "oxing-ring", DAY))
    await challenge(live, ada, "oxing-ring", DAY)
    assert await sections(ada) == ["waiting", "own-seasons", "own", "finished", "own-games"]
    assert found_in(await ada.get("/"), ".lead") == []


async def test_a_viewer_has_the_season_and_its_totals(live):
    season = await LoungeSeason.found(live, 3)
    viewer = await season.viewer()
    await season.must("say", by=0, channel="confessional-0", text="I lied")
    await season.must("say", by=0, channel="private-0-1", text="Psst")
    [link] = found_in(await viewer.get("/"), "[data-unread]")
    assert sum(ok(await viewer.get(f"{link['href']}/unread")).values()) == 1


async def test_a_season_that_has_long_stood_still_is_listed_and_not_asked_for_its_talk(live, monkeypatch):
    season = await ApiSeason.found(live, 3)
    monkeypatch.setattr("app.pages.lists.time", SimpleNamespace(time=lambda: time.time() + 31 * DAY))
    page = await season.people[0].get("/")
    assert [link["href"] for link in found_in(page, "#belongings li a")] == [f"/s/{season.id}"]
