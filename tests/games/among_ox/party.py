"""Four people at an Among Ox table. Ada hosts unless someone else does, and Di is the guest."""

import re
from html import unescape
from urllib.parse import urlsplit

from tests.engines.among_ox.polus import put, read_plan
from tests.support.clients import ok

NAMES = ("Ada", "Bo", "Cy", "Di")
DRAW, MULLIGAN = {"type": "draw"}, {"type": "mulligan"}


async def lobby(server, **options):
    return await server.lobby("among-ox", NAMES, 4, **{"turn_seconds": None} | options)


async def match(server, **options):
    room = await lobby(server, **options)
    await start(room)
    return room


async def start(room):
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))


async def pages(room):
    return [await person.page(room) for person in room.people]


async def view(person, room):
    return (await person.table(room))["view"]


async def take_turn(person, room):
    """Everything goes honestly into territory 0."""
    hand = (await view(person, room))["my_hand"] or ok(await person.act(room, DRAW))["view"]["my_hand"]
    return ok(await person.act(room, {"type": "place", "tokens": [put(face, 0) for face in hand]}))


async def play(room, deck, *plans):
    """A turn for each plan, whose mover draws just what it needs."""
    for tokens in map(read_plan, plans):
        mover = room.people[(await room.host.table(room))["awaited"][0]]
        deck.extend(each["token"] for each in tokens)
        ok(await mover.act(room, DRAW))
        ok(await mover.act(room, {"type": "place", "tokens": tokens}))


async def link(page, command, **fields):
    """The path of a single-use link."""
    return urlsplit((await page.must(command, **fields))["link"]).path


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]*>|[\u2068\u2069]", "", html)).split())


def heard(html):
    """The messages in some HTML."""
    lines = re.findall(r'(?s):</b> <div class="written" dir="auto"><p>(.*?)</p>\n</div></li>', html)
    return [unescape(said) for said in lines]


async def reads(person, room):
    """The messages on a page that has just connected."""
    return heard((await person.page(room)).html)
