"""People who use a server as a program or a page would: over HTTP and real sockets."""

import asyncio
import json
import ssl
from contextlib import AsyncExitStack, asynccontextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from websockets.asyncio.client import connect

from tests.support.waiting import PATIENCE, until

# Few servers here use TLS, and loading the usual certificates for every client is slow.
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Clients:
    """Makes people for the server at `self.url`."""

    tls = None

    @asynccontextmanager
    async def clients(self):
        async with AsyncExitStack() as self.closing:
            self.http = await self.closing.enter_async_context(
                httpx.AsyncClient(
                    cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
                    limits=httpx.Limits(max_keepalive_connections=0),
                    timeout=PATIENCE,
                    trust_env=False,
                    verify=self.tls or _NO_TLS,
                )
            )
            self.public = Person(self)
            yield self

    async def person(self, name):
        made = ok(await self.public.api("POST", "/players", {"name": name}))
        return Person(self, name, made["id"], made["token"])

    async def lobby(self, game="oxing-ring", names=("Ada", "Bo"), seats=None, host=None, **options):
        """A room with everyone seated and ready. Its host is the first of them, unless one is given."""
        people = [await self.person(name) for name in names]
        host = host or people[0]
        links = ok(await host.api("POST", "/rooms", {"game": game, "options": options, "seats": seats}))
        room = Room(links["code"], links["watch_url"].rpartition("/")[2], host, people)
        for person in people:
            ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
        return room

    async def match(self, *arguments, **options):
        """`lobby`, started."""
        room = await self.lobby(*arguments, **options)
        ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
        return room


class Room:
    def __init__(self, code, watch_code, host, people):
        self.code, self.watch_code, self.host, self.people = code, watch_code, host, people


class Person:
    """One identity, whose token serves as both the API's bearer token and the pages' cookie."""

    def __init__(self, server, name=None, id=None, token=None):
        self.server, self.name, self.id, self.token = server, name, id, token

    @property
    def bearer(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def cookie(self):
        return {"Cookie": f"ringside={self.token}"} if self.token else {}

    async def api(self, method, path, body=None):
        return await self.server.http.request(method, f"{self.server.url}/api/v1{path}", json=body, headers=self.bearer)

    async def get(self, path):
        return await self.server.http.get(self.server.url + path, headers=self.cookie)

    async def follow(self, path):
        """Like `get`, for an address that may redirect once."""
        answer = await self.get(path)
        return await self.get(answer.headers["location"]) if answer.is_redirect else answer

    async def post(self, path, **form):
        """Sends a form, and keeps the cookie if the answer sets one."""
        answer = await self.server.http.post(self.server.url + path, data=form, headers=self.cookie)
        self.token = answer.cookies.get("ringside", self.token)
        return answer

    async def table(self, room):
        return ok(await self.api("GET", f"/rooms/{room.code}"))

    async def act(self, room, action, turn=None, id=None):
        """Without `turn`, acts in the current one."""
        body = {"turn": turn or (await self.table(room))["turn"], "action": action, "id": id}
        return await self.api("POST", f"/rooms/{room.code}/actions", body)

    async def bid(self, room, force, **more):
        return await self.act(room, {"type": "bid", "force": force}, **more)

    async def resign(self, room):
        return ok(await self.api("POST", f"/rooms/{room.code}/actions", {"action": {"type": "resign"}}))

    async def record(self, room):
        return ok(await self.api("GET", f"/rooms/{room.code}/record"))

    async def reaches_turn(self, room, turn):
        """The table, once that turn or a later one has started."""

        async def reached():
            table = await self.table(room)
            return table["turn"] >= turn and table

        return await until(reached)

    async def page(self, room, watching=False):
        """The socket of the room's page, once it has been sent the whole room."""
        path = f"/w/{room.watch_code}/socket" if watching else f"/r/{room.code}/socket"
        page = PageSocket(await self.connect(path, self.cookie))
        await page.sync()
        return page

    async def stream(self, code):
        return await self.connect(f"/api/v1/rooms/{code}/stream", self.bearer)

    async def connect(self, path, headers, **options):
        address = self.server.url.replace("http", "ws") + path
        options = {"additional_headers": headers, "proxy": None, "max_queue": None, "close_timeout": 1} | options
        return await self.server.closing.enter_async_context(connect(address, ssl=self.server.tls, **options))


class PageSocket:
    """`frames` has all the HTML that has been read from it."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    @property
    def html(self):
        return "".join(self.frames)

    async def do(self, command, **fields):
        """Sends a command as a page would. Returns the answer meant for the sender alone, such as a refusal, or {}."""
        await self.socket.send(json.dumps({"do": command, **fields}))
        return await self.sync()

    async def must(self, command, **fields):
        answer = await self.do(command, **fields)
        assert "refusal" not in answer, answer
        return answer

    async def refused(self, command, **fields):
        """The reason."""
        answer = await self.do(command, **fields)
        assert "refusal" in answer, f"{command} was not refused"
        return answer["refusal"]

    async def fresh(self):
        """The HTML sent since the last read."""
        read = len(self.frames)
        await self.sync()
        return "".join(self.frames[read:])

    async def sync(self):
        """Reads all that the server has sent so far: a ping's answer comes after it."""
        await self.let_frames_cross()
        await self.socket.send('{"do":"ping"}')
        answer = {}
        while "now" not in (message := await self._read()):
            answer |= message
        return answer

    async def let_frames_cross(self):
        """Between nodes, where a ping could overtake them."""

    async def see(self, text):
        """Waits until some frame holds `text`."""
        while text not in self.html:
            await self._read()

    async def _read(self):
        async with asyncio.timeout(PATIENCE):
            frame = await self.socket.recv()
        if frame.startswith("{"):
            return json.loads(frame)
        self.frames.append(frame)
        return {}


def ok(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


def refused(answer, status):
    """The reason that the API gave."""
    assert answer.status_code == status, answer.text
    assert answer.json().keys() == {"detail"}
    return answer.json()["detail"]


async def next_json(stream):
    async with asyncio.timeout(PATIENCE):
        return json.loads(await stream.recv())


def names(table):
    return [seat["name"] for seat in table["seats"]]
