"""One host's scripts cannot keep other rooms waiting, and their address pays for what they cost."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from app.limits import rates, stopwatch
from app.limits.rates import LOOP_TIME, SCRIPT_OUTPUT
from app.rooms.commands.play import BotMove
from app.rooms.room import Room
from app.runtime import registry
from app.scripts import meter
from app.scripts.bots import Bot
from app.scripts.sandbox import Sandbox
from engines.house_game.script import cues
from tests.support.clients import ok, refused
from tests.support.scripts import command, script, scripted, submit
from tests.support.site import live_site
from tests.support.waiting import until

pytestmark = pytest.mark.one_node

HERE, ELSEWHERE = "127.0.0.1", "192.0.2.1"
ASKS = 'ask(players[0], number("Any", 0, 9))\n'
ENDLESS = script(f"{ASKS}while True: pass")
ROUNDS = script(f"while True:\n    {ASKS}    announce('x' * 2000)")


class ThreadClocks(threading.local):
    cpu = 0


@pytest.fixture
def clocks(monkeypatch):
    """No bucket refills, and work takes no time unless a test says so."""
    clocks = ThreadClocks()
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 0))
    for module in (stopwatch, meter):
        monkeypatch.setattr(module, "time", SimpleNamespace(thread_time=lambda: clocks.cpu))
    return clocks


@pytest.fixture
async def server(tmp_path, clocks, no_errors):
    async with live_site(tmp_path, rate_limits=True, trusted_proxies=HERE) as server:
        yield server


@pytest.fixture
def hold(monkeypatch):
    """After `hold(words)`, a script with those keeps its worker until `let_go` is set, and then has little time."""
    run_once, held = Sandbox._run_once, SimpleNamespace(let_go=asyncio.Event(), workers=0)

    def hold(words):
        async def holding(self, running, source, saves, seconds, *more):
            if words in source:
                held.workers += 1
                await held.let_go.wait()
                seconds = 0.05
            return await run_once(self, running, source, saves, seconds, *more)

        monkeypatch.setattr(Sandbox, "_run_once", holding)
        return held

    yield hold
    held.let_go.set()


def spent(server, rate, address=HERE):
    return rate.burst - server.site.limits._left(rate, address)


async def started_by(server, host, source):
    """A match with the host in its first seat, and a bot in the other."""
    room = await server.lobby("house-game", [], 2, host, script=source)
    ok(await host.api("POST", f"/rooms/{room.code}/seats", {}))
    ok(await command(host, room, "add-bot", bot="casual", fill=True))
    ok(await host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def test_other_rooms_play_on_while_many_endless_scripts_wait_for_one_worker(server, hold):
    mal = await server.person("Mal")
    endless = [await started_by(server, mal, ENDLESS) for _ in range(8)]
    honest, duel = await scripted(server, ROUNDS, 2), await server.match()
    held = hold("pass")
    moves = asyncio.gather(*(mal.act(room, submit(1)) for room in endless))
    await until(lambda: all(server.site.rooms.loaded[room.code].turn.locked() for room in endless))
    for _ in range(3):
        ok(await honest.host.act(honest, submit(1)))
    ok(await duel.host.bid(duel, 1))
    assert (await mal.table(endless[0]))["paused"] is False
    assert held.workers == 1
    held.let_go.set()
    await moves
    for room in endless:
        await until(lambda room=room: server.site.rooms.loaded[room.code].state.script_status == "failed")
        table = await mal.table(room)
        assert (table["paused"], table["fault"]["line"] in (2, 3), len(table["view"]["my_deeds"])) == (True, True, 1)


async def test_an_address_has_only_so_many_scripts_waiting_to_be_tried(server, hold, monkeypatch):
    monkeypatch.setattr(rates, "MOST_SCRIPT_TRIALS", 2)
    mal, source = await server.person("Mal"), script("wait()  # Waiting to be tried.")
    held, plan = hold("Waiting"), {"game": "house-game", "options": {"script": source}}
    openings = [asyncio.create_task(mal.api("POST", "/rooms", plan)) for _ in range(3)]
    (first,), waiting = await asyncio.wait(openings, return_when=asyncio.FIRST_COMPLETED)
    refused(first.result(), 429)
    other, headers = await server.person("Ada"), {"X-Forwarded-For": ELSEWHERE}
    honest = {"game": "house-game", "options": {"script": ROUNDS}}
    ok(await server.http.post(f"{server.url}/api/v1/rooms", json=honest, headers=other.bearer | headers))
    held.let_go.set()
    await asyncio.wait(waiting)
    ok(await mal.api("POST", "/rooms", honest))


async def test_commands_that_have_expired_do_not_pile_up_behind_a_script(server, hold, monkeypatch):
    room = await scripted(server, ROUNDS, 2)
    held, writes = hold("announce"), server.site.rooms._writes._running
    moving = asyncio.create_task(room.host.act(room, submit(1)))
    await until(lambda: held.workers)
    monkeypatch.setattr(registry, "ANSWER_WITHIN", 0)
    refused(await command(room.host, room, "say", text="Hello?"), 503)
    await until(lambda: len(writes) == 1)
    held.let_go.set()
    await moving


def make_costly(monkeypatch, clocks, owner, name):
    work = getattr(owner, name)

    def costly(*arguments):
        clocks.cpu += 2
        return work(*arguments)

    monkeypatch.setattr(owner, name, costly)


async def test_the_host_pays_for_what_a_clock_sets_off(server, clocks, monkeypatch):
    room = await scripted(server, ROUNDS, 2)
    turn = (await room.host.table(room))["turn"]
    make_costly(monkeypatch, clocks, Room, "decide")
    await server.skip(61)
    await room.host.reaches_turn(room, turn + 1)
    await until(lambda: spent(server, LOOP_TIME) >= 2000)


async def test_the_host_pays_for_a_bots_thinking_and_for_its_move(server, clocks, monkeypatch):
    source = script(f'{ASKS}ask(players[1], number("Any", 0, 9))\nfinish([])')
    room = await started_by(server, await server.person("Ada"), source)
    make_costly(monkeypatch, clocks, Bot, "_random_answers")
    make_costly(monkeypatch, clocks, BotMove, "decide")
    ok(await room.host.act(room, submit(1)))
    await until(lambda: spent(server, LOOP_TIME) == 4000)


async def test_the_host_pays_for_a_long_step_that_is_read_in_a_thread(server, clocks, monkeypatch):
    room = await scripted(server, script(f"{ASKS}show('Long', 'x' * 30000)\nwait()"), 2)
    make_costly(monkeypatch, clocks, cues, "read_step")
    move = {"turn": (await room.host.table(room))["turn"], "action": submit(1)}
    headers = room.host.bearer | {"X-Forwarded-For": ELSEWHERE}
    ok(await server.http.post(f"{server.url}/api/v1/rooms/{room.code}/actions", json=move, headers=headers))
    assert (spent(server, LOOP_TIME), spent(server, LOOP_TIME, ELSEWHERE)) == (2000, 0)


async def test_the_steps_of_a_host_in_debt_are_slowed(server, monkeypatch):
    await scripted(server, ROUNDS, 2)
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(rates, "asyncio", SimpleNamespace(sleep=sleep))
    server.site.limits.charge(LOOP_TIME, HERE, LOOP_TIME.burst + 1000)
    await server.skip(61)
    await until(lambda: pauses == [pytest.approx(0.1)])


async def test_an_address_whose_scripts_have_written_too_much_can_go_on_later(server):
    room, limits = await scripted(server, ROUNDS, 2), server.site.limits
    limits.charge(SCRIPT_OUTPUT, HERE, SCRIPT_OUTPUT.burst - spent(server, SCRIPT_OUTPUT) - 2)
    assert not ok(await room.host.act(room, submit(1)))["paused"]
    table = ok(await room.host.act(room, submit(2)))
    assert (table["paused"], table["fault"]["line"], len(table["view"]["history"])) == (True, 3, 2)
    assert [deed["text"] for deed in table["view"]["my_deeds"]] == ["1", "2"]
    limits.charge(SCRIPT_OUTPUT, HERE, -100)
    assert not ok(await command(room.host, room, "mend-script", script=ROUNDS))["paused"]
