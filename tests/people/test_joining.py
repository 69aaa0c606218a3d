"""Signing in on a browser that is already someone."""

import pytest

from tests.games.ring_doctors.fighters.cards import make
from tests.people.browsers import Browser, join, link_of, new_device, newcomer
from tests.security.scene import everything_stored
from tests.support.authenticator import Authenticator
from tests.support.clients import Room, names, ok, refused
from tests.support.pages import location, texts, words
from tests.support.season_api import ApiSeason
from tests.support.waiting import until


async def seat_in(room, person):
    return (await person.table(room))["seat"]


async def messages(season, person):
    return [line["text"] for line in ok(await person.api("GET", f"{season.path}/messages"))]


@pytest.fixture
async def two(servers):
    """Two identities of one person, each in a match of its own: Ada hosts hers, and Guest is a guest in the other."""
    rooms = await servers.match(), await servers.match(names=["Cy", "Guest"])
    return rooms[0].host, rooms[1].people[1], rooms


async def test_every_device_of_both_has_the_seats_of_both(two):
    ada, guest, rooms = two
    await join(guest, ada)
    for device in (ada, guest, await new_device(ada)):
        assert [await seat_in(room, device) for room in rooms] == [0, 1]
        assert all(f"/r/{room.code}" in page for page in [(await device.get("/")).text] for room in rooms)


async def test_a_hidden_move_made_before_joining_is_seen_on_the_other_device(two):
    ada, guest, rooms = two
    ok(await guest.bid(rooms[1], 2))
    await join(guest, ada)
    await ada.server.reload(rooms[1])
    assert (await ada.table(rooms[1]))["view"]["my_bid"] == 2


async def test_the_guests_page_can_use_the_others_hosting(two):
    ada, guest, rooms = two
    await join(guest, ada)
    await (await guest.page(rooms[0])).must("pause")
    assert (await ada.table(rooms[0]))["paused"]


async def test_a_page_that_was_only_watching_is_made_to_connect_again(two):
    ada, guest, rooms = two
    page = await ada.page(rooms[1])
    await join(guest, ada)
    assert await until(lambda: page.socket.close_code) == 1012


async def test_joining_rewrites_no_log(two):
    ada, guest, _ = two
    before = await everything_stored(ada.server)
    await join(guest, ada)
    assert (await everything_stored(ada.server))["log"] == before["log"]


async def test_finished_matches_are_listed_under_either_id(two):
    ada, guest, rooms = two
    await ada.resign(rooms[0])
    await guest.resign(rooms[1])
    await join(guest, ada)
    for id in (ada.id, guest.id):
        assert len(texts(await guest.get(f"/players/{id}"), ".room-row")) == 2


async def test_cards_of_both_can_be_edited(two):
    ada, guest, _ = two
    cards = [await make(ada), await make(guest)]
    await join(guest, ada)
    assert {(await each.get(f"{card}/edit")).status_code for each in (ada, guest) for card in cards} == {200}


async def test_one_name_shows_in_the_matches_of_both(two):
    ada, guest, rooms = two
    await join(guest, ada)
    assert names(await ada.table(rooms[1])) == ["Cy", "Ada"]
    await guest.post("/me/name", name="Adah")
    assert [names(await ada.table(room)) for room in rooms] == [["Adah", "Bo"], ["Cy", "Adah"]]


async def test_an_identity_that_has_been_joined_brings_its_own_aliases(two):
    ada, guest, rooms = two
    third = await ada.server.person("Third")
    await join(guest, ada)
    await join(ada, third)
    assert [await seat_in(room, third) for room in rooms] == [0, 1]
    ids = [ada.id, guest.id, third.id]
    assert await ada.server.site.directory.main_ids([*ids, "nobody"]) == dict.fromkeys(ids, third.id)


async def test_deleting_a_joined_identity_deletes_both(two):
    ada, guest, rooms = two
    await Authenticator().add(guest)
    await join(guest, ada)
    location(await guest.post("/me/delete"))
    stored = await everything_stored(ada.server)
    rest = str([stored[table] for table in ("player", "token", "passkey", "member")])
    assert [id for id in (ada.id, guest.id) if id in rest] == []
    assert names(await rooms[1].host.table(rooms[1])) == ["Cy", "Former player"]


async def test_the_guests_own_ways_in_lead_to_both(server):
    room, guest = await server.match(), await server.person("Guest")
    passkey, link = await Authenticator().add(guest), await link_of(guest)
    await join(guest, room.host)
    phone, laptop = await newcomer(server), await newcomer(server)
    await passkey.sign_in(phone)
    await laptop.post(link)
    assert [await seat_in(room, each) for each in (phone, laptop)] == [0, 0]


