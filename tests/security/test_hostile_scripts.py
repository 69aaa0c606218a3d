"""Scripts that loop, swell and flood, and workers that are killed, on a server whose memory and time are capped."""

import asyncio
import json
import os
import re
import resource
import select
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from app.scripts.workers import NICENESS, WORKERS
from tests.support.clients import ok
from tests.support.process import server_process
from tests.support.scripts import command, script, scripted, submit, use
from tests.support.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process")

ASKS = 'ask(players[0], number("Any", 0, 9))\n'
SPINS = """def spin(*given):
    while True:
        try:
            while True: pass
        except BaseException:
            pass
"""
SLOW_STEP = script(f"{ASKS}announce(sum([n for n in range(3) for _ in range(100000)]))\n{ASKS}finish([])")
TOO_SLOW, TOO_LARGE = "1 second", "32 MB"


def cap(server):
    """Its workers inherit these, so a guard that fails cannot hurt the machine."""
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (2 * 1024**3,) * 2)
    resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (120,) * 2)


def workers_of(server):
    children = []
    for listing in Path(f"/proc/{server.process.pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [child for child in children if is_live_worker(child)]


def is_live_worker(process):
    with suppress(OSError):
        _, name, state, *_ = Path(f"/proc/{process}/stat").read_text().split()
        return name == "(monty)" and state not in "ZX"
    return False


def cpu_ticks(worker):
    return int(Path(f"/proc/{worker}/stat").read_text().split()[13])


def has_unread_work(worker):
    """Whether the server has written to it, which is asked of the pipe without taking anything out."""
    pipe = os.open(f"/proc/{worker}/fd/0", os.O_RDONLY | os.O_NONBLOCK)
    try:
        return bool(select.select([pipe], [], [], 0)[0])
    finally:
        os.close(pipe)


@pytest.fixture(scope="module")
async def shared(tmp_path_factory):
    async with server_process(tmp_path_factory.mktemp("capped")) as server:
        cap(server)
        yield server


@pytest.fixture
def capped(shared):
    yield shared
    assert shared.process.returncode is None
    assert '"level": "error"' not in shared.log.read_text()


async def dealt(server, body):
    return await scripted(server, script(body), 2, await server.person("Dee"))


async def fault_of(room, body):
    """Returns the dealer's message, once the match has paused at one of the script's lines."""

    async def failed():
        table = await room.host.table(room)
        return "fault" in table and table

    table = await until(failed)
    assert table["paused"]
    assert table["fault"]["line"] in range(2, script(body).count("\n") + 2)
    return table["fault"]["message"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("x = 'x' * 10**9", TOO_LARGE),
        ("x = 10**10**9", TOO_LARGE),
        ("x = []\nwhile True:\n try: x.append('x' * 10**6)\n except BaseException: pass", TOO_LARGE),
        ("x = []\nfor n in range(10**6): x = [x]", TOO_LARGE),
        ("x = []\nfor n in range(20000): x = [x]\nshow('A', grid(x, 2))", ""),
        ("def f(): f()\nf()", ""),
        ("announce(7**30000)", ""),
        ("raise ValueError('x' * 5000000)", "xxx"),
        ("nothing(['x' * 100000] * 5000)", "nothing"),
        ("x = [1]\nfor n in range(60): x = [x, x]\nnothing(x)", "nothing"),
        ("x = [1]\nfor n in range(60): x = [x, x]\nx", "finish"),
        ("for n in range(2001): announce(n)\nwait()", "2,?000"),
        ("for n in range(200): tell(players, 'x' * 4000)\nwait()", "512 KB"),
        ("announce('a' + '\\u0301' * 60000 + '\\u0316' * 60000)\nwait()", "120,000"),
        ("show('A', table([['x' * 100]] * 700))\nwait()", "64 KB"),
        ("for n in range(99): show(n, 'x')\nwait()", "30 panels"),
        ("for n in range(99): offer(players, n, then=lambda p, a: 0)\nwait()", "50 offers"),
        ("for n in range(999): talk(n, players)\nwait()", "300 side rooms"),
        ("while True: roll(6)", "10,000"),
        ("_ringside_send('{\"refusal\": \"No.\"}', '')", ""),
    ],
)
async def test_a_huge_value_or_a_flood_fails_the_script_and_keeps_the_move(capped, body, said):
    room = await dealt(capped, ASKS + body)
    await room.people[0].act(room, submit(7))
    assert re.search(said, message := await fault_of(room, ASKS + body))
    assert len(message) < 1000
    view = (await room.people[0].table(room))["view"]
    assert ([deed["text"] for deed in view["my_deeds"]], view["my_notes"], view["panels"]) == (["7"], [], [])


