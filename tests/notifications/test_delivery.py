"""Getting a notification there: past restarts and a failing service, and not to someone who is looking."""

import asyncio
import json

import pytest
from sqlalchemy import select

from app.notifications.recipients import KINDS, MOST_SUBSCRIPTIONS
from app.people.devices import Client
from app.storage.models import SUBSCRIPTION
from tests.notifications.test_calls import A_MOMENT, DAY, command, duel
from tests.people.browsers import join
from tests.rooms.schedules import LONDON_NIGHTS
from tests.support.clients import Person, Room, ok
from tests.support.pages import words
from tests.support.push import Phone, all_sent
from tests.support.season_api import ApiSeason
from tests.support.site import live_site
from tests.support.waiting import until


async def next_turn(room):
    for person in reversed(room.people):
        ok(await person.bid(room, 1))


async def looks(page, looking=True):
    await page.socket.send(json.dumps({"do": "ping", "looking": looking}))
    while "now" not in await page._read():
        pass


async def other_device(server, person):
    directory = server.site.directory
    return Person(
        server,
        person.name,
        person.id,
        await directory.new_session(await directory.with_session(person.token), None, Client()),
    )


async def test_a_restart_loses_neither_a_reminder_nor_the_keys(tmp_path, database_url, push_service, no_errors):
    async with live_site(tmp_path, database_url) as server:
        _, phone = await duel(server, push_service)
        await all_sent(server)
        await server.restart()
        await all_sent(server, 0.8 * DAY)
        assert phone.titles == ["Your turn", "Your time is running out"]
        assert not server.site.rooms.loaded


async def test_one_that_was_on_its_way_at_a_restart_is_sent_again(pushing, push_service):
    push_service.answering.clear()
    _, phone = await duel(pushing, push_service)
    await pushing.restart()
    push_service.answering.set()
    await all_sent(pushing, A_MOMENT)
    assert phone.titles == ["Your turn"] * 2


async def test_a_service_that_never_answers_delays_no_move(pushing, push_service):
    push_service.answering.clear()
    room, phone = await duel(pushing, push_service)
    for _ in range(2):
        await next_turn(room)
    assert ((await room.host.table(room))["turn"], len(phone.shown)) == (3, 1)
    push_service.answering.set()
    await all_sent(pushing)
    assert len(phone.shown) == 2


