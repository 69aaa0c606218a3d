"""People who play on through anything, and note all that they are told."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from engines.core.view import DEALER
from tests.chaos.courier import LOST, RETRY, Courier, ask, new_id, new_people, open_socket
from tests.chaos.notes import Notes, fingerprint
from tests.chaos.scripted import SCRIPT, SCRIPTED, choose_for_script
from tests.support.clients import ok

ROUND = {"title": "Pick", "questions": [{"key": "pick", "label": "Pick", "kind": "number", "min": 0, "max": 10**6}]}


class Kind(NamedTuple):
    game: str
    people: int
    bots: int
    options: dict
    dozing: float = 0
    """How often a player lets the clock run out, or moves just as it does."""
    resigning: float = 0

    @property
    def name(self):
        return SCRIPTED if "script" in self.options else self.game


TABLES = (
    Kind("oxing-ring", 2, 0, {"turn_seconds": 5}, dozing=0.5),
    Kind("oxing-ring", 1, 1, {"turn_seconds": 5}, dozing=0.05),
    Kind("among-ox", 3, 1, {"turn_seconds": None, "tasks": 3, "garnets": [99] * 4}),
    Kind("ring-doctors", 2, 0, {"turn_seconds": 5, "rounds": 2}, dozing=0.1),
    Kind("house-game", 3, 0, {"turn_seconds": 5, "garnets": [99] * 3}, dozing=0.1),
    Kind("house-game", 3, 1, {"turn_seconds": 5, "script": SCRIPT}, dozing=0.1),
)


def choose(game, view, random):
    if game == "oxing-ring":
        return {"type": "bid", "force": random.randint(0, 3)}
    if game == SCRIPTED:
        return choose_for_script(random)
    if game == "ring-doctors":
        return {"type": "hold" if view["has_attacked"] else "attack"}
    if random.random() < 0.25:
        # Legal twice in a row, so only its id keeps a repeat from counting.
        return {"type": "give", "to": (view["seat"] + 1) % 3, "garnets": 1}
    if game == "house-game":
        return {"type": "submit", "answers": {"pick": random.randrange(10**6)}}
    if not view["my_hand"]:
        return {"type": "draw"}
    if random.random() < 0.2:
        return {"type": "mulligan"}
    tokens = [{"token": face, "territory": random.randrange(2)} for face in view["my_hand"]]
    return {"type": "place", "tokens": [t | {"disguise": "HUG"} if t["token"] == "LAZE" else t for t in tokens]}


def deal(view, random):
    """The dealer's next action, or None while they wait for answers."""
    if round := view["round"]:
        return {"type": "close"} if len(round["answered"]) == len(round["seats"]) else None
    if len(view["results"]) < 2:
        return {"type": "open", "round": ROUND}
    winner, candidate = random.sample(range(3), 2)
    return {"type": "finish", "winners": [winner], "candidates": [candidate]}


def courier_to(cluster, random, game, code):
    cluster.notes[code] = Notes(game)
    return Courier(cluster, random, cluster.notes[code], f"/rooms/{code}", f"/r/{code}")


async def open_room(cluster, random, kind, host, people):
    plan = {"game": kind.game, "seats": kind.people + kind.bots, "options": kind.options, "id": new_id("open")}
    courier = courier_to(cluster, random, kind.name, ok(await ask(host, "POST", "/rooms", plan))["code"])
    courier.note(plan["id"], None)
    for person in people:
        await courier.must(person, "seats")
    for _ in range(kind.bots):
        await courier.must(host, "seats", bot="casual")
    await courier.must(host, "start")
    return courier


async def play_matches(cluster, random, kind):
    host, *people = await new_people(cluster, 1 + kind.people)
    while True:
        await Match(await open_room(cluster, random, kind, host, people), kind, host, people).play()
        if cluster.is_ending:
            return


class Match:
    def __init__(self, courier, kind, host, people):
        self._courier, self._kind, self._cluster, self._random = courier, kind, courier.cluster, courier.random
        self._players = dict(enumerate(people)) | ({DEALER: host} if kind.name == "house-game" else {})

    async def play(self):
        async with asyncio.TaskGroup() as group:
            for viewer, person in self._players.items():
                group.create_task(self._watch(viewer, person, called := asyncio.Event()))
                group.create_task(self._play_as(viewer, person, called))
            group.create_task(self._watch("public", self._cluster.public, asyncio.Event()))

    async def _play_as(self, viewer, person, called):
        # So that even the shortest run has a clock that runs out.
        slept_through = 1 if self._kind.dozing >= 0.5 and viewer == 0 else None
        while True:
            called.clear()
            table = ok(await ask(person, "GET", self._courier.path))
            self._saw(viewer, "asking", table)
            if table["status"] == "finished":
                return
            if table["turn"] != slept_through and (action := self._action(viewer, table)):
                if viewer != DEALER and not self._cluster.is_ending and self._random.random() < self._kind.dozing:
                    if self._random.random() < 0.7:
                        slept_through = table["turn"]
                        continue
                    # The move races the clock, and either may win.
                    await asyncio.sleep(self._kind.options["turn_seconds"] + self._random.uniform(-0.7, 0.3))
                move = {"type": "move", "turn": table["turn"], "action": action, "id": new_id("move")}
                await self._courier.send(person, move, (viewer, action["type"] if viewer == DEALER else action))
                if self._random.random() < 0.15:
                    await self._courier.say(person)
            with suppress(TimeoutError):
                await asyncio.wait_for(called.wait(), 2)
            await asyncio.sleep(0.02 if self._cluster.is_ending else self._random.uniform(0.1, 0.8))

    def _action(self, viewer, table):
        if viewer == DEALER:
            return deal(table["view"], self._random)
        if viewer not in table["awaited"] or (table["view"].get("my_answers") and self._random.random() < 0.7):
            return None
        is_duel = self._kind.game in ("oxing-ring", "ring-doctors")
        if is_duel and table["turn"] > 1 and (self._cluster.is_ending or self._random.random() < self._kind.resigning):
            return {"type": "resign"}
        return choose(self._kind.name, table["view"], self._random)

    async def _watch(self, viewer, person, called):
        while True:
            with suppress(*LOST):
                async with open_socket(self._cluster, f"/api/v1{self._courier.path}/stream", person.bearer) as socket:
                    async for frame in socket:
                        self._saw(viewer, "stream", table := json.loads(frame))
                        if viewer in (DEALER, *table["awaited"]) or table["status"] == "finished":
                            called.set()
                        if table["status"] == "finished":
                            return
                        if self._random.random() < 0.03:
                            self._courier.cut(socket)
            await asyncio.sleep(RETRY if self._cluster.is_ending else self._random.uniform(0.3, 1.5))

    def _saw(self, viewer, way, table):
        self._cluster.counts["views seen"] += 1
        self._courier.notes.seen[viewer, way].append(fingerprint(table["view"]))
