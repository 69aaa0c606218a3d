"""A real server on a loopback socket, inside the test's own process so that a test can move its clock."""

import asyncio
import socket
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager

import pytest
import uvicorn

from app.server import serve, uvicorn_config
from app.settings import Settings
from app.site import open_site
from tests.support.clients import Clients
from tests.support.waiting import until


class _Server(uvicorn.Server):
    # Ctrl-C should stop the tests, not just this server.
    capture_signals = ExitStack


class LiveSite(Clients):
    """`site` is the server's inside. After `restart` it is a new one, on the same port and database."""

    def __init__(self, settings):
        self.settings = settings
        self._running = AsyncExitStack()
        self._port = 0

    async def start(self):
        self.site = await self._running.enter_async_context(open_site(self.settings))
        listener = self._running.enter_context(socket.create_server(("127.0.0.1", self._port)))
        self._port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        server = _Server(uvicorn_config(self.site))
        self.serving = asyncio.create_task(serve(self.site, server, listener))
        await until(lambda: server.started)

        @self._running.push_async_callback
        async def finish():
            server.should_exit = True
            await asyncio.wait([self.serving])

    async def stop(self):
        await self._running.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def skip(self, seconds):
        """As if the server had run for that much longer. Timeouts that fall due follow in a moment."""
        clock = self.site.database.clock
        clock.run_from(clock.now() + seconds)
        self.site.rooms.sweep()
        await self.site.database.beat()


@asynccontextmanager
async def live_site(folder, database_url=None, **settings):
    chosen = {"rate_limits": False, "bot_pace": 0, "public_url": None} | settings
    live = LiveSite(Settings(data_dir=folder, database_url=database_url or "", **chosen))
    try:
        await live.start()
        async with live.clients():
            yield live
    finally:
        await live.stop()


@pytest.fixture
async def live(tmp_path):
    """A server on SQLite."""
    async with live_site(tmp_path) as site:
        yield site


@pytest.fixture
async def stored(tmp_path, database_url):
    """A server on SQLite, and then again on PostgreSQL."""
    async with live_site(tmp_path, database_url) as site:
        yield site
