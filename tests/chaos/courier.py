"""Sends commands as a poor link would: twice, by any way, and cut short, until their fate is certain."""

import asyncio
import itertools
import json
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.clients import PageSocket, Person, ok

LOST = (httpx.TransportError, OSError, WebSocketException)
RETRY = 0.25
_IDS = itertools.count()


def new_id(kind):
    return f"{kind}-{next(_IDS)}"


async def ask(person, *request):
    """The first answer that is not a 503."""
    while True:
        with suppress(*LOST):
            if (answer := await person.api(*request)).status_code != 503:
                return answer
        await asyncio.sleep(RETRY)


async def new_people(cluster, count):
    made = [ok(await ask(cluster.public, "POST", "/players", {"name": f"P{number}"})) for number in range(count)]
    return [Person(cluster, id=each["id"], token=each["token"]) for each in made]


def open_socket(cluster, path, headers):
    address = cluster.url.replace("http", "ws") + path
    return connect(address, additional_headers=headers, proxy=None, close_timeout=1, compression=None)


class Courier:
    """For the room or the season at `path` in the API, whose page is at `page`."""

    def __init__(self, cluster, random, notes, path, page):
        self.cluster, self.random, self.notes, self.path, self.page = cluster, random, notes, path, page
        self._counted = []

    async def must(self, person, route, **body):
        """For a command that cannot be refused. Gives its answer."""
        id = new_id(body.get("type", route))
        answer = ok(await ask(person, "POST", f"{self.path}/{route}", body | {"id": id}))
        self.note(id, None)
        return answer

    async def say(self, person):
        id = new_id("say")
        await self.send(person, {"type": "say", "text": id, "id": id}, id)

    async def send(self, person, command, stored_as):
        is_move, doubted = command["type"] == "move", False
        choices = [self._post], [self._post, self._post], [self._by_page], [self._hang_up]
        while True:
            (ways,) = self.random.choices(choices, (6, 1, 2, is_move))
            self.cluster.counts["requests repeated"] += len(ways) - 1 + doubted
            fates = set(await asyncio.gather(*(self._fate(way, person, command) for way in ways)))
            if "counted" in fates:
                self.note(command["id"], stored_as)
                await self._repeat_an_old_one(person, command)
                return
            doubted |= "unknown" in fates
            # "Not saved" speaks for one request, not for an earlier one that is still in doubt.
            if fates == {"refused"} or (fates == {"not saved"} and not doubted):
                # A request that is still on its way may yet count, unless the turn that it names is over.
                if not doubted or (is_move and command["action"]["type"] not in ("give", "use")):
                    self.notes.refused.add(command["id"])
                self.cluster.counts['commands told "not saved"'] += fates == {"not saved"}
                return
            await asyncio.sleep(RETRY)

    def note(self, id, stored_as):
        self.notes.acknowledged[id] = stored_as
        self.cluster.acknowledged[id.rpartition("-")[0]] += 1

    def cut(self, socket):
        self.cluster.counts["sockets cut"] += 1
        socket.transport.abort()

    async def _repeat_an_old_one(self, person, command):
        self._counted = [*self._counted[-9:], (person, command)]
        if self.random.random() < 0.15:
            self.cluster.counts["requests repeated"] += 1
            sender, old = self.random.choice(self._counted)
            ok(await ask(sender, "POST", f"{self.path}/commands", old))

    async def _fate(self, way, person, command):
        with suppress(*LOST):
            return await way(person, command)
        return "unknown"

    async def _post(self, person, command):
        answer = await person.api("POST", f"{self.path}/commands", command)
        if answer.status_code == 503:
            return "not saved" if "Not saved" in answer.text else "unknown"
        assert answer.status_code in (200, 403, 409, 422), answer.text
        return "counted" if answer.status_code == 200 else "refused"

    async def _by_page(self, person, command):
        fields = {name: value for name, value in command.items() if name != "type"}
        async with open_socket(self.cluster, f"{self.page}/socket", person.cookie) as socket:
            return "unknown" if "refusal" in await PageSocket(socket).do(command["type"], **fields) else "counted"

    async def _hang_up(self, person, command):
        async with open_socket(self.cluster, f"/api/v1{self.path}/stream", person.bearer) as socket:
            await socket.send(json.dumps({name: command[name] for name in ("turn", "action", "id")}))
            self.cut(socket)
        return "unknown"
