"""Nightly hours. In 2031 London's clocks go forward on 30 March and back on 26 October."""

import pytest

from app.rooms import absence, nights
from app.rooms.commands.booked import FollowNights
from app.rooms.nights import Nights
from app.runtime.commands import SERVER
from tests.rooms.schedules import DAY, HOUR, LONDON_NIGHTS, about, command, deadline, logged, must, wakes_at
from tests.support.clients import Room, ok, refused
from tests.support.dates import moment

FOUR = ("Ada", "Bo", "Cy", "Di")


async def match(server, *arguments, turn_seconds=12 * HOUR, **options):
    room = await server.match(*arguments, turn_seconds=turn_seconds, **options)
    await must(room, "nights", **LONDON_NIGHTS)
    return room


@pytest.mark.parametrize(
    ("hours", "start", "seconds", "end"),
    [
        (("23:00", "08:00"), "2031-01-06T12:00Z", 11 * HOUR, "2031-01-06T23:00Z"),
        (("23:00", "08:00"), "2031-01-06T12:00Z", 12 * HOUR, "2031-01-07T09:00Z"),
        (("23:00", "08:00"), "2031-01-07T03:00Z", HOUR, "2031-01-07T09:00Z"),
        (("23:00", "08:00"), "2031-01-06T08:00Z", 3 * DAY, "2031-01-10T20:00Z"),
        (("01:00", "07:00"), "2031-07-06T23:00Z", 2 * HOUR, "2031-07-07T07:00Z"),
        (("23:00", "08:00"), "2031-03-29T22:00Z", 2 * HOUR, "2031-03-30T08:00Z"),
        (("23:00", "08:00"), "2031-10-25T21:00Z", 2 * HOUR, "2031-10-26T09:00Z"),
        # Edges in the hour that is skipped, and in the one that comes twice.
        (("01:30", "08:00"), "2031-03-30T00:30Z", 2 * HOUR, "2031-03-30T08:00Z"),
        (("01:30", "02:00"), "2031-03-30T00:30Z", 2 * HOUR, "2031-03-30T02:30Z"),
        (("01:30", "08:00"), "2031-10-25T23:30Z", 2 * HOUR, "2031-10-26T09:00Z"),
    ],
)
def test_a_clock_runs_only_by_day(hours, start, seconds, end):
    assert Nights(*hours, "Europe/London").run(moment(start), seconds)[0] == moment(end)


@pytest.mark.parametrize(
    ("evening", "just_before", "end"),
    [
        ("2031-03-29T22:00Z", "2031-03-30T07:50Z", "2031-03-30T08:00Z"),
        ("2031-10-25T21:00Z", "2031-10-26T08:50Z", "2031-10-26T09:00Z"),
    ],
)
async def test_a_turn_ends_at_nine_after_the_night_in_which_the_clocks_change(server, dates, evening, just_before, end):
    await dates.reach(evening)
    room = await match(server, turn_seconds=2 * HOUR)
    assert server.clock_of(room).wall(await server.wake_clock(room)) == about(end)
    await dates.reach(just_before)
    assert await deadline(room) == about(end)
    await dates.reach(end.replace(":00Z", ":05Z"))
    await logged(server, room, "TimedOut")


async def test_each_new_turn_keeps_the_nights(server, dates):
    room = await match(server)
    await dates.reach("2031-01-07T02:00Z")
    for person in room.people:
        ok(await person.bid(room, 1))
    assert await deadline(room) == about("2031-01-07T20:00Z")


async def test_a_quick_clock_runs_through_the_night(server, dates):
    await dates.reach("2031-01-07T02:00Z")
    assert await deadline(await match(server, turn_seconds=HOUR - 1)) == about("2031-01-07T03:00Z")


async def test_a_pause_over_a_night_gives_back_only_the_time_on_the_clock(server, dates):
    room = await match(server)
    await dates.reach("2031-01-06T22:00Z")
    await must(room, "pause")
    await dates.reach("2031-01-07T12:00Z")
    await must(room, "resume")
    assert await deadline(room) == about("2031-01-07T14:00Z")


async def test_time_added_in_a_pause_runs_only_by_day(server, dates):
    room = await match(server)
    await dates.reach("2031-01-07T02:00Z")
    await must(room, "pause")
    await must(room, "add-time", seconds=HOUR)
    await dates.reach("2031-01-07T22:00Z")
    await must(room, "resume")
    assert await deadline(room) == about("2031-01-08T09:00Z")


async def test_added_time_goes_on_after_the_night(server, dates):
    room = await match(server, turn_seconds=10 * HOUR)
    await must(room, "add-time", seconds=2 * HOUR)
    assert await deadline(room) == about("2031-01-07T09:00Z")


