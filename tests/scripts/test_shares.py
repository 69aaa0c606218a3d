"""Who gets a worker next. The clock moves only when a test says so."""

import asyncio
from random import Random

import pytest

from app.scripts.shares import HALF_LIFE, Owner, Shares


class Workers:
    """Turns are named such as "a/ada/1", by address, person and room. Each lasts until the test ends it."""

    def __init__(self, count):
        self.now = 0
        self.running = []
        self.tasks = {}
        self._shares = Shares(count, lambda: self.now)
        self._endings = {}

    async def ask(self, *names):
        for name in names:
            self._endings[name] = asyncio.Event()
            self.tasks[name] = asyncio.create_task(self._take_turn(name))
        await settle()

    async def end(self, name, after=0):
        self.now += after
        self._endings[name].set()
        await self.tasks.pop(name)
        await settle()

    async def cancel(self, name):
        task = self.tasks.pop(name)
        task.cancel()
        await asyncio.wait([task])
        await settle()

    async def use(self, *names, seconds=1):
        for name in names:
            await self.ask(name)
            await self.end(name, after=seconds)

    async def _take_turn(self, name):
        async with self._shares.turn(Owner(*name.split("/"))):
            self.running.append(name)
            try:
                await self._endings[name].wait()
            finally:
                self.running.remove(name)


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


@pytest.fixture
async def workers(request):
    made = Workers(getattr(request, "param", 4))
    yield made
    for name in list(made.tasks):
        await made.cancel(name)


one_worker = pytest.mark.parametrize("workers", [1], indirect=True)


async def test_a_person_has_one_worker_however_many_rooms_they_have(workers):
    await workers.ask("a/ada/1", "a/ada/2", "a/ada/3", "a/bo/4")
    assert workers.running == ["a/ada/1", "a/bo/4"]


async def test_an_address_leaves_a_worker_for_others(workers):
    await workers.ask(*(f"a/{person}" for person in range(9)))
    assert len(workers.running) == 3
    await workers.ask("b/bo")
    assert "b/bo" in workers.running


async def test_heavy_people_share_half_of_the_workers(workers):
    heavy = ["a/ada", "b/bo", "c/cy", "d/di"]
    await workers.use(*heavy)
    await workers.ask(*heavy, "a/ed", "e/flo")
    assert workers.running == ["a/ada", "b/bo", "a/ed", "e/flo"]


async def test_heavy_addresses_leave_a_worker_though_they_come_as_new_people(workers):
    await workers.use("a/ada", "b/bo")
    await workers.ask("a/1", "a/2", "b/3", "b/4", "c/cy")
    assert workers.running == ["a/1", "a/2", "b/3", "c/cy"]


async def test_many_quick_steps_do_not_make_someone_heavy(workers):
    await workers.use("a/ada", "b/bo")
    await workers.use(*["c/cy"] * 100, seconds=0.02)
    await workers.ask("a/ada", "b/bo", "c/cy")
    assert "c/cy" in workers.running


async def test_heavy_use_is_forgotten_in_time(workers):
    heavy = ["a/ada", "b/bo", "c/cy"]
    await workers.use(*heavy)
    workers.now += 2 * HALF_LIFE
    await workers.ask(*heavy)
    assert workers.running == heavy


@one_worker
@pytest.mark.parametrize(
    ("used", "waiting", "first"),
    [
        ("a/ada/1", ["a/new/2", "b/bo/3"], "b/bo/3"),
        ("a/ada/1", ["a/ada/2", "a/bo/3"], "a/bo/3"),
        ("a/ada/1", ["a/ada/1", "a/ada/2"], "a/ada/2"),
        ("c/cy/1", ["a/ada/2", "b/bo/3"], "a/ada/2"),
    ],
    ids=["address", "person", "room", "arrival"],
)
async def test_whoever_has_had_least_goes_first(workers, used, waiting, first):
    await workers.use(used)
    await workers.ask("z/zed", *waiting)
    await workers.end("z/zed")
    assert workers.running == [first]


@one_worker
async def test_long_steps_get_no_more_time_than_short_ones(workers):
    step, had = {"a/ada": 1, "b/bo": 0.125}, {"a/ada": 0, "b/bo": 0}
    await workers.ask(*(f"{person}/{room}" for person in step for room in range(100)))
    while workers.now < 10:
        (name,) = workers.running
        person = name.rpartition("/")[0]
        had[person] += step[person]
        await workers.end(name, after=step[person])
    assert had["a/ada"] == pytest.approx(had["b/bo"], abs=1.5)


@one_worker
@pytest.mark.parametrize("cancelled", ["a/ada", "b/bo"], ids=["running", "waiting"])
async def test_a_cancelled_turn_keeps_no_worker(workers, cancelled):
    await workers.ask("a/ada", "b/bo", "c/cy")
    await workers.cancel(cancelled)
    await workers.end(*workers.running)
    assert workers.running == ["c/cy"]


async def test_a_turn_that_is_cancelled_just_as_it_is_called_passes_its_worker_on():
    shares, served = Shares(1), []

    async def take_turn(name):
        async with shares.turn(Owner(name)):
            served.append(name)

    async with shares.turn(Owner("first")):
        second, third = (asyncio.create_task(take_turn(name)) for name in ("second", "third"))
        await settle()
    second.cancel()
    await settle()
    assert (served, second.cancelled(), third.done()) == (["third"], True, True)


@pytest.mark.parametrize("seed", range(5))
async def test_whatever_happens_the_caps_hold_and_everyone_is_served(workers, seed):
    random = Random(seed)
    for number in range(300):
        await workers.ask(f"{random.choice('abc')}/{random.randrange(4)}/{number}")
        if random.random() < 0.2:
            await workers.cancel(random.choice(list(workers.tasks)))
        elif random.random() < 0.8:
            await workers.end(random.choice(workers.running), after=random.choice([0.001, 1]))
        people = [name[:3] for name in workers.running]
        assert len(set(people)) == len(people) <= 4
        assert all(sum(name[0] == address for name in people) < 4 for address in "abc")
    while workers.tasks:
        await workers.end(workers.running[0])


@one_worker
async def test_one_slow_step_does_not_keep_its_person_waiting_for_as_long_as_others_come(workers):
    await workers.use("a/ada", seconds=0.25)
    await workers.ask("a/0", "a/1", "a/ada")
    for newcomer in range(2, 50):
        if workers.running != ["a/ada"]:
            await workers.ask(f"a/{newcomer}")
            await workers.end(*workers.running, after=0.01)
    assert workers.running == ["a/ada"]
