"""What the tests of scheduled times and nightly hours share."""

import pytest

from tests.support.clients import ok
from tests.support.dates import moment
from tests.support.waiting import until

HOUR, DAY = 3600, 86400
LONDON_NIGHTS = {"start": "23:00", "end": "08:00", "zone": "Europe/London"}


async def command(room, type, by=None, **fields):
    return await (by or room.host).api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})


async def must(room, type, **fields):
    return ok(await command(room, type, **fields))


def about(text):
    """That time, give or take what a test itself may last. Every mistake looked for is of many minutes."""
    return pytest.approx(moment(text), abs=120, rel=0)


async def deadline(room):
    return moment((await room.host.table(room))["deadline"])


async def story(server, room):
    inside = await server.inside(room)
    return [line.text for line in inside.narrator.lines(inside.state)]


async def logged(server, room, tag):
    """Waits for such an event, without loading the room. Gives the log's last line."""

    async def found():
        lines = await server.site.journal.read(room.code)
        return any(f'"type":"{tag}"' in line.event for line in lines) and lines[-1]

    return await until(found)


async def wakes_at(server, room, text):
    """Waits until its log says so, without loading the room."""

    async def does():
        return server.clock_of(room).wall(await server.wake_clock(room)) == about(text)

    await until(does)
