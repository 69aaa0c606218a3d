"""Answers on the server's port while it waits for the database, or migrates it.

nginx sends everything to the first server that listens, and cannot safely send a POST a second time. So what comes
from a proxy on this machine is passed, byte for byte and once, to the server here that owns the database.
"""

import asyncio
import ipaddress
import json
import re
import socket
import sys
import time
from contextlib import closing, suppress

import asyncpg

from app.concurrency.tasks import Tasks
from app.refusals import StartupError
from app.storage.backends import Postgres

SERVER_HEADER = "Ringside-Server"
"""On /livez, once a server is serving: the name that its connections have in PostgreSQL."""
NOT_YET = "This server is starting, or standing by for another. Nothing changed. Try again shortly."
HOLD = 5.0
"""Seconds for which a proxy's request waits for an owner, which covers a hand-over."""
_PATIENCE = 5.0
_LOOK_EVERY = 0.2
_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="dark light">{refresh}<title>Back in a moment · Ringside</title>'
    f"<h1>Back in a moment</h1><p>{NOT_YET}</p></html>"
)
_BROKEN = (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError)
Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Standby:
    def __init__(self, database: Postgres | None) -> None:
        self._database = database
        self._tasks = Tasks()
        self._server: asyncio.Server | None = None
        self._looking = asyncio.Lock()
        self._looked_at = -_LOOK_EVERY
        self._owner: str | None = None

    async def start(self, listener: socket.socket, backlog: int) -> None:
        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._tasks.start(self._answer(reader, writer))

        # Windows cannot serve one socket twice over, so there connections wait in the backlog.
        if sys.platform != "win32":
            self._server = await asyncio.start_server(accept, sock=listener.dup(), backlog=backlog)

    def step_aside(self) -> None:
        """Leaves new connections to the real server. The port stays open, and held requests go on to that server."""
        if self._server:
            self._server.close()
            self._server = None

    async def stop(self) -> None:
        self.step_aside()
        await self._tasks.stop(grace=0.5)

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(*_BROKEN):
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), _PATIENCE)
            is_probe = re.match(rb"(GET|HEAD) /livez[ ?]", head) is not None
            here = _loopback_address(writer)
            if here and not is_probe and b"\nx-forwarded-for:" in head.lower() and (owner := await self._reach(here)):
                await _relay(head, (reader, writer), owner)
                return
            writer.write(_response(head, is_probe))
            writer.write_eof()
            # Closing on an unread body would reset the connection, and the answer could be lost.
            async with asyncio.timeout(_PATIENCE):
                while await reader.read(65536):
                    pass

    async def _reach(self, host: str) -> Stream | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD):
                while self._database:
                    with suppress(OSError):
                        if owner := await self._find_owner(self._database, host):
                            return await asyncio.open_connection(host, Postgres.port_of(owner))
                    await asyncio.sleep(_LOOK_EVERY)
        return None

    async def _find_owner(self, database: Postgres, host: str) -> str | None:
        async with self._looking:
            if time.monotonic() - self._looked_at >= _LOOK_EVERY:
                if not (self._owner and await _is_serving(host, self._owner)):
                    self._owner = None
                    with suppress(OSError, ValueError, StartupError, asyncpg.PostgresError, asyncpg.InterfaceError):
                        for name in await database.servers():
                            if not self._owner and await _is_serving(host, name):
                                self._owner = name
                self._looked_at = time.monotonic()
            return self._owner


def _loopback_address(writer: asyncio.StreamWriter) -> str | None:
    """The client's, if the owner would see us come from that very address. So relaying gains a client no trust."""
    here, there = ((writer.get_extra_info(end) or ("0.0.0.0",))[0] for end in ("sockname", "peername"))
    host: str = here.removeprefix("::ffff:")
    return host if here == there and ipaddress.ip_address(host).is_loopback else None


async def _is_serving(host: str, name: str) -> bool:
    """The server of that name may be on another machine, and its port here may be some other program's."""
    with suppress(*_BROKEN):
        async with asyncio.timeout(1):
            reader, writer = await asyncio.open_connection(host, Postgres.port_of(name))
            with closing(writer):
                writer.write(b"GET /livez HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                return f"\n{SERVER_HEADER}: {name}\r".lower().encode() in (await reader.readuntil(b"\r\n\r\n")).lower()
    return False


async def _relay(head: bytes, client: Stream, owner: Stream) -> None:
    async def pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            while (data := await reader.read(65536)) and not writer.is_closing():
                writer.write(data)
                await writer.drain()

    owner[1].write(head)
    await asyncio.gather(pump(client[0], owner[1]), pump(owner[0], client[1]))


def _response(head: bytes, is_probe: bool) -> bytes:
    if is_probe:
        kind, text = "text/plain", "ok"
    elif re.search(rb"\naccept:[^\r]*text/html", head, re.IGNORECASE):
        # A refresh would turn a form's POST into a GET. Reloading by hand sends the form again.
        refresh = '<meta http-equiv="refresh" content="3">' if head.startswith(b"GET ") else ""
        kind, text = "text/html", _PAGE.format(refresh=refresh)
    else:
        kind, text = "application/json", json.dumps({"detail": NOT_YET})
    lines = [
        *(["HTTP/1.1 200 OK"] if is_probe else ["HTTP/1.1 503 Service Unavailable", "Retry-After: 1"]),
        f"Content-Type: {kind}; charset=utf-8",
        f"Content-Length: {len(text.encode())}",
        "Cache-Control: no-store",
        "Connection: close",
        "",
        "" if head.startswith(b"HEAD ") else text,
    ]
    return "\r\n".join(lines).encode()
