import pytest

from app.rooms.absence import BRIEF
from tests.games.house_game import tables
from tests.support.clients import Person, names, next_json, ok, refused


@pytest.fixture
async def room(servers):
    """A match with no clock. `tools` is the host's page."""
    room = await servers.match(turn_seconds=None)
    room.tools = await room.host.page(room)
    return room


async def offer(room):
    """The path of a link to seat 1."""
    return (await room.tools.must("offer-seat", seat=1))["link"].removeprefix(room.host.server.url)


async def leave(room):
    page = await room.people[1].page(room)
    await page.must("leave")
    return page


async def cannot_give(room):
    reasons = {await room.tools.refused(command, seat=1, bot="random") for command in ("offer-seat", "give-to-bot")}
    assert len(reasons) == 1
    return reasons.pop()


async def test_a_seat_is_safe_until_its_player_has_been_away_two_minutes(servers, room):
    page = await room.people[1].page(room)
    await servers.skip(BRIEF + 1)
    assert "has not left" in await cannot_give(room)
    await page.socket.close()
    await servers.skip(BRIEF / 2)
    assert "has not left" in await cannot_give(room)
    await servers.gone(room, room.people[1])
    await room.tools.see("Give to a bot")
    await room.tools.must("give-to-bot", seat=1, bot="random")
    ok(await room.host.bid(room, 1))
    assert names(await room.host.reaches_turn(room, 2)) == ["Ada", "Bramble Bot"]
    refused(await room.people[1].bid(room, 1), 403)


async def test_a_missed_clock_is_cause_until_the_player_moves_again(servers):
    room = await servers.match()
    room.tools = await room.host.page(room)
    await servers.skip(61)
    await room.host.reaches_turn(room, 2)
    link = await offer(room)
    for person in room.people:
        ok(await person.bid(room, 1))
    assert "has not left" in await cannot_give(room)
    assert (await Person(servers).post(link, name="Cy")).status_code == 404


async def waiting_substitute(servers, room):
    """Bo bids and leaves, and Cy uses the link. Returns Cy, and Bo's page."""
    ok(await room.people[1].bid(room, 3))
    bo, cy = await leave(room), Person(servers)
    assert (await cy.post(await offer(room), name="Cy")).is_redirect
    return cy, bo


async def test_a_substitute_sees_no_pending_bid_and_has_the_seat_from_the_reveal(servers, room):
    cy, _ = await waiting_substitute(servers, room)
    await servers.reload(room)
    assert await cy.table(room) == await servers.public.table(room)
    assert "You take over from Bo after this turn" in (await cy.page(room)).html
    ok(await room.host.bid(room, 0))
    assert ok(await cy.bid(room, 1, turn=2))["seat"] == 1
    refused(await room.people[1].bid(room, 1), 403)


async def test_a_substitute_takes_over_from_a_bot_before_its_next_bid(servers, room):
    await leave(room)
    stream = await room.host.stream(room.code)
    await room.tools.must("give-to-bot", seat=1, bot="random")
    while (await next_json(stream))["awaited"] != [0]:
        pass
    link, cy = await offer(room), Person(servers)
    for _ in range(2):
        assert (await cy.post(link, name="Cy")).is_redirect
    assert (await Person(servers).post(link, name="Di")).status_code == 404
    assert ok(await room.host.bid(room, 0))["seats"][1]["name"] == "Cy"
    table = await cy.table(room)
    assert (table["seat"], table["awaited"], table["view"]["my_bid"]) == (1, [0, 1], None)


async def test_a_bot_that_stands_in_leaves_the_invitation_open(servers, room):
    ok(await room.people[1].bid(room, 3))
    await leave(room)
    link, cy = await offer(room), Person(servers)
    await room.tools.must("give-to-bot", seat=1, bot="random")
    assert (await cy.post(link, name="Cy")).is_redirect
    await room.tools.must("give-to-bot", seat=1, bot="casual")
    assert names(ok(await room.host.bid(room, 0))) == ["Ada", "Cy"]


async def test_a_player_who_comes_back_in_time_keeps_the_seat_and_the_substitute_is_told(servers, room):
    cy, bo = await waiting_substitute(servers, room)
    await bo.must("reclaim")
    assert names(ok(await room.host.bid(room, 0))) == ["Ada", "Bo"]
    assert "after all" in (await cy.page(room)).html
    # Cy has seen nothing of that seat, and so may have the other.
    await room.tools.must("leave")
    await cy.post((await bo.must("offer-seat", seat=0))["link"].removeprefix(servers.url))
    assert (await cy.table(room))["seat"] == 0


