"""Nodes behind plain round-robin, and the faults that befall them."""

import asyncio
import itertools
import re
import signal
import time
from contextlib import asynccontextmanager, suppress
from random import Random

import asyncpg

from app.nodes.single import SHARDS
from app.storage.backends import LOCK
from app.storage.database import FAULTS
from tests.chaos.probes import Probe
from tests.chaos.servers import PATIENCE, Servers
from tests.support.process import ServerProcess
from tests.support.proxy import proxy_to

MOVE_ON_WITHIN = 5
DROPPED_OUT = "This node has no shards"
_HELD = f"""
SELECT application_name, array_agg(objid::int) FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database() AND classid = {LOCK} AND objid < {SHARDS}
GROUP BY 1
"""


class Nodes(Servers):
    """One of `servers` is a spare, which is not among the `members`.

    The first reaches the database through a proxy, which can cut it off. One for each would cost too much CPU.
    """

    def __init__(self, folder, postgres, database_url, proxy, nats):
        super().__init__(postgres)
        self.servers = [ServerProcess(folder, url, {"nats_url": nats.url}) for url in (proxy.url, *[database_url] * 3)]
        self._proxy, self._proxied = proxy, self.servers[0]
        self.members = self.servers[:-1]
        self._database_url, self._nats, self._connection = database_url, nats, None
        self._turns, self._random = itertools.count(), Random(0)
        self._probes = [Probe(self, self._random) for _ in range(5)]
        self._held = {}

    @property
    def url(self):
        """The next member's, whether it is alive or not."""
        return self.members[next(self._turns) % len(self.members)].url

    async def settle(self):
        """Returns once every member is healthy and has an even share."""
        fewest = SHARDS // len(self.members)
        async with asyncio.timeout(PATIENCE):
            while True:
                await self._restart_the_dead()
                await self._survey()
                shares = [len(self._held.get(server, ())) for server in self.members]
                is_even = sum(shares) == SHARDS and fewest <= min(shares) <= max(shares) <= fewest + 1
                if is_even and all(await asyncio.gather(*map(self._healthy, self.members))):
                    return
                await asyncio.sleep(0.05)

    async def prepare(self):
        await asyncio.gather(*(probe.renew() for probe in self._probes))

    async def finish(self):
        await asyncio.gather(*(probe.finish() for probe in self._probes))

    async def stop(self):
        await super().stop()
        if self._connection:
            self._connection.terminate()

    async def kill(self):
        victim, probe = self._choose()
        await self._kill_and_time([victim], probe, "a kill, with a restart at once")

    async def kill_and_leave_dead(self):
        victim, probe = self._choose()
        await self._kill_and_time([victim], probe, "a kill, with no restart", restart=False)

    async def kill_two(self):
        victim, probe = self._choose()
        second = self._random.choice([server for server in self.members if server is not victim])
        await self._kill_and_time([victim, second], probe, "two kills at once")

    async def kill_between_commit_and_answer(self):
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            victim, probe = await self._choose_the_proxied()
            lost = self._proxy.lose("answer")
            while True:
                await asyncio.wait([lost, group.create_task(probe.move())], return_when=asyncio.FIRST_COMPLETED)
                if lost.done():
                    break
                # A late heartbeat has moved the room to another node.
                await self.settle()
                victim, probe = await self._choose_the_proxied()
            await self._kill_and_time([victim], probe, "a kill between a commit and its answer")

    async def join_then_terminate(self):
        (spare,) = set(self.servers) - set(self.members)
        async with self._no_move_refused("a join"):
            self.members.append(spare)
            await self._time_settling("start one more node and even out")
        await self.prepare()
        async with self._no_move_refused("a SIGTERM"):
            leaver, began = (
                self._random.choice([each for each in self.members if each is not self._proxied]),
                time.monotonic(),
            )
            await self._terminate(leaver, "exit after SIGTERM")
            self.members.remove(leaver)
            await self._time_settling("even out after SIGTERM", began)

    async def freeze(self):
        victim, probe = self._choose()
        victim.process.send_signal(signal.SIGSTOP)
        await self._do_without(victim, probe, "a freeze")
        victim.process.send_signal(signal.SIGCONT)
        await self._time_settling("even out after a thaw")

    async def cut_off_from_the_database(self):
        victim, probe = await self._choose_the_proxied()
        self._proxy.stall()
        await self._do_without(victim, probe, "a cut from the database")
        self._proxy.flow()
        await self._time_settling("even out once the cut is mended")

    async def restart_nats(self):
        self._nats.stop()
        await asyncio.sleep(self._random.uniform(0, 1))
        await asyncio.to_thread(self._nats.start)
        await self._time_settling("recover once NATS is back")

    async def freeze_nats(self):
        self._nats.freeze()
        await asyncio.sleep(4)
        self._nats.start()
        await self._time_settling("recover once NATS thaws")

    def _choose(self):
        """A node, and a probe whose room it owns."""
        probe = self._random.choice(self._probes)
        return next(server for server in self.members if probe.shard in self._held[server]), probe

    async def _choose_the_proxied(self):
        while not (owned := [probe for probe in self._probes if probe.shard in self._held[self._proxied]]):
            await self._probes[0].open_another()
        return self._proxied, owned[0]

    async def _kill_and_time(self, victims, probe, label, restart=True):
        others = [each for each in self._probes if all(each.shard not in self._held[victim] for victim in victims)]
        began = time.monotonic()
        await asyncio.gather(*map(self._kill, victims))
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            moved = group.create_task(probe.move())
            waits = [group.create_task(other.move(moved.done)) for other in others[:1]]
            if restart:
                await self._restart_the_dead()
            await moved
            self.seconds[f"move on after {label}"].append(took := time.monotonic() - began)
        self.seconds["wait meanwhile in another node's room"] += [wait.result() for wait in waits]
        if took > MOVE_ON_WITHIN:
            self.missed.append(f"A room took {took:.1f} s to move on after {label}.")
        await self._time_settling("even out after a kill", began)

    async def _do_without(self, victim, probe, label):
        """Until another node has the probe's room, the victim is still sent its share of requests."""
        began = time.monotonic()
        async with asyncio.timeout(PATIENCE):
            while not any(probe.shard in held for server, held in self._held.items() if server is not victim):
                await asyncio.sleep(0.1)
                await self._survey()
            self.members.remove(victim)
            await probe.move()
            self.members.append(victim)
        self.seconds[f"move on after {label}"].append(time.monotonic() - began)

    @asynccontextmanager
    async def _no_move_refused(self, label):
        def dropped_out():
            return sum(self._log(server).count(DROPPED_OUT) for server in self._logged)

        is_over, before, moves = asyncio.Event(), dropped_out(), self.acknowledged["move"]
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            for probe in self._probes:
                probe.refusals.clear()
            waits = [group.create_task(probe.move(is_over.is_set)) for probe in self._probes]
            yield
            is_over.set()
        refusals = [refusal for probe in self._probes for refusal in probe.refusals]
        self.seconds[f"wait for a page's move during {label}"].append(max(wait.result() for wait in waits))
        self.counts[f"moves made during {label}"] += self.acknowledged["move"] - moves
        self.counts[f"pages' moves refused during {label}"] += len(refusals)
        if refusals:
            late = " A node's heartbeat was late meanwhile." if dropped_out() > before else ""
            self.missed.append(f'A page was told "{refusals[0]}" during {label}.{late}')

    async def _restart_the_dead(self):
        if self.is_interrupted and self._nats.process.poll() is not None:
            self._nats.stop()
            await asyncio.to_thread(self._nats.start)
        for server in self.members:
            if not await self._runs(server):
                await self._launch(server)

    async def _survey(self):
        """Asks PostgreSQL who holds which shards. A connection's name has its server's port."""
        self._held, by_port = {}, {str(server.port): server for server in self.servers}
        with suppress(*FAULTS):
            if self._connection is None or self._connection.is_closed():
                self._connection = await asyncpg.connect(self._database_url)
            for name, shards in await self._connection.fetch(_HELD):
                for port in by_port.keys() & re.findall(r"\w+", name):
                    self._held[by_port[port]] = set(shards)


KILLS = {Nodes.kill: 10, Nodes.kill_two: 6, Nodes.kill_between_commit_and_answer: 2, Nodes.kill_and_leave_dead: 2}
OTHERS = {
    None: 226,
    Nodes.join_then_terminate: 5,
    Nodes.restart_nats: 3,
    Nodes.freeze: 1,
    Nodes.cut_off_from_the_database: 1,
    Nodes.freeze_nats: 1,
    Nodes.stop_database: 2,
    Nodes.crash_database: 1,
}
"""These are slow, so most kills have none before them."""


@asynccontextmanager
async def started(folder, postgres, database_url, nats):
    async with proxy_to(database_url) as proxy, Nodes(folder, postgres, database_url, proxy, nats).clients() as nodes:
        try:
            yield nodes
        finally:
            await nodes.stop()
