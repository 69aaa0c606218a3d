"""Moves the time of day for a server in the test's own process, together with its clock or without it."""

import time
from datetime import datetime

import pytest


def moment(text):
    """Seconds since the epoch, from such as "2031-03-29T22:00Z"."""
    return datetime.fromisoformat(text).timestamp()


class Dates:
    def __init__(self, server):
        self.server, self.ahead = server, 0

    async def reach(self, text):
        """As if the server had run until then."""
        seconds = moment(text) - time.time()
        self.ahead += seconds
        await self.server.skip(seconds)

    async def down_until(self, text):
        await self.server.stop()
        self.ahead += moment(text) - time.time()
        await self.server.start()


@pytest.fixture
async def dates(server, monkeypatch):
    """It starts at noon UTC on Monday 6 January 2031."""
    dates, real = Dates(server), time.time
    monkeypatch.setattr(time, "time", lambda: real() + dates.ahead)
    dates.ahead = moment("2031-01-06T12:00Z") - real()
    await server.skip(0)
    return dates
