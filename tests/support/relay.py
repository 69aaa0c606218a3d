"""A loopback TCP relay in front of a server, which is as slow as a phone's link."""

import asyncio
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.parse import urlsplit

import pytest

ROUND_TRIP = 0.5


class Relay:
    """`url` reaches the server through it. `handshakes` and `probes` count a page's tries at its socket."""

    def __init__(self, port):
        self.handshakes = self.probes = 0
        self._port = port
        self._links = set()
        self._answering = asyncio.Event()
        self._answering.set()

    @contextmanager
    def holding_answers(self):
        """Requests get through, and nothing comes back until the end."""
        self._answering.clear()
        try:
            yield
        finally:
            self._answering.set()

    async def close(self):
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    async def link(self, from_browser, to_browser):
        self._links.add(asyncio.current_task())
        requests, answers = asyncio.Queue(), asyncio.Queue()
        writers, pumps = [to_browser], []
        try:
            with suppress(OSError, asyncio.CancelledError):
                # Read first, so that a request is counted even while the server is down.
                await self._read_one(from_browser, requests)
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                writers.append(to_server)
                delivering = [self._deliver(requests, to_server), self._deliver(answers, to_browser, self._answering)]
                reading = [self._read(from_browser, requests), self._read(from_server, answers)]
                pumps = [asyncio.create_task(pump) for pump in (*delivering, *reading)]
                await asyncio.wait(pumps[:2], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for pump in pumps:
                pump.cancel()
            for writer in writers:
                writer.close()
            self._links.discard(asyncio.current_task())

    async def _read(self, reader, queue):
        while await self._read_one(reader, queue):
            pass

    async def _read_one(self, reader, queue):
        data = b""
        with suppress(OSError):
            data = await reader.read(65536)
        if b"/socket HTTP/" in data:
            is_handshake = b"sec-websocket-key:" in data.lower()
            self.handshakes += is_handshake
            self.probes += not is_handshake
        queue.put_nowait((time.monotonic() + ROUND_TRIP / 2, data))
        return data

    async def _deliver(self, queue, writer, gate=None):
        while True:
            due, data = await queue.get()
            await asyncio.sleep(due - time.monotonic())
            if gate:
                await gate.wait()
            if not data or writer.is_closing():
                return
            writer.write(data)


@asynccontextmanager
async def relay_to(url):
    relay = Relay(urlsplit(url).port)
    listener = await asyncio.start_server(relay.link, "127.0.0.1", 0)
    relay.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        listener.close()
        await relay.close()


@pytest.fixture
async def relay(live):
    async with relay_to(live.url) as opened:
        yield opened
