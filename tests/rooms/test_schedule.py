"""A scheduled start, a scheduled deadline, and their calendar files."""

import pytest
from icalendar import Calendar

from app.formats.times import read_time
from app.refusals import Invalid
from tests.games.house_game import tables
from tests.rooms.schedules import DAY, HOUR, LONDON_NIGHTS, about, command, deadline, logged, must, story, wakes_at
from tests.support.clients import Room, refused
from tests.support.dates import moment
from tests.support.season_api import ApiSeason
from tests.support.waiting import until

EVENING = {"at": "2031-01-07T14:00", "zone": "America/New_York"}
AT, JUST_AFTER = "2031-01-07T19:00Z", "2031-01-07T19:01Z"
OPEN = [{"type": "open", "round": tables.ROUND}]


async def scheduled(server, *arguments, **options):
    room = await server.lobby(*arguments, **options)
    await must(room, "schedule-start", **EVENING)
    return room


async def open_round(server):
    room = await tables.dealt(server)
    await must(room, "dealer-moves", actions=OPEN, closes_at=EVENING["at"], zone=EVENING["zone"])
    return room


async def event_at(person, path):
    answer = await person.get(path)
    assert answer.headers["content-type"].startswith("text/calendar"), answer.text
    (event,) = Calendar.from_ical(answer.content).events
    return event


@pytest.mark.parametrize(
    ("now", "typed", "zone", "answer"),
    [
        ("2031-03-01", "2031-02-28T12:00", "UTC", "has passed"),
        ("2031-03-01", "0001-01-01T00:00", "Asia/Tokyo", "has passed"),
        ("2031-03-01", "2031-06-01T12:00", "UTC", "within 90 days"),
        ("2031-03-01", "9999-12-31T23:59", "America/Lima", "within 90 days"),
        ("2031-03-01", "2031-03-30T01:30", "Europe/London", "no 01:30 in Europe/London"),
        ("2031-10-01", "2031-10-26T01:30", "Europe/London", "01:30 comes twice"),
        ("2031-03-01", "2031-03-02T12:00", "Europe", "no such time zone"),
        ("2031-03-01", "2031-03-02T12:00", None, "which time zone"),
        ("2031-03-01", "2031-03-02", "UTC", "not a date and time"),
        ("2031-03-01", "2031-04-31T12:00", "UTC", "not a date and time"),
    ],
)
def test_a_bad_time_gets_a_clear_answer(now, typed, zone, answer):
    with pytest.raises(Invalid, match=answer):
        read_time(typed, zone, moment(f"{now}T00:00Z"))


def test_an_offset_settles_an_hour_that_comes_twice():
    now = moment("2031-10-01T00:00Z")
    assert read_time("2031-10-26T01:30+01:00", "Europe/London", now) == moment("2031-10-26T00:30Z")


async def test_a_slow_match_starts_on_time_out_of_memory_with_nobody_ready(server, dates):
    room = await scheduled(server, turn_seconds=DAY)
    await dates.reach("2031-01-07T18:50Z")
    await server.reload(room)
    await dates.reach(JUST_AFTER)
    assert (await logged(server, room, "Started")).at == about(JUST_AFTER)


async def test_an_outage_does_not_move_a_start(server, dates):
    room = await scheduled(server, turn_seconds=DAY)
    await dates.down_until("2031-01-07T12:00Z")
    await wakes_at(server, room, AT)


@pytest.mark.parametrize(("clock", "then"), [(DAY, "Started"), (60, "StartMissed")])
async def test_only_a_slow_match_starts_hours_late_after_an_outage(server, dates, clock, then):
    room = await scheduled(server, turn_seconds=clock)
    for person in room.people:
        await must(room, "ready", by=person)
    await dates.down_until("2031-01-07T23:00Z")
    await logged(server, room, then)


async def test_an_empty_seat_misses_the_start(server, dates):
    room = await scheduled(server, names=["Ada"], turn_seconds=DAY)
    await dates.reach(JUST_AFTER)
    assert (await logged(server, room, "StartMissed")).wake_clock is None
    assert "a seat was empty" in (await story(server, room))[-1]


async def test_a_quick_match_needs_each_player_ready_or_here(server, dates):
    room = await scheduled(server, "among-ox", ("Ada", "Bo", "Cy", "Di"), 4)
    await must(room, "ready", by=room.people[1])
    await room.people[2].page(room)
    await dates.reach(JUST_AFTER)
    await logged(server, room, "StartMissed")
    assert "since Ada and Di had not come" in (await story(server, room))[-1]


async def test_a_scheduled_house_game_makes_its_host_the_dealer(server, dates):
    room = await tables.lobby(server)
    await must(room, "schedule-start", **EVENING)
    await dates.reach(JUST_AFTER)
    await logged(server, room, "Started")
    assert (await server.inside(room)).state.hosting.dealer == room.host.id


async def test_a_cancelled_start_leaves_no_alarm(server, dates):
    room = await scheduled(server)
    assert (await must(room, "schedule-start"))["starts_at"] is None
    assert await server.wake_clock(room) is None


async def test_a_rematch_that_is_scheduled_does_not_start_itself_early(server, dates):
    room = await server.match(turn_seconds=None)
    await room.host.resign(room)
    room.code = (await must(room, "rematch"))["code"]
    await must(room, "schedule-start", **EVENING)
    for person in room.people:
        table = await must(room, "ready", by=person)
    assert table["status"] == "lobby"


async def test_a_round_closes_at_the_time_given_as_it_opened(server, dates):
    room = await open_round(server)
    assert await deadline(room) == about(AT)
    await dates.reach(JUST_AFTER)
    await logged(server, room, "TimedOut")


