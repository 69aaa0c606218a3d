"""What is worth a notification, who gets it, and what it says."""

import time

import pytest

from tests.games.house_game import tables
from tests.rooms.schedules import about
from tests.support.clients import ok
from tests.support.pictures import markup, uploaded
from tests.support.push import all_sent
from tests.support.season_api import ApiSeason

HOUR, DAY = 3600, 24 * 3600
A_MOMENT = 20


async def command(person, room, type, **fields):
    return ok(await person.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields}))


async def duel(server, push_service, seconds=DAY):
    """Ada starts it, and Bo has a phone."""
    room = await server.lobby(turn_seconds=seconds)
    phone = await push_service.phone(room.people[1])
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await phone.shows("Your turn")
    return room, phone


async def test_a_turn_leads_to_the_seat_and_tells_its_deadline(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    (message,) = phone.shown
    assert (message["path"], message["text"]) == (f"/r/{room.code}", "Oxing Ring · Ada v Bo")
    assert message["deadline"] == pytest.approx(time.time() + DAY, abs=120)
    assert int(phone.headers[0]["ttl"]) == pytest.approx(DAY, abs=120)


async def test_each_turn_is_told_once(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    for person in reversed(room.people):
        ok(await person.bid(room, 1))
    await command(room.host, room, "say", text="Well?")
    await all_sent(pushing, A_MOMENT)
    assert phone.titles == ["Your turn"] * 2


async def test_a_reminder_comes_when_a_quarter_of_the_clock_is_left(pushing, push_service):
    _, phone = await duel(pushing, push_service)
    await all_sent(pushing, 0.74 * DAY)
    assert phone.titles == ["Your turn"]
    await all_sent(pushing, 0.02 * DAY)
    assert phone.titles == ["Your turn", "Your time is running out"]
    assert phone.shown[0]["tag"] == phone.shown[1]["tag"]


@pytest.mark.parametrize("what", ["moved", "paused", "ended"])
async def test_no_reminder_comes_once_the_clock_is_not_running_on_them(pushing, push_service, what):
    room, phone = await duel(pushing, push_service)
    if what == "moved":
        ok(await room.people[1].bid(room, 1))
    else:
        await command(room.host, room, {"paused": "pause", "ended": "end"}[what])
    await all_sent(pushing, 0.9 * DAY)
    assert phone.titles == ["Your turn"]


async def test_a_reminder_moves_with_a_pause(pushing, push_service):
    room, phone = await duel(pushing, push_service)
    await command(room.host, room, "pause")
    await pushing.skip(0.5 * DAY)
    await command(room.host, room, "resume")
    await all_sent(pushing, 0.7 * DAY)
    assert "Your time is running out" not in phone.titles
    await all_sent(pushing, 0.1 * DAY)
    assert phone.titles[-1] == "Your time is running out"


async def test_someone_who_subscribes_during_their_turn_is_reminded_of_it(pushing, push_service):
    room = await pushing.match(turn_seconds=DAY)
    phone = await push_service.phone(room.people[1])
    await all_sent(pushing, 0.8 * DAY)
    assert phone.titles == ["Your time is running out"]


async def test_a_game_against_bots_with_no_clock_calls_nobody(pushing, push_service):
    ada = await pushing.person("Ada")
    phone = await push_service.phone(ada)
    code = ok(await ada.api("POST", "/rooms", {"game": "oxing-ring", "options": {"turn_seconds": None}}))["code"]
    for path, body in (("seats", {}), ("seats", {"bot": "random"}), ("start", None)):
        ok(await ada.api("POST", f"/rooms/{code}/{path}", body))
    await all_sent(pushing, A_MOMENT)
    assert phone.shown == []


async def dealt(server, push_service):
    room = await tables.lobby(server, ("Ada", "Bo"), turn_seconds=DAY)
    phones = [await push_service.phone(person) for person in (room.host, *room.people)]
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await tables.deal(room, "open", round=tables.ROUND)
    return room, phones


async def test_a_round_that_opens_calls_its_players(pushing, push_service):
    _, (dealers, *players) = await dealt(pushing, push_service)
    await all_sent(pushing, A_MOMENT)
    assert [phone.titles[-1] for phone in players] == ["A round is open"] * 2
    assert dealers.shown == []


async def test_a_round_that_closes_calls_its_dealer(pushing, push_service):
    _, (dealers, *_) = await dealt(pushing, push_service)
    await pushing.skip(DAY + 1)
    await dealers.shows("The table is waiting for its dealer")


async def test_a_whisper_calls_its_reader_alone_and_says_nothing_of_itself(pushing, push_service):
    room = await tables.dealt(pushing)
    phones = [await push_service.phone(person) for person in room.people]
    await command(room.people[0], room, "say", text="Betray Cy", to=1)
    await all_sent(pushing, A_MOMENT)
    assert [phone.titles for phone in phones] == [[], ["You have a private message"], []]
    assert not any(secret in phones[1].shown[0]["text"] for secret in ("Ada", "Betray"))


@pytest.fixture
async def cast(pushing, push_service):
    """A season, and the phones of its four players and then of its host."""
    season = await ApiSeason.found(pushing, 4)
    return season, [await push_service.phone(person) for person in (*season.people, season.host)]


async def called(server, phones):
    await all_sent(server, A_MOMENT)
    return [number for number, phone in enumerate(phones) if phone.shown]


async def test_a_pick_calls_the_candidate(pushing, cast):
    season, phones = cast
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    assert await called(pushing, phones) == [3]
    assert (phones[3].titles, phones[3].shown[0]["path"]) == (["Pick your opponent"], f"/s/{season.id}")


async def test_a_pick_that_is_made_calls_the_host_to_open_its_match(cast):
    season, phones = cast
    await season.must("record-main-match", game="Quiz", tokens=[0, 1], candidates=[3])
    await season.must("pick", by=3, opponent=2)
    assert (await phones[4].shows("The next match is yours to open"))["text"] == "Spring · Episode 1 Death Match"


async def test_a_spare_token_a_pick_and_bans_each_call_their_players_and_only_the_draw_calls_the_host(pushing, cast):
    season, phones = cast
    await season.must("set-format", spare_token=True, duel_bans=1)
    for command, fields, awaited in [
        ("record-main-match", {"game": "Quiz", "tokens": [0], "candidates": [3]}, [0]),
        ("pass-token", {"to": 1}, [3]),
        ("pick", {"opponent": 2}, [2, 3]),
        ("end-bans", {"player": 2}, []),
        ("end-bans", {"player": 3}, [4]),
    ]:
        await season.must(command, **fields)
        assert await called(pushing, phones) == awaited
        for phone in phones:
            phone.shown.clear()


async def test_a_seasons_match_calls_its_players_to_their_seats(pushing, cast):
    season, phones = cast
    code = (await season.must("open-match", game="among-ox"))["code"]
    for phone in phones[:4]:
        assert (await phone.shows("A match is waiting for you"))["path"] == f"/r/{code}"


@pytest.mark.parametrize(
    ("by", "channel", "readers"),
    [
        (0, "private-0-2", [2]),
        (1, "confessional-1", [4]),
        ("host", "confessional-1", [1]),
        ("host", "announcements", [0, 1, 2, 3]),
        (0, "cast", []),
    ],
)
async def test_a_seasons_message_calls_those_it_is_for(pushing, cast, by, channel, readers):
    season, phones = cast
    await season.must("say", by=by, channel=channel, text="At dawn")
    assert await called(pushing, phones) == readers
    texts = {phones[reader].shown[0]["text"] for reader in readers}
    assert texts <= {"At dawn" if channel == "announcements" else "Spring"}


async def test_spending_an_item_calls_the_host_without_naming_it(pushing, cast):
    season, phones = cast
    await season.must("grant", player=0, item="Moonstone", secret=True)
    await season.must("spend-item", by=0, item="Moonstone")
    assert await called(pushing, phones) == [4]
    assert "Moonstone" not in str(phones[4].shown)


@pytest.mark.parametrize(
    ("channel", "wanted", "titles"),
    [
        ("cast", ["mention"], ["You were mentioned"]),
        ("cast", ["message"], []),
        ("private-0-1", ["mention", "message"], ["You were mentioned"]),
        ("private-0-1", ["message"], ["You have a private message"]),
        ("private-0-2", ["mention", "message"], []),
    ],
)
async def test_a_mention_calls_a_reader_once_by_its_own_switch(pushing, cast, channel, wanted, titles):
    season, phones = cast
    await season.people[1].post("/me/notifications", wanted=wanted)
    await season.must("say", by=0, channel=channel, text="@P1 is next")
    await called(pushing, phones)
    assert phones[1].titles == titles
    assert all((each["text"], each["path"]) == ("Spring", f"/s/{season.id}#talk/{channel}") for each in phones[1].shown)


async def test_an_announcement_is_pushed_once_with_its_names_and_without_its_picture(pushing, cast):
    season, phones = cast
    await season.must("say", channel="announcements", text=f"@P0 wins {markup(await uploaded(season.host))}")
    await called(pushing, phones)
    assert [each["text"] for each in phones[0].shown] == ["@P0 wins (picture)"]


async def test_the_longest_announcement_fits_in_a_push(pushing, cast):
    season, phones = cast
    await season.must("say", channel="announcements", text="🐂" * 4000)
    assert (await phones[0].shows("Announcement in Spring"))["text"] == "🐂" * 499 + "…"


async def test_a_kind_that_they_turned_off_is_not_sent(pushing, cast):
    season, phones = cast
    await season.people[0].post("/me/notifications", wanted=["turn", "message"])
    await season.must("say", channel="announcements", text="At dawn")
    assert await called(pushing, phones) == [1, 2, 3]


@pytest.fixture
def server(pushing):
    return pushing


async def test_a_reminder_does_not_come_in_the_night_before_its_deadline(server, push_service, dates):
    room, phone = await duel(server, push_service, 12 * HOUR)
    await command(room.host, room, "nights", start="23:00", end="08:00", zone="UTC")
    await dates.reach("2031-01-06T20:50Z")
    await all_sent(server)
    assert phone.titles == ["Your turn"]
    await dates.reach("2031-01-06T21:10Z")
    await phone.shows("Your time is running out")


async def test_an_outage_over_a_reminders_time_does_not_lose_it(server, push_service, dates):
    room, (_, phone, _) = await dealt(server, push_service)
    await command(room.host, room, "schedule-deadline", at="2031-01-06T20:00", zone="UTC")
    await all_sent(server)
    await dates.down_until("2031-01-06T18:30Z")
    await phone.shows("Your time is running out")


async def test_a_scheduled_start_is_told_a_quarter_of_an_hour_before(server, push_service, dates):
    room = await server.lobby()
    await command(room.host, room, "schedule-start", at="2031-01-07T20:00", zone="UTC")
    phone = await push_service.phone(room.people[1])
    await dates.reach("2031-01-07T19:40Z")
    await all_sent(server)
    assert phone.shown == []
    await dates.reach("2031-01-07T19:46Z")
    await phone.shows("Your match starts soon")


async def scheduled(server, push_service):
    """A lobby that starts on 7 January at 20:00, with the phones of its host, who has no seat, and of one player."""
    room = await tables.lobby(server, ("Ada", "Bo"), turn_seconds=DAY)
    phones = [await push_service.phone(person) for person in (room.host, room.people[0])]
    await command(room.host, room, "schedule-start", at="2031-01-07T20:00", zone="UTC")
    await all_sent(server, A_MOMENT)
    return room, phones


async def test_players_are_told_the_time_that_their_host_has_set(server, push_service, dates):
    _, (hosts, players) = await scheduled(server, push_service)
    assert (hosts.titles, players.titles) == ([], ["Your match has been scheduled"])
    assert players.shown[0]["deadline"] == about("2031-01-07T20:00Z")


async def test_players_are_told_that_a_start_is_cancelled(server, push_service, dates):
    room, (_, players) = await scheduled(server, push_service)
    await command(room.host, room, "schedule-start")
    await players.shows("The scheduled start is cancelled")


async def test_a_host_with_no_seat_is_reminded_of_the_start(server, push_service, dates):
    _, (hosts, _) = await scheduled(server, push_service)
    await dates.reach("2031-01-07T19:46Z")
    await hosts.shows("Your match starts soon")


async def test_a_start_that_is_missed_calls_the_host_and_the_players(server, push_service, dates):
    room, phones = await scheduled(server, push_service)
    await command(room.people[1], room, "stand")
    await dates.reach("2031-01-07T20:01Z")
    for phone in phones:
        await phone.shows("Your match could not start")


async def test_a_host_is_called_once_everyone_is_ready(pushing, cast):
    season, phones = cast
    seen = await season.must("open-match", game="among-ox")
    for person in season.people:
        await all_sent(pushing, A_MOMENT)
        assert phones[4].shown == []
        ok(await person.api("POST", f"/rooms/{seen['code']}/commands", {"type": "ready"}))
    await phones[4].shows("Everyone is ready for you to start")