async def test_removing_the_nights_keeps_the_time_on_the_clock(server, dates):
    room = await match(server, host=await server.person("Hana"))
    await dates.reach("2031-01-07T02:00Z")
    assert (await must(room, "nights"))["nights"] is None
    assert await deadline(room) == about("2031-01-07T03:00Z")


async def test_a_host_who_plays_can_only_make_the_nights_longer(server, dates):
    room = await match(server)
    before = await deadline(room)
    refused(await command(room, "nights"), 409)
    for less in ({"start": "23:01"}, {"end": "07:59"}, {"start": "08:00", "end": "23:00"}, {"zone": "Asia/Seoul"}):
        refused(await command(room, "nights", **LONDON_NIGHTS | less), 409)
    assert await deadline(room) == before
    await must(room, "nights", **LONDON_NIGHTS | {"start": "22:00", "end": "09:00"})
    assert await deadline(room) == about("2031-01-07T11:00Z")


async def test_a_seasons_match_under_way_follows_only_longer_nights(server):
    room, longer = await server.match(turn_seconds=DAY), LONDON_NIGHTS | {"end": "09:00"}
    for asked, kept in ((LONDON_NIGHTS, LONDON_NIGHTS), (None, LONDON_NIGHTS), (longer, longer)):
        await server.site.rooms.send(room.code, SERVER, FollowNights(nights=asked and Nights(**asked)))
        assert (await room.host.table(room))["nights"] == kept


async def test_an_outage_cannot_push_a_deadline_into_the_night(server, dates):
    room = await match(server, turn_seconds=10 * HOUR)
    await dates.down_until("2031-01-06T15:00Z")
    await wakes_at(server, room, "2031-01-07T10:00Z")


async def test_a_secret_action_logs_nothing_about_the_clock(server, dates):
    room = await match(server, "among-ox", FOUR, 4)
    page = await server.public.page(room, watching=True)
    ok(await room.host.act(room, {"type": "give", "to": 1, "garnets": 1}))
    assert "part-clock" not in await page.fresh()


async def test_loading_a_room_reads_no_zone_data(server, dates, monkeypatch):
    room = await match(server)
    before = (await server.inside(room)).state.play.deadline
    monkeypatch.delattr(nights, "ZoneInfo")
    await server.reload(room)
    assert (await server.inside(room)).state.play.deadline == before


async def test_a_move_cannot_be_forced_at_night(server, dates):
    room = await match(server, "among-ox", FOUR, 4)
    await dates.reach("2031-01-07T02:00Z")
    assert "at night" in refused(await command(room, "force"), 409)


async def test_a_host_who_plays_cannot_cut_a_turn_short_at_night(server, dates):
    room = await match(server, "among-ox", FOUR, 4)
    await dates.reach("2031-01-06T22:00Z")
    assert "at night" in refused(await command(room, "schedule-deadline", at="2031-01-06T23:30Z"), 409)
    await must(room, "schedule-deadline", at="2031-01-06T22:30Z")


async def test_a_warning_lapses_if_the_match_is_resumed_at_night(server, dates):
    room = await match(server, "among-ox", FOUR, 4)
    await must(room, "force")
    await must(room, "pause")
    await dates.reach("2031-01-07T02:00Z")
    await must(room, "resume")
    assert await deadline(room) == about("2031-01-07T20:00Z")


async def test_a_host_is_not_gone_for_sleeping(server, dates):
    await dates.reach("2031-01-06T22:00Z")
    room = await match(server, turn_seconds=2 * HOUR, host=await server.person("Hana"))
    inside, gone = await server.inside(room), []
    await server.public.page(room, watching=True)
    for when in ("2031-01-07T08:30Z", "2031-01-07T09:30Z"):
        await dates.reach(when)
        gone.append(absence.is_gone(inside.state, inside.presence, room.host.id))
    assert gone == [False, True]


async def test_a_rematch_keeps_the_nights(server, dates):
    room = await match(server)
    await room.host.resign(room)
    again = Room((await must(room, "rematch"))["code"], None, room.host, room.people)
    assert (await room.host.table(again))["nights"] == LONDON_NIGHTS


async def test_bad_nights_get_a_clear_answer(server):
    room = await server.lobby()
    for wrong, answer in [
        ({"zone": "Mars/Olympus"}, "no such time zone"),
        ({"zone": "../../etc"}, "no such time zone"),
        ({"zone": None}, "no such time zone"),
        ({"start": "24:00"}, "such as 23:00"),
        ({"end": None}, "such as 23:00"),
        ({"end": "23:00"}, "must end after it starts"),
        ({"end": "15:01"}, "within 16 hours"),
    ]:
        assert answer in refused(await command(room, "nights", **LONDON_NIGHTS | wrong), 422)