async def test_a_bad_deadline_opens_no_round(server, dates):
    room = await tables.dealt(server)
    refused(await command(room, "dealer-moves", actions=OPEN, closes_at="2031-01-01T00:00Z"), 422)
    assert (await tables.view_of(room, 0))["round"] is None


async def test_there_is_no_deadline_between_rounds(server, dates):
    room = await tables.dealt(server)
    assert refused(await command(room, "schedule-deadline", **EVENING), 409) == "No round is open."


async def test_a_scheduled_deadline_holds_through_the_nights(server, dates):
    room = await open_round(server)
    await must(room, "nights", **LONDON_NIGHTS)
    assert await deadline(room) == about(AT)


@pytest.mark.parametrize(("back", "then"), [("2031-01-07T12:00Z", AT), ("2031-01-08T12:00Z", "2031-01-08T13:00Z")])
async def test_an_outage_moves_a_scheduled_deadline_only_to_leave_an_hour(server, dates, back, then):
    room = await open_round(server)
    await dates.down_until(back)
    await wakes_at(server, room, then)


async def test_a_pause_puts_a_scheduled_deadline_off(server, dates):
    room = await open_round(server)
    await must(room, "pause")
    await dates.reach("2031-01-06T14:00Z")
    await must(room, "resume")
    assert await deadline(room) == about("2031-01-07T21:00Z")


async def test_a_cancelled_deadline_gives_the_usual_clock_again(server, dates):
    room = await server.match(turn_seconds=HOUR, host=await server.person("Hana"))
    await must(room, "schedule-deadline", **EVENING)
    await must(room, "schedule-deadline")
    assert await deadline(room) == about("2031-01-06T13:00Z")


async def test_a_duellist_cannot_take_back_the_time_that_a_deadline_gave(server, dates):
    room = await server.match(turn_seconds=HOUR)
    await must(room, "schedule-deadline", **EVENING)
    given = await deadline(room)
    refused(await command(room, "schedule-deadline"), 409)
    assert await deadline(room) == given


async def test_a_duellist_cannot_shorten_a_clock(server, dates):
    room = await server.match(turn_seconds=3 * DAY)
    assert "only give more time" in refused(await command(room, "schedule-deadline", **EVENING), 409)


async def test_a_shortened_clock_costs_nobody_their_seat(server, dates):
    room = await server.match("among-ox", ("Ada", "Bo", "Cy", "Di"), 4, turn_seconds=3 * DAY)
    await must(room, "schedule-deadline", **EVENING)
    await dates.reach(JUST_AFTER)
    await logged(server, room, "TimedOut")
    assert not any(seat.missed_clock for seat in (await server.inside(room)).state.seats)


async def test_a_later_calendar_file_replaces_the_earlier(server, dates):
    room = await scheduled(server)
    first = await event_at(room.host, f"/r/{room.code}/start.ics")
    await must(room, "schedule-start", at="2031-01-09T10:00Z")
    second = await event_at(server.public, f"/w/{room.watch_code}/start.ics")
    assert [each.start.timestamp() for each in (first, second)] == [moment(AT), moment("2031-01-09T10:00Z")]
    assert (second["uid"], second["sequence"] > first["sequence"]) == (first["uid"], True)


async def test_a_watch_link_s_calendar_file_holds_no_invitation(server, dates):
    room = await open_round(server)
    links = [
        (await event_at(room.host, f"{path}/deadline.ics")).to_ical().decode().replace("\r\n ", "")
        for path in (f"/r/{room.code}", f"/w/{room.watch_code}")
    ]
    assert [room.code in each for each in links] == [True, False]


async def test_a_title_stays_text_in_a_calendar_file(server, dates):
    title = 'a;b, "c" END:VEVENT <i>é'
    room = await tables.lobby(server, title=title)
    await must(room, "schedule-start", **EVENING)
    assert (await event_at(room.host, f"/r/{room.code}/start.ics"))["summary"] == f"{title} starts"


async def season_s_match(server):
    season = await ApiSeason.found(server, 3)
    await season.must("nights", **LONDON_NIGHTS)
    code = (await season.must("open-match", game="house-game/low-tide"))["code"]
    return season, Room(code, None, season.host, season.people)


async def test_a_season_shows_its_match_s_start(server, dates):
    season, room = await season_s_match(server)
    await must(room, "schedule-start", **EVENING)
    await season.until(lambda seen: seen["matches"][0]["starts_at"])
    assert 'datetime="2031-01-07T19:00:00Z"' in (await server.public.get(f"/s/{season.id}")).text


async def test_a_match_follows_its_season_s_nights(server):
    season, room = await season_s_match(server)
    assert (await room.host.table(room))["nights"] == LONDON_NIGHTS
    await season.must("nights")
    inside = await server.inside(room)
    await until(lambda: inside.state.setup.nights is None)


async def test_a_match_with_nights_of_its_own_keeps_them(server, dates):
    season, room = await season_s_match(server)
    own = LONDON_NIGHTS | {"zone": "Asia/Tokyo"}
    await must(room, "nights", **own)
    await season.must("nights")
    # The season hears of a start only after it has offered the room its nights.
    await must(room, "schedule-start", **EVENING)
    await season.until(lambda seen: seen["matches"][0]["starts_at"])
    assert (await room.host.table(room))["nights"] == own


async def test_the_record_notes_a_scheduled_deadline(server, dates):
    room = await server.match(turn_seconds=HOUR)
    await must(room, "schedule-deadline", **EVENING)
    await room.host.resign(room)
    assert (await room.host.record(room))["entries"][0]["note"] == "Ada set the deadline to Tue 7 Jan, 19:00 UTC."
