"""The stopwatch, on a CPU clock that moves only when a test's work moves it."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from app.limits import stopwatch
from app.limits.stopwatch import Stopwatch


@pytest.fixture
def cpu(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(thread_time=lambda: clock.seconds))
    return clock


async def working(cpu, *steps):
    for seconds in steps:
        cpu.seconds += seconds
        await asyncio.sleep(0)
    return "done"


async def test_each_coroutine_is_charged_for_its_own_steps_alone(cpu):
    watch, first, second = Stopwatch(), [], []

    async def timed(steps, reports):
        return await watch.run(working(cpu, *steps), reports.append)

    assert await asyncio.gather(timed([1, 2], first), timed([30, 40], second), working(cpu, 500, 500)) == ["done"] * 3
    assert (first, second) == ([1000, 2000], [30_000, 40_000])


async def test_small_steps_are_reported_together(cpu):
    reports = []
    await Stopwatch().run(working(cpu, 0.0002, 0.0003), reports.append)
    assert reports == [pytest.approx(0.5)]


async def test_timed_work_inside_timed_work_counts_once(cpu):
    watch, reports = Stopwatch(), []

    async def outer():
        await watch.run(working(cpu, 1, 2), reports.append)
        cpu.seconds += 4

    await watch.run(outer(), reports.append)
    assert sum(reports) == 7000


async def test_work_that_is_cancelled_cleans_up_and_is_charged(cpu):
    reports = []

    async def waiting():
        try:
            await asyncio.Future()
        finally:
            await working(cpu, 1)
            cpu.seconds += 2

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await Stopwatch().run(waiting(), reports.append)
    assert reports == [1000, 2000]


async def test_a_failure_is_freed_without_the_garbage_collector(cpu):
    class Failure(Exception):
        pass

    def failing_soon():
        future = asyncio.get_running_loop().create_future()
        future.get_loop().call_soon(future.set_exception, Failure)
        return future

    async def waiting():
        await failing_soon()

    gc.disable()
    try:
        try:
            await Stopwatch().run(waiting(), [].append)
        except Failure as failure:
            held = weakref.ref(failure)
        await asyncio.sleep(0)
        assert held() is None
    finally:
        gc.enable()
