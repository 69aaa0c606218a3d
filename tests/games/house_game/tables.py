"""House Games on a live server."""

from tests.support.clients import ok

NAMES = ("Ada", "Bo", "Cy")
PICK = {"key": "pick", "label": "Your number", "kind": "number", "min": 1, "max": 20}
WHY = {"key": "why", "label": "Why?", "kind": "text"}
SCORED = {"rule": "lowest-unique", "question": "pick", "points": 3}
ROUND = {"title": "First", "questions": [PICK], "scoring": SCORED}


async def lobby(server, names=NAMES, **options):
    return await server.lobby("house-game", names, len(names), await server.person("Dee"), **options)


async def dealt(server, names=NAMES, **options):
    """A started match, whose host deals."""
    room = await lobby(server, names, **options)
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def deal(room, type, **fields):
    return ok(await room.host.act(room, {"type": type, **fields}))


async def answer(room, seat, **answers):
    return ok(await room.people[seat].act(room, {"type": "submit", "answers": answers}))


async def view_of(room, seat):
    return (await room.people[seat].table(room))["view"]


async def from_a_page(person, path, body):
    """As the desk's and the editor's scripts send it. Bytes go as they are."""
    headers = person.cookie | {"Accept": "application/json"}
    content = {"content": body} if isinstance(body, bytes) else {"json": body}
    return await person.server.http.post(person.server.url + path, headers=headers, **content)