async def test_a_match_that_ends_first_stays_its_players(servers, room):
    await waiting_substitute(servers, room)
    assert names(await room.host.resign(room)) == ["Ada", "Bo"]


async def test_a_house_game_seat_that_has_answered_changes_hands_as_the_round_closes(servers):
    room, di = await tables.dealt(servers), Person(servers)
    room.tools = await room.host.page(room)
    await tables.deal(room, "open", round=tables.ROUND)
    await tables.answer(room, 1, pick=17)
    await leave(room)
    assert (await di.post(await offer(room), name="Di")).is_redirect
    assert await di.table(room) == await servers.public.table(room)
    await tables.deal(room, "close")
    assert (await di.table(room))["seat"] == 1


async def test_the_link_works_once_is_stored_hashed_and_goes_to_the_host_alone(servers, room):
    bo = await leave(room)
    link, cy = await offer(room), Person(servers)
    token = link.rpartition("/")[2]
    assert await bo.sync() == {}
    assert token not in bo.html + str(await servers.site.journal.read(room.code))
    await servers.reload(room)
    assert "Step in for Bo" in (await cy.get(link)).text
    assert (await room.host.post(link)).status_code == 403
    assert (await cy.post(link, name="Cy")).status_code == 303
    assert (await Person(servers).post(link, name="Di")).status_code == 404
    assert ok(await cy.bid(room, 2))["seat"] == 1
    await cy.resign(room)
    record = await cy.record(room)
    assert names(record) == ["Ada", "Bo"]
    assert "Cy took over the seat of Bo." in [entry.get("note") for entry in record["entries"]]


async def test_a_new_link_replaces_the_old_and_reclaiming_ends_it(servers, room):
    bo = await leave(room)
    old, new = await offer(room), await offer(room)
    assert [(await servers.public.get(link)).status_code for link in (old, new)] == [404, 200]
    await bo.must("reclaim")
    assert (await servers.public.get(new)).status_code == 404
    assert "has not left" in await cannot_give(room)


@pytest.mark.parametrize("comes_back_by", [Person.page, Person.table])
async def test_a_link_cannot_unseat_a_player_who_has_come_back(servers, room, comes_back_by):
    await servers.gone(room, room.people[1])
    link = await offer(room)
    await comes_back_by(room.people[1], room)
    assert "has come back" in (await Person(servers).post(link, name="Cy")).text
    assert names(await room.host.table(room)) == ["Ada", "Bo"]


async def test_a_link_for_an_absent_player_outlasts_the_rooms_stay_in_memory(servers, room):
    await servers.gone(room, room.people[1])
    link = await offer(room)
    await servers.reload(room)
    assert (await Person(servers).post(link, name="Cy")).status_code == 303


async def test_the_owner_reclaims_the_seat_and_the_substitute_loses_its_view(servers, room):
    bo, cy = await leave(room), Person(servers)
    await cy.post(await offer(room), name="Cy")
    assert (await room.people[1].table(room))["seat"] is None
    page = await cy.page(room)
    await bo.must("reclaim")
    assert ok(await room.people[1].bid(room, 3))["seat"] == 1
    assert "no seat" in await page.refused("reclaim")
    assert await cy.table(room) == await servers.public.table(room)


async def test_one_players_ids_mean_nothing_to_another_in_the_same_seat(servers, room):
    bo, cy = room.people[1], Person(servers)
    ok(await bo.bid(room, 1, id="first"))
    ok(await room.host.bid(room, 1))
    page = await leave(room)
    await cy.post(await offer(room), name="Cy")
    ok(await bo.bid(room, 1, turn=1, id="first"))
    assert ok(await cy.bid(room, 1, id="first"))["view"]["my_bid"] == 1
    ok(await room.host.bid(room, 1))
    await page.must("reclaim")
    ok(await bo.bid(room, 2, id="second"))
    await servers.reload(room)
    # Were the right guess answered differently, a former substitute could read the pending bid.
    assert [(await cy.bid(room, force, id="second")).status_code for force in range(4)] == [403] * 4
