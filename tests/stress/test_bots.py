"""Bots keep moving when their worker is killed or starved, and when their name has gone."""

import asyncio
import os
import signal

import pytest
from sqlalchemy import text

from app.concurrency.workers import Worker
from app.rooms import bots
from engines.core.catalogue import find_game
from tests.support.clients import ok
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("no_errors")
NEVER = 3600


async def with_experts(live, names=("Ada",), bot="expert", turn_seconds=None):
    """A match in which bots have the seats that `names` leave free."""
    room = await live.lobby(names=names, host=None if names else await live.person("Host"), turn_seconds=turn_seconds)
    for _ in range(2 - len(names)):
        ok(await room.host.api("POST", f"/rooms/{room.code}/seats", {"bot": bot}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def bot_has_bid(room):
    async def has_bid():
        return (await room.host.table(room))["view"]["has_bid"][1]

    return await until(has_bid)


async def test_a_worker_killed_twice_runs_the_next_job():
    worker = Worker(niceness=0)
    try:
        for _ in range(2):
            os.kill(await worker.run(os.getpid), signal.SIGKILL)
        assert await worker.run(abs, -1) == 1
    finally:
        await worker.stop()


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(bots, "MOST_THINKING", NEVER)


async def test_a_bot_moves_though_its_worker_dies_twice_under_it(live, patient, monkeypatch):
    worker = live.site.bots.worker
    submit = worker._submit
    monkeypatch.setattr(worker, "_niceness", 0)
    monkeypatch.setattr(worker, "_submit", lambda *job: submit(signal.raise_signal, signal.SIGKILL))
    assert await bot_has_bid(await with_experts(live))


async def test_a_bot_that_the_game_no_longer_has_still_moves(live):
    room = await with_experts(live, bot="casual")
    await bot_has_bid(room)
    async with live.site.database.writing() as connection:
        for table, column in (("log", "event"), ("room", "listing")):
            await connection.execute(text(f"UPDATE {table} SET {column} = replace({column}, 'casual', 'retired')"))
    await live.restart()
    assert 'data-status="playing"' in (await room.host.get(f"/r/{room.code}")).text
    ok(await room.host.bid(room, 1))
    assert await bot_has_bid(room)


class Starved:
    """Stands for a worker's process that gets no time, until it is fed."""

    def __init__(self, worker):
        self.worker, self.fed = worker, asyncio.Semaphore(0)
        worker._submit = self._submit

    async def _submit(self, job, *arguments):
        await self.fed.acquire()
        return job(*arguments[:2], "random", *arguments[3:])

    async def has_waiting(self, turns):
        await until(lambda: len(self.worker._waiting) == turns)


async def test_a_room_with_people_goes_before_rooms_of_bots(live, patient):
    starved = Starved(live.site.bots.worker)
    for _ in range(5):
        await with_experts(live, names=())
    room = await with_experts(live)
    await starved.has_waiting(11)
    # One for the turn that the worker has in hand, and one for the next.
    for _ in range(2):
        starved.fed.release()
    assert await bot_has_bid(room)


async def test_a_late_bot_plays_a_quick_move(live, monkeypatch):
    monkeypatch.setattr(bots, "MOST_THINKING", 0.01)
    Starved(live.site.bots.worker)
    assert await bot_has_bid(await with_experts(live))


@pytest.mark.parametrize(
    ("game", "late", "stand_in"), [("ring-doctors", "perfect", "expert"), ("oxing-ring", "expert", "casual")]
)
async def test_the_strongest_quick_bot_moves_for_a_late_one(live, monkeypatch, game, late, stand_in):
    monkeypatch.setattr(bots, "_think", lambda game, version, bot, view, seed: bot)
    Starved(live.site.bots.worker)
    turn = bots.BotTurn(find_game(game), late, number=1, view=None, seed="", patience=0, has_people=True)
    assert await live.site.bots._choose(turn, "", late_at=0) == stand_in


async def test_a_bot_is_late_when_half_of_its_clock_has_gone(live, monkeypatch):
    allowed = []

    async def choose(turn, seed, late_at):
        allowed.append(late_at - asyncio.get_running_loop().time())
        await asyncio.Future()

    monkeypatch.setattr(live.site.bots, "_choose", choose)
    await with_experts(live, turn_seconds=10)
    assert (await until(lambda: allowed))[0] <= 5