async def test_an_unnamed_identity_takes_the_guests_name(server):
    unnamed, guest = Browser(server), await server.person("Guest")
    location(await unnamed.post("/practice/oxing-ring"))
    await join(guest, unnamed)
    assert await unnamed.name_shown() == "Guest"


async def test_the_number_of_joined_identities_is_limited(server, monkeypatch):
    monkeypatch.setattr("app.people.ids.MOST_IDS", 2)
    ada, bo, cy = [await server.person(name) for name in ("Ada", "Bo", "Cy")]
    await join(bo, ada)
    assert "At most 2" in words(await Browser(server, cy).press(await link_of(ada), "Join them", is_own="true"), 409)


async def test_nobody_takes_a_second_seat_under_their_other_id(server):
    room, ada = await server.lobby(names=["Guest"]), await server.person("Ada")
    await join(room.host, ada)
    assert ok(await ada.api("POST", f"/rooms/{room.code}/seats", {})) == {"seat": 0}


async def test_a_rematch_seats_either_device(server):
    room, ada = await server.match(names=["Guest", "Bo"]), await server.person("Ada")
    await room.host.resign(room)
    await join(room.host, ada)
    code = location(await ada.post(f"/r/{room.code}/rematch")).removeprefix("/r/")
    assert await seat_in(Room(code, None, None, None), ada) == 0


async def test_in_a_match_that_seats_both_each_device_keeps_its_own_seat(servers):
    room = await servers.match()
    ada, bo = room.people
    ok(await bo.bid(room, 2))
    await join(bo, ada)
    await servers.restart()
    tables = [await each.table(room) for each in (ada, bo)]
    assert [(table["seat"], table["view"]["my_bid"]) for table in tables] == [(0, None), (1, 2)]


@pytest.mark.parametrize("is_kept", [False, True])
async def test_a_seat_gained_by_one_joining_is_not_swapped_by_the_next(server, is_kept):
    room, laptop = await server.match(), await server.person("Laptop")
    other, first = sorted(room.people, key=lambda person: person.id)
    await join(first, laptop)
    await (join(other, laptop) if is_kept else join(laptop, other))
    assert await seat_in(room, laptop) == room.people.index(first)


async def test_in_a_match_that_seats_both_a_way_in_leads_to_the_seat_of_the_device_that_made_it(server):
    room = await server.match()
    await join(room.people[1], room.host)
    for seat, person in enumerate(room.people):
        phone = await newcomer(server)
        await (await Authenticator().add(person)).sign_in(phone)
        assert [await seat_in(room, each) for each in (phone, await new_device(person))] == [seat, seat]


async def test_a_match_that_seats_both_is_listed_once(servers):
    room = await servers.match()
    await join(room.people[1], room.host)
    assert [each.code for each in await servers.site.room_lists.open_for(room.host.id)] == [room.code]


async def test_the_choice_names_a_match_that_seats_both(server):
    room = await server.match()
    (warning,) = texts(await room.people[1].follow(await link_of(room.host)), "#shared")
    assert "Oxing Ring" in warning


async def test_standing_up_from_the_second_seat_in_a_lobby_leads_to_the_first(server):
    room = await server.lobby()
    await join(room.people[1], room.host)
    await (await room.people[1].page(room)).must("stand")
    assert await seat_in(room, room.people[1]) == 0


async def test_a_place_comes_with_its_private_talk(servers):
    season, ada = await ApiSeason.found(servers, 3), await servers.person("Ada")
    await season.must("say", by=1, channel="private-0-1", text="Vote with me")
    await join(season.people[0], ada)
    assert await messages(season, ada) == ["Vote with me"]
    assert f"/s/{season.id}" in (await ada.get("/")).text


async def test_with_two_places_in_one_cast_no_device_reads_the_others_talk(server):
    season = await ApiSeason.found(server, 3)
    for place in (0, 1):
        await season.must("say", by=2, channel=f"private-{place}-2", text=f"For P{place}")
    await join(season.people[1], season.people[0])
    assert [await messages(season, person) for person in season.people[:2]] == [["For P0"], ["For P1"]]


async def test_withdrawing_the_second_place_leads_its_device_to_the_first(server):
    season = await ApiSeason.found(server, 3)
    await season.must("say", by=2, channel="private-0-2", text="For P0")
    await join(season.people[1], season.people[0])
    await season.must("withdraw", player=1)
    assert await messages(season, season.people[1]) == ["For P0"]


