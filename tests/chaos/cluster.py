"""Two server processes on one database, restarted as a supervisor would, and the faults that befall them."""

import asyncio
import signal
import time
from collections import Counter, defaultdict
from contextlib import suppress

import httpx

from tests.support.clients import Clients
from tests.support.process import ServerProcess
from tests.support.waiting import until

PATIENCE = 120
TAKEN_OVER = "Another server has taken over"
_MAY_EXIT_WITH = (TAKEN_OVER, "Cannot open the database", "The database went away")


class Cluster(Clients):
    """`url` is that of the server last found healthy, as a load balancer's would be."""

    def __init__(self, folder, postgres, proxy):
        self.servers = [ServerProcess(folder, proxy.url, {}) for _ in range(2)]
        self.active = self.servers[0]
        self.counts = Counter()
        self.seconds = defaultdict(list)
        self._postgres, self._proxy = postgres, proxy
        self._logged = {}

    @property
    def url(self):
        return self.active.url

    @property
    def _other(self):
        return next(server for server in self.servers if server is not self.active)

    async def settle(self, standby=False):
        """Returns once a server takes moves, and with `standby`, once the other stands by too."""
        async with asyncio.timeout(PATIENCE):
            while True:
                running = [server for server in self.servers if await self._runs(server)]
                for server in self.servers if standby else [] if running else [self.active]:
                    if server not in running:
                        await self._launch(server)
                for server in running:
                    if await self._healthy(server):
                        self.active = server
                        if not standby or self._stands_by(self._other):
                            return
                await asyncio.sleep(0.05)

    async def stop(self):
        for server in self.servers:
            if server.process:
                await server.kill()

    def errors(self):
        lines = [line for server in self.servers if server.log.exists() for line in server.log.read_text().splitlines()]
        errors = [line for line in lines if '"level": "error"' in line or line.startswith("Traceback")]
        # uvicorn says so when it gives up on requests that wait for a hung database.
        return [line for line in errors if "graceful shutdown exceeded" not in line]

    async def kill_and_restart(self):
        await self._end(self._other)
        await self._end(self.active)
        await self.settle()

    async def kill_with_standby(self):
        await self.settle(standby=True)
        began = time.monotonic()
        await self._end(self.active)
        await self._taken_over("takeover after SIGKILL", began)

    async def kill_between_commit_and_answer(self):
        await self.settle(standby=True)
        await self._lose("answer")
        await self._end(self.active)
        await self.settle()

    async def upgrade(self):
        await self.settle(standby=True)
        began = time.monotonic()
        await self._terminate("exit after SIGTERM")
        await self._taken_over("takeover after SIGTERM", began)

    async def freeze(self):
        await self.settle(standby=True)
        frozen, began = self.active, time.monotonic()
        frozen.process.send_signal(signal.SIGSTOP)
        self.active = self._other
        await until(lambda: self._healthy(self.active))
        self.seconds["takeover from a frozen server"].append(time.monotonic() - began)
        frozen.process.send_signal(signal.SIGCONT)
        await frozen.exited()
        assert TAKEN_OVER in self._log(frozen)
        await self.settle()

    async def terminate_while_the_database_hangs(self):
        await self._end(self._other)
        self._proxy.stall()
        await asyncio.sleep(1.5)
        await self._terminate("exit after SIGTERM, database hung")
        self._proxy.flow()
        await self.settle()

    async def stop_database(self, mode="fast"):
        await asyncio.to_thread(self._postgres.stop, mode)
        await asyncio.sleep(0.5)
        await asyncio.to_thread(self._postgres.start)
        began = time.monotonic()
        await self.settle()
        self.seconds["recovery once the database is back"].append(time.monotonic() - began)

    async def crash_database(self):
        await self.stop_database("immediate")

    async def hang_database(self):
        self._proxy.stall()
        await asyncio.sleep(9)
        self._proxy.flow()
        await self.settle()

    async def lose_a_write(self):
        await self._lose("write")

    async def lose_a_commits_answer(self):
        await self._lose("answer")

    async def lose_an_answer_and_leave_the_lock_held(self):
        await self._lose("answer", linger=True)

    async def _lose(self, what, linger=False):
        lost = self._proxy.lose(what, linger)
        async with asyncio.timeout(PATIENCE):
            # The standby may have won the lock after the fault before this one.
            while not (await asyncio.wait([lost], timeout=0.5))[0]:
                await self.settle()

    async def _taken_over(self, label, began):
        await self.settle()
        self.seconds[label].append(time.monotonic() - began)

    async def _terminate(self, label):
        began = time.monotonic()
        status = await self.active.kill(signal.SIGTERM)
        self.seconds[label].append(time.monotonic() - began)
        assert status == 0, self._log(self.active)
        self.active.process = None

    async def _end(self, server):
        if server.process:
            await server.kill()
            server.process = None

    async def _launch(self, server):
        self._logged[server] = server.log.stat().st_size if server.log.exists() else 0
        await server.launch()

    async def _runs(self, server):
        if server.process and server.process.returncode is not None:
            await self._end(server)
            assert any(reason in self._log(server) for reason in _MAY_EXIT_WITH), self._log(server)
        return server.process is not None

    def _log(self, server):
        """What its latest process has logged."""
        return server.log.read_bytes()[self._logged[server] :].decode()

    def _stands_by(self, server):
        return server.process and "Standing by" in self._log(server) and "now owns" not in self._log(server)

    async def _healthy(self, server):
        with suppress(httpx.TransportError):
            return (await self.http.get(f"{server.url}/healthz", timeout=5)).status_code == 200
        return False