async def test_only_the_device_that_failed_is_tried_again_and_not_before_it_asks(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    tablet = await push_service.phone(await other_device(pushing, room.people[1]))
    tablet.answers.append((429, {"Retry-After": 600}))
    await next_turn(room)
    await all_sent(pushing)
    await all_sent(pushing, 400)
    assert tablet.shown == []
    await all_sent(pushing, 300)
    assert (len(phone.shown), len(tablet.shown)) == (2, 1)


async def test_a_call_is_not_tried_again_once_they_have_moved(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    phone.answers.append((503, {"Retry-After": 600}))
    await next_turn(room)
    await all_sent(pushing)
    ok(await room.people[1].bid(room, 1))
    await all_sent(pushing, 700)
    assert len(phone.shown) == 1


@pytest.mark.parametrize("status", [404, 410])
async def test_an_expired_subscription_is_dropped(pushing, push_service, status):
    room, phone = await duel(pushing, push_service)
    phone.answers.append((status, {}))
    await next_turn(room)
    await all_sent(pushing)
    assert not await pushing.site.database.read(select(SUBSCRIPTION))


async def test_someone_who_is_looking_is_sent_nothing(pushing, push_service, monkeypatch):
    monkeypatch.setattr("app.notifications.visibility.FRESH", 1000)
    room, phone = await duel(pushing, push_service)
    await looks(page := await room.people[1].page(room))
    await next_turn(room)
    await all_sent(pushing)
    await looks(page)
    await all_sent(pushing, 2000)
    assert len(phone.shown) == 1


@pytest.mark.parametrize("at", ["the season's lobby", "the match before a rematch"])
async def test_a_lobby_does_not_call_someone_who_can_see_that_it_waits(pushing, push_service, monkeypatch, at):
    monkeypatch.setattr("app.notifications.visibility.FRESH", 1000)
    if at == "the season's lobby":
        season = await ApiSeason.found(pushing, 4)
        seen = await season.must("open-match", game="among-ox")
        room = Room(seen["code"], None, season.host, season.people)
        await command(room.people[1], room, "ready")
        verb, fields = "nights", LONDON_NIGHTS
    else:
        room, verb, fields = await pushing.match(), "rematch", {}
        await command(room.host, room, "end")
    phone = await push_service.phone(room.people[1])
    await looks(page := await room.people[1].page(room))
    await command(room.host, room, verb, **fields)
    await all_sent(pushing)
    await looks(page)
    await all_sent(pushing, 2000)
    assert phone.shown == []


async def test_a_seasons_last_match_shows_a_pick_in_place_of_a_push(pushing, push_service, monkeypatch):
    monkeypatch.setattr("app.notifications.visibility.FRESH", 1000)
    season = await ApiSeason.found(pushing, 4)
    room = await season.start("among-ox")
    await season.must("call-off", code=room.code)
    await season.until(lambda seen: seen["matches"][0]["code"] is None)
    phone = await push_service.phone(season.people[3])
    await looks(page := await season.people[3].page(room))
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    await all_sent(pushing)
    await looks(page)
    await all_sent(pushing, 2000)
    assert phone.shown == []


@pytest.mark.parametrize(("deleted", "shown"), [(0, ["At dusk"]), (1, [])])
async def test_an_announcement_is_not_tried_again_once_it_is_deleted(pushing, push_service, deleted, shown):
    season = await ApiSeason.found(pushing, 3)
    phone = await push_service.phone(season.people[0])
    for text in ("At dawn", "At dusk"):
        phone.answers.append((503, {"Retry-After": 600}))
        await season.must("say", channel="announcements", text=text)
        await all_sent(pushing)
    said = pushing.owner(season.id).seasons.loaded[season.id].state.chat.posted
    await season.must("delete-message", message=said[deleted].id)
    await all_sent(pushing, 700)
    assert [message["text"] for message in phone.shown] == shown


@pytest.mark.parametrize("how", ["hid the page", "left it unattended", "closed it", "lost the link", "only watches"])
async def test_a_page_that_is_not_being_looked_at_holds_nothing_back(pushing, push_service, monkeypatch, how):
    monkeypatch.setattr("app.notifications.visibility.FRESH", 0.2 if how == "lost the link" else 1000)
    room, phone = await duel(pushing, push_service)
    await looks(page := await room.people[1].page(room, watching=how == "only watches"))
    if how == "hid the page":
        await page.socket.send('{"do":"away"}')
        await until(lambda: pushing.owner(room.code).visibility.since(room.people[1].id, room.code) is None)
    elif how == "left it unattended":
        await looks(page, False)
    elif how == "closed it":
        await page.socket.close()
        await until(lambda: pushing.owner(room.code).visibility.since(room.people[1].id, room.code) is None)
    await next_turn(room)
    await until(lambda: len(phone.shown) == 2)


async def test_a_device_that_is_signed_out_is_sent_nothing(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    room.people[1] = await other_device(pushing, room.people[1])
    await room.people[1].post("/me/revoke")
    await next_turn(room)
    await all_sent(pushing)
    assert len(phone.shown) == 1
    assert not await pushing.site.database.read(select(SUBSCRIPTION))


async def test_a_browsers_subscription_passes_to_whoever_signs_in_there(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    await (await pushing.person("Cy")).post("/me/push", **phone.subscription)
    await next_turn(room)
    await all_sent(pushing)
    assert len(phone.shown) == 1


async def test_turning_them_off_ends_them(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    await room.people[1].post("/me/push")
    await all_sent(pushing, 0.8 * DAY)
    assert len(phone.shown) == 1


async def test_a_test_says_when_the_service_refuses_it(pushing, push_service):
    phone = await push_service.phone(ada := await pushing.person("Ada"))
    phone.answers.append((403, {}))
    assert "refused it" in ok(await ada.post("/me/push/test"))
    assert "Sent" in ok(await ada.post("/me/push/test"))
    assert phone.titles == ["Notifications are on"]


async def test_a_person_has_only_so_many_subscriptions(pushing, push_service):
    ada = await pushing.person("Ada")
    for _ in range(MOST_SUBSCRIPTIONS):
        await push_service.phone(await other_device(pushing, ada))
    assert "Sign one of them out" in words(await ada.post("/me/push", **Phone().subscription), 409)


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.example.invalid/a",
        "http://fcm.googleapis.com/wp/a",
        "https://fcm.googleapis.com:8443/wp/a",
        "https://fcm.googleapis.com.example.invalid/wp/a",
        "https://fcm.googleapis.com@example.invalid/wp/a",
        "https://example.invalid\\@fcm.googleapis.com/wp/a",
        "https://example.invalid/.push.apple.com/a",
        "https://example.invalid#.notify.windows.com/a",
        "https://fcm.googleapis.com/wp/a\r\nHost: example.invalid",
        "https://fcm.googleapis.com/" + "a" * 3000,
    ],
    ids=range(10),
)
async def test_an_address_that_is_no_push_service_is_refused_and_not_stored(server, endpoint):
    ada = await server.person("Ada")
    assert "push service" in words(await ada.post("/me/push", **Phone().subscription | {"endpoint": endpoint}), 422)
    assert not await server.site.recipients.subscriptions(ada.id)


async def test_a_refused_address_gets_no_connection(server):
    connections = []
    async with await asyncio.start_server(lambda _, writer: connections.append(writer), "127.0.0.1", 0) as listener:
        ada, endpoint = await server.person("Ada"), f"https://127.0.0.1:{listener.sockets[0].getsockname()[1]}/a"
        assert (await ada.post("/me/push", **Phone().subscription | {"endpoint": endpoint})).status_code == 422
        assert "are off" in ok(await ada.post("/me/push/test"))
    assert connections == []


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dQw4:APA91b-x_y",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAABh",
        "https://web.push.apple.com/QGuQyavXutnMH",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2b%2f%3d",
    ],
)
async def test_each_browsers_push_service_is_accepted(server, endpoint):
    ada = await server.person("Ada")
    await ada.post("/me/push", **Phone().subscription | {"endpoint": endpoint})
    assert [each.endpoint for each in (await server.site.recipients.subscriptions(ada.id)).values()] == [endpoint]


@pytest.mark.parametrize("keys", [{"auth": "short"}, {"p256dh": "A" * 87}, {"p256dh": "é"}, {"auth": ""}])
async def test_bad_keys_are_refused(server, keys):
    ada = await server.person("Ada")
    assert "keys are not valid" in words(await ada.post("/me/push", **Phone().subscription | keys), 422)


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_seat_that_they_took_as_a_guest_calls_their_other_devices(pushing, push_service, restarted):
    room, own = await pushing.match(turn_seconds=600), await pushing.person("Bo")
    phone, directory = await push_service.phone(own), pushing.site.directory
    await directory.join(*[await directory.with_session(each.token) for each in (room.people[1], own)])
    if restarted:
        await pushing.restart()
    await next_turn(room)
    await all_sent(pushing, A_MOMENT)
    assert phone.titles == ["Your turn"]


@pytest.mark.parametrize(("kept_chose", "wanted"), [(False, "pick"), (True, "turn")])
async def test_a_guests_choices_last_unless_the_identity_that_is_kept_has_its_own(server, kept_chose, wanted):
    guest, kept = await server.person("Guest"), await server.person("Ada")
    await guest.post("/me/notifications", wanted="pick")
    if kept_chose:
        await kept.post("/me/notifications", wanted="turn")
    await join(guest, kept)
    assert KINDS.keys() - (await server.site.recipients.choices(kept.id)).unwanted == {wanted}
