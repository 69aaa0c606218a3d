import asyncio
import gc
import time
import weakref
from contextlib import suppress

import pytest

from app.concurrency.tasks import ShieldedTasks
from app.nodes.single import finished
from app.refusals import Conflict
from tests.support.waiting import PATIENCE, until


class Late(Exception):
    pass


class Work:
    def __init__(self):
        self.may_end, self.ended = asyncio.Event(), 0

    async def __call__(self):
        await self.may_end.wait()
        self.ended += 1
        return "done"


@pytest.fixture
async def tasks():
    yield (made := ShieldedTasks(Late))
    await made.stop()


def after(seconds):
    return time.monotonic() + seconds


async def test_work_goes_on_when_its_caller_is_cancelled(tasks):
    tasks.run(after(60), work := Work()).cancel()
    work.may_end.set()
    await until(lambda: work.ended)


async def test_work_goes_on_when_its_caller_is_told_that_it_is_late(tasks):
    with pytest.raises(Late):
        await tasks.run(after(0), work := Work())
    work.may_end.set()
    await until(lambda: work.ended)


async def test_each_caller_has_their_own_time(tasks):
    work = Work()
    patient, second, first = (tasks.run(after(seconds), work) for seconds in (60, 0.05, 0))
    assert [type(each) for each in await asyncio.gather(first, second, return_exceptions=True)] == [Late, Late]
    work.may_end.set()
    assert await patient == "done"


async def test_a_refusal_reaches_its_caller_unlogged(tasks, caplog):
    async def refuse():
        raise Conflict("No.")

    with pytest.raises(Conflict):
        await tasks.run(after(60), refuse)
    assert not caplog.records


async def test_a_refusal_leaves_no_cycle_to_keep_a_room_alive(tasks):
    alive = weakref.WeakSet()

    async def refuse():
        alive.add(room := Work())
        raise Conflict(str(room))

    gc.disable()
    try:
        with suppress(Conflict):
            await finished(tasks.run(after(60), refuse))
        await until(lambda: not alive)
    finally:
        gc.enable()


async def test_work_that_is_cancelled_from_inside_leaves_no_caller_waiting(tasks):
    async def cancelled():
        raise asyncio.CancelledError

    with pytest.raises(Late):
        await asyncio.wait_for(tasks.run(after(3600), cancelled), PATIENCE)


async def test_stopping_leaves_no_caller_waiting(tasks):
    answer = tasks.run(after(60), Work())
    await tasks.stop()
    with pytest.raises(Late):
        await answer


async def test_stopping_with_grace_lets_work_finish(tasks):
    answer = tasks.run(after(60), work := Work())
    asyncio.get_running_loop().call_later(0.01, work.may_end.set)
    await tasks.stop(grace=60)
    assert await answer == "done"
