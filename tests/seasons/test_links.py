"""A season's links can be had again until they are used, and lead somewhere afterwards."""

import re

import pytest

from tests.games.among_ox.party import link
from tests.security.scene import everything_stored
from tests.support.clients import Person
from tests.support.pages import location, words
from tests.support.seasons import Season


@pytest.fixture
async def season(server):
    """Ada has joined, and the places of Bo and Cy are on offer."""
    season = await Season.found(server, ("Ada",))
    location(await season.add("Bo", "Cy"))
    return season


@pytest.fixture
async def co_host(server, season):
    location(await (person := await server.person("Co")).post(await link(season.desk, "invite-co-host")))
    return person


async def told(season, person, path, status=404):
    """The words of a page that leads on to the season."""
    answer = await person.get(path)
    assert f'href="{season.path}"' in answer.text
    return words(answer, status)


async def test_links_are_the_same_after_a_restart(server, season):
    bo, cy = await season.links()
    await server.restart()
    assert await season.links() == [bo, cy]


async def test_a_link_is_listed_until_it_is_claimed(server, season):
    bo, cy = await season.links()
    location(await Person(server).post(bo))
    assert await season.links() == [cy]


async def test_one_field_holds_every_claim_link_with_its_name(server, season):
    bo, cy = await season.links()
    field = re.search(r"<textarea[^>]*>(.*?)</textarea>", (await season.host.get(f"{season.path}/links")).text, re.S)
    assert field[1] == f"Bo: {server.url}{bo}\nCy: {server.url}{cy}"


@pytest.mark.parametrize(("command", "fields"), [("replace", {"player": 0}), ("invite-co-host", {})])
async def test_a_link_made_on_the_seasons_page_can_be_had_again(season, command, fields):
    assert await link(season.desk, command, **fields) in await season.links()


async def test_no_token_is_stored(server, season):
    await link(season.desk, "invite-co-host")
    stored = str(await everything_stored(server))
    assert [path.rpartition("/")[2] in stored for path in await season.links()] == [False] * 3


async def test_another_device_is_told_which_links_it_lacks(season, co_host):
    assert "has none for Bo and Cy" in words(await co_host.get(f"{season.path}/links"))


async def test_links_for_another_device_leave_the_first_ones_working(server, season, co_host):
    bo, _ = await season.links()
    location(await co_host.post(f"{season.path}/links"))
    _, cy = await season.links(co_host)
    for path in (bo, cy):
        location(await Person(server).post(path))
    assert "Unclaimed" not in await season.text()


async def test_claiming_a_place_ends_all_of_its_links(server, season, co_host):
    location(await co_host.post(f"{season.path}/links"))
    (one, _), (other, _) = await season.links(), await season.links(co_host)
    location(await Person(server).post(one))
    assert "has been used" in words(await Person(server).post(other), 404)


async def test_replacing_a_player_ends_all_links_to_the_place(server, season, co_host):
    location(await co_host.post(f"{season.path}/links"))
    old = [(await season.links(person))[0] for person in (season.host, co_host)]
    await link(season.desk, "replace", player=1)
    for path in old:
        assert "replaced this link" in await told(season, server.public, path)


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("kind", ["claim", "co-host", "renewed invite"])
async def test_a_spent_link_leads_its_holder_to_the_season(server, season, kind, method):
    paths = {"claim": (await season.links())[0], "co-host": await link(season.desk, "invite-co-host")}
    path, person = paths.get(kind, season.invite), await server.person("Sam")
    location(await person.post(path))
    location(await season.host.post(f"{season.path}/invite"))
    assert location(await getattr(person, method)(path)) == season.path


async def test_a_spent_claim_link_tells_a_stranger_so(server, season):
    location(await Person(server).post(bo := (await season.links())[0]))
    assert "has been used" in await told(season, server.public, bo)


async def test_a_replaced_player_is_told_by_their_old_link(server, season):
    location(await (player := await server.person("Bo")).post(bo := (await season.links())[0]))
    await link(season.desk, "replace", player=1)
    assert "taken this place back" in await told(season, player, bo)


async def test_the_link_of_a_removed_place_says_so(server, season):
    bo, _ = await season.links()
    await season.desk.must("withdraw", player=1)
    assert "took Bo off the cast" in await told(season, server.public, bo)


async def test_a_player_is_told_whom_an_open_link_is_for(season):
    assert "This link is for Bo" in await told(season, season.people[0], (await season.links())[0], 200)


async def test_a_removed_co_host_is_told_by_their_old_link(server, season):
    location(await (person := await server.person("Co")).post(path := await link(season.desk, "invite-co-host")))
    await season.desk.must("drop-co-host", person=person.id)
    assert "no longer a co-host" in await told(season, person, path)


async def test_a_renewed_invite_tells_a_stranger_so(server, season):
    location(await season.host.post(f"{season.path}/invite"))
    assert "replaced this link" in await told(season, server.public, season.invite)


async def test_an_invite_says_that_the_season_has_started(server, season):
    await season.advance("record-main-match", game="Quiz", tokens=[0], candidates=[2])
    assert "has started" in await told(season, server.public, season.invite, 200)


async def test_an_invite_says_that_the_cast_is_full(server, season, monkeypatch):
    monkeypatch.setattr("app.seasons.invitations.MOST_PLAYERS", 3)
    assert "The cast is full" in await told(season, server.public, season.invite, 200)
