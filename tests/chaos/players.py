"""People who play on through anything, and note all that they are told."""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.clients import PageSocket, Person, ok

LOST = (httpx.TransportError, OSError, WebSocketException)
TABLES = (
    ("oxing-ring", 2, 0, {"turn_seconds": None}),
    ("oxing-ring", 1, 1, {"turn_seconds": 5}),
    ("among-ox", 3, 1, {"turn_seconds": None, "tasks": 3, "garnets": [99] * 4}),
    ("ring-doctors", 2, 0, {"turn_seconds": 5, "rounds": 2}),
)
"""Each table's game, people, bots and options."""


@dataclass
class Notes:
    """What the people of one match were told."""

    game: str
    acknowledged: dict = field(default_factory=dict)
    """The seat and the action, by id."""
    refused: set = field(default_factory=set)
    seen: dict = field(default_factory=lambda: defaultdict(list))
    """Views in the order they came, by seat (None for the public) and way."""


def choose(game, view, random):
    if game == "oxing-ring":
        return {"type": "bid", "force": random.randint(0, 3)}
    if game == "ring-doctors":
        return {"type": "hold" if view["has_attacked"] else "attack"}
    if random.random() < 0.25:
        # Legal twice in a row, so only its id keeps a repeat from counting.
        return {"type": "give", "to": (view["seat"] + 1) % 3, "garnets": 1}
    if not view["my_hand"]:
        return {"type": "draw"}
    if random.random() < 0.2:
        return {"type": "mulligan"}
    tokens = [{"token": face, "territory": random.randrange(2)} for face in view["my_hand"]]
    return {"type": "place", "tokens": [t | {"disguise": "HUG"} if t["token"] == "LAZE" else t for t in tokens]}


class Table:
    """Plays one match after another. `notes` gains each, by its room's code."""

    def __init__(self, cluster, kind, random, notes):
        self.last_match = False
        self._cluster, self._random, self._all_notes = cluster, random, notes
        self._game, self._size, self._bots, self._options = kind
        self._counts = cluster.counts
        self._ids = map(str, itertools.count())

    async def play(self):
        made = [
            ok(await self._ask(self._cluster.public, "POST", "/players", {"name": "Ada"})) for _ in range(self._size)
        ]
        self._people = [Person(self._cluster, id=each["id"], token=each["token"]) for each in made]
        while not self.last_match:
            await self._open()
            async with asyncio.TaskGroup() as group:
                for seat, person in enumerate(self._people):
                    group.create_task(self._watch(seat, person))
                    group.create_task(self._play_seat(seat, person))
                group.create_task(self._watch(None, self._cluster.public))

    async def _open(self):
        host = self._people[0]
        plan = {"game": self._game, "seats": self._size + self._bots, "options": self._options}
        self._code = ok(await self._ask(host, "POST", "/rooms", plan))["code"]
        self._room = f"/rooms/{self._code}"
        self._notes = self._all_notes[self._code] = Notes(self._game)
        for person in self._people:
            ok(await self._ask(person, "POST", f"{self._room}/seats", {}))
        # These two have no id, so after a lost answer the repeat is refused with a 409.
        for path, body in [("seats", {"bot": "casual"})] * self._bots + [("start", None)]:
            answer = await self._ask(host, "POST", f"{self._room}/{path}", body)
            assert answer.status_code in (200, 409), answer.text

    async def _ask(self, person, *request):
        while True:
            with suppress(*LOST):
                if (answer := await person.api(*request)).status_code != 503:
                    return answer
            await asyncio.sleep(0.2)

    async def _play_seat(self, seat, person):
        sent = []
        while True:
            table = ok(await self._ask(person, "GET", self._room))
            self._saw(seat, "asking", table)
            if table["status"] == "finished":
                return
            if seat in table["awaited"]:
                action = choose(self._game, table["view"], self._random)
                move = {"turn": table["turn"], "action": action, "id": next(self._ids)}
                if (clock := self._options["turn_seconds"]) and self._random.random() < 0.03:
                    # The move races the clock, and either may win.
                    await asyncio.sleep(clock + self._random.uniform(-0.7, 0.3))
                if await self._move(seat, person, move):
                    sent.append(move)
                if sent and self._random.random() < 0.15:
                    self._counts["requests repeated"] += 1
                    ok(await self._ask(person, "POST", f"{self._room}/actions", self._random.choice(sent[-5:])))
            await asyncio.sleep(self._random.uniform(0.05, 0.1 if self.last_match else 0.5))

    async def _move(self, seat, person, move):
        """Sends it until its fate is certain, and says whether it counted."""
        doubted = False
        while True:
            ways = self._random.choices(
                ([self._post], [self._post, self._post], [self._by_page], [self._hang_up]), (6, 1, 2, 1)
            )[0]
            self._counts["requests repeated"] += len(ways) - 1 + doubted
            fates = set(await asyncio.gather(*(self._fate(way, person, move) for way in ways)))
            if "counted" in fates:
                self._notes.acknowledged[move["id"]] = (seat, move["action"])
                return True
            doubted |= "unknown" in fates
            # "Not saved" speaks for one request, not for an earlier one that is still in doubt.
            if fates == {"refused"} or (fates == {"not saved"} and not doubted):
                self._notes.refused.add(move["id"])
                self._counts['moves told "not saved"'] += fates == {"not saved"}
                return False
            await asyncio.sleep(0.2)

    async def _fate(self, way, person, move):
        with suppress(*LOST):
            return await way(person, move)
        return "unknown"

    async def _post(self, person, move):
        answer = await person.api("POST", f"{self._room}/actions", move)
        if answer.status_code == 503:
            return "not saved" if "Not saved" in answer.text else "unknown"
        assert answer.status_code in (200, 409, 422), answer.text
        return "counted" if answer.status_code == 200 else "refused"

    async def _by_page(self, person, move):
        async with self._connect(f"/r/{self._code}/socket", person.cookie) as socket:
            return "unknown" if "refusal" in await PageSocket(socket).do("move", **move) else "counted"

    async def _hang_up(self, person, move):
        async with self._connect(f"/api/v1{self._room}/stream", person.bearer) as socket:
            await socket.send(json.dumps(move))
            self._cut(socket)
        return "unknown"

    async def _watch(self, seat, person):
        while True:
            with suppress(*LOST):
                async with self._connect(f"/api/v1{self._room}/stream", person.bearer) as socket:
                    async for frame in socket:
                        self._saw(seat, "stream", table := json.loads(frame))
                        if table["status"] == "finished":
                            return
                        if self._random.random() < 0.03:
                            self._cut(socket)
            await asyncio.sleep(0.2)

    def _connect(self, path, headers):
        address = self._cluster.url.replace("http", "ws") + path
        return connect(address, additional_headers=headers, proxy=None, close_timeout=1)

    def _cut(self, socket):
        self._counts["sockets cut"] += 1
        socket.transport.abort()

    def _saw(self, seat, way, table):
        self._notes.seen[seat, way].append(fingerprint(table["view"]))


def fingerprint(view):
    return hash(json.dumps(view, sort_keys=True))
