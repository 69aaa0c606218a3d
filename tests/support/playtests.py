"""Starting and following the studio's playtests."""

import json

from app.concurrency.workers import Worker
from app.games.house_game.studio.playtest.jobs import Playtests
from tests.support.scripts import script
from tests.support.waiting import until

BREAKS_AT_ONCE = script("1 / 0", seats=2)
LONG = script(
    """
    for _ in range(900):
        ask_all(players, number("Any", 1, 9), default=1)
    finish(players[0])
    """
)
"""A playtest of it goes on for longer than any test."""


def file_of(source):
    return json.dumps({"run_by": "script", "script": source})


def hurry_playtests(server):
    """They give way to all other work, so beside busy tests they would hardly run."""
    for site in server.sites:
        site.services[Playtests].worker = Worker(niceness=0)


def lift_playtest_limits(monkeypatch):
    for limit in ("MOST_PLAYTESTS", "MOST_PLAYTESTS_FROM_AN_ADDRESS"):
        monkeypatch.setattr(f"app.games.house_game.studio.playtest.jobs.{limit}", 1000)


async def started(person, source, **settings):
    """Returns the playtest's path."""
    answer = await person.post("/studio/playtests", game=file_of(source), **settings)
    assert answer.status_code == 200, answer.text
    return f"/studio/playtests/{answer.json()['id']}"


async def state_when(person, path, condition):
    async def state():
        found = (await person.get(path)).json()
        return condition(found) and found

    return await until(state)


async def ended(person, path):
    return await state_when(person, path, lambda state: not state["going"])