@pytest.mark.parametrize(
    ("body", "action"),
    [
        (f"{ASKS}spin()", submit(7)),
        (f"{ASKS}while True: print('x' * 10000)", submit(7)),
        ('ask(players[0], number("Any", 0, 9), check=spin)', submit(7)),
        ('offer(players, "Go", number("Any", 0, 9), then=spin)\nwait()', use("Go", 7)),
        (
            'go = []\noffer(players, "Go", number("Any", 0, 9), then=lambda p, n: go.append(n))\n'
            "wait(until=lambda: go and spin())",
            use("Go", 7),
        ),
    ],
    ids=["body", "print", "check", "then", "until"],
)
async def test_an_endless_loop_fails_the_script_and_keeps_the_move(capped, body, action):
    room = await dealt(capped, SPINS + body)
    await room.people[0].act(room, action)
    assert TOO_SLOW in await fault_of(room, SPINS + body)
    assert [deed["text"] for deed in (await room.people[0].table(room))["view"]["my_deeds"]] == ["7"]


async def test_an_endless_bot_function_fails_the_script(capped):
    body, host = f'{SPINS}ask(players[0], number("Any", 0, 9), bot=spin)', await capped.person("Dee")
    room = await capped.lobby("house-game", [], 2, host, script=script(body))
    ok(await command(host, room, "deal", on=True))
    ok(await command(host, room, "add-bot", bot="casual", fill=True))
    ok(await host.api("POST", f"/rooms/{room.code}/start"))
    assert TOO_SLOW in await fault_of(room, body)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["killed", "Ctrl-C"])
@pytest.mark.parametrize("is_idle", [True, False], ids=["idle", "in mid-step"])
async def test_a_step_is_taken_once_though_its_worker_is_ended(capped, number, is_idle):
    room = await scripted(capped, SLOW_STEP, 2)
    workers = workers_of(capped)
    assert 0 < len(workers) <= WORKERS
    for worker in workers:
        # A stopped worker is given the step, and cannot finish it before it is ended.
        os.kill(worker, number if is_idle else signal.SIGSTOP)
    moving = asyncio.create_task(room.people[0].act(room, submit(7), turn=(await room.host.table(room))["turn"]))
    if not is_idle:
        await until(lambda: moving.done() or any(map(has_unread_work, workers)))
        for worker in workers:
            os.kill(worker, number)
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGCONT)
    table = ok(await moving)
    assert ([event["text"] for event in table["view"]["history"]], table["paused"]) == (["300000"], False)


async def test_workers_give_way_to_their_server_and_end_when_it_is_killed(tmp_path):
    async with server_process(tmp_path) as server:
        cap(server)
        room = await dealt(server, f"{SPINS}{ASKS}spin()")
        (worker,) = workers_of(server)
        own = os.getpriority(os.PRIO_PROCESS, server.process.pid)
        assert os.getpriority(os.PRIO_PROCESS, worker) == min(19, own + NICENESS)
        page, turn, ticks = await room.people[0].page(room), (await room.host.table(room))["turn"], cpu_ticks(worker)
        await page.socket.send(json.dumps({"do": "move", "turn": turn, "action": submit(7)}))
        await until(lambda: cpu_ticks(worker) > ticks + 5)
        await server.kill()
        await until(lambda: not is_live_worker(worker))