async def test_a_host_who_plays_under_another_identity_does_both_on_either_device(servers):
    season = await ApiSeason.found(servers, 4)
    await join(season.host, season.people[2])
    await servers.restart()
    room = await season.start("among-ox")
    for device in (season.host, season.people[2]):
        assert (await device.get(f"/s/{season.id}/links")).status_code == 200
        assert await seat_in(room, device) == 2


async def test_a_host_who_withdraws_their_second_place_hosts_from_the_first(server):
    season = await ApiSeason.found(server, 2)
    await season.must("join", invite=(await server.season_state(season.id)).invite)
    await join(season.host, season.people[0])
    await season.must("withdraw", player=2)
    assert texts(await season.people[0].get(f"/s/{season.id}"), "#season-invite")


async def test_a_co_host_takes_a_match_over_by_the_id_that_the_season_knows(server):
    season, co_host, ada = await ApiSeason.found(server, 4), await server.person("Co"), await server.person("Ada")
    token = (await season.must("invite-co-host"))["link"].rpartition("/")[2]
    location(await co_host.post(f"/s/{season.id}/co-host/{token}"))
    await join(co_host, ada)
    room = await season.start("among-ox")
    location(await ada.post(f"/s/{season.id}/match/host"))
    assert (await server.inside(room)).state.host == co_host.id


async def link_token(season, host, type, **fields):
    return ok(await host.api("POST", f"{season.path}/commands", {"type": type, **fields}))["link"].rpartition("/")[2]


async def test_a_player_who_was_given_their_place_again_has_its_seat_on_the_device_that_they_lost(server):
    season = await ApiSeason.found(server, 4)
    room, lost, new = await season.start("among-ox"), season.people[0], await server.person("New")
    token = await link_token(season, season.host, "replace", player=0)
    ok(await new.api("POST", f"{season.path}/claims", {"token": token}))
    await join(new, lost)
    assert [await seat_in(room, device) for device in (new, lost)] == [0, 0]


async def test_a_dropped_co_hosts_links_end_whichever_of_their_ids_made_them(server):
    season, co_host, stranger = await ApiSeason.found(server, 4), await server.person("Co"), await server.person("Sam")
    location(await co_host.post(f"/s/{season.id}/co-host/{await link_token(season, season.host, 'invite-co-host')}"))
    token = await link_token(season, co_host, "replace", player=0)
    await join(co_host, season.people[1])
    await season.must("drop-co-host", person=season.people[1].id)
    await server.restart()
    assert "no longer host" in refused(await stranger.api("POST", f"{season.path}/claims", {"token": token}), 404)


@pytest.fixture
async def lured(server):
    """A player's browser, her match, and the link that someone else has sent her."""
    room, sender = await server.match(), await server.person("Ada")
    return Browser(server, room.host), room, sender, await link_of(sender)


async def test_someone_elses_link_warns_of_what_joining_gives_away(lured):
    victim, _, _, link = lured
    assert "do not join: they would get your seats" in words(await victim.follow(link))


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, 303),
        ({"choice": "join", "guest": "{own}"}, 422),
        ({"choice": "join", "guest": "another", "is_own": "true"}, 409),
        ({"choice": "both"}, 422),
    ],
)
async def test_a_link_joins_nothing_without_the_whole_answer(lured, fields, status):
    victim, room, sender, link = lured
    answer = await victim.post(link, **{name: value.format(own=victim.id) for name, value in fields.items()})
    assert (answer.status_code, await seat_in(room, sender)) == (status, None)


async def test_signing_in_without_joining_can_be_taken_back(lured):
    victim, room, _, link = lured
    await victim.press(link, "without joining")
    assert await seat_in(room, victim) is None
    await victim.press("/me", "Go back to")
    assert await seat_in(room, victim) == 0


async def test_going_back_ends_the_borrowed_session(lured):
    victim, room, _, link = lured
    await victim.press(link, "without joining")
    borrowed = Browser(victim.server, victim)
    await victim.press("/me", "Go back to")
    refused(await borrowed.api("GET", f"/rooms/{room.code}"), 401)


async def test_the_links_owner_cannot_strand_whoever_was_set_aside(lured):
    victim, room, sender, link = lured
    await victim.press(link, "without joining")
    await sender.post("/me/delete")
    await victim.press("/me", "Go back to")
    assert await seat_in(room, victim) == 0
