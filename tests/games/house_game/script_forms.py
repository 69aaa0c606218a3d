"""A host's ways to put a script into a room from its pages."""

from html import unescape
from re import DOTALL, search

from tests.games.house_game.studio.saved.authors import Game
from tests.support.clients import ok
from tests.support.pages import location
from tests.support.scripts import command, script, scripted, submit

ASKS = script('ask(players[0], number("N", 0, 9))\nfinish(players[0])\n')
DIVIDES = script(
    """
    announce("Go.")
    n = ask(players[0], number("Divide by", 0, 9))
    announce(f"It is {12 // n}.")
    ask(players[1], number("Again", 0, 9))
    finish(players[0])
    """
)
MENDED = DIVIDES.replace("12 // n", "12 // (n or 1)")


async def use_file(person, room, file, query=""):
    """Saves a game file in the studio, and presses Host it on the way back to the room."""
    return await (await Game.saved(person, file)).host(f"?room={room.code}{query}")


async def use_script(person, room, text, **more):
    return await use_file(person, room, {"run_by": "script", "script": text, **more})


async def use_upload(person, room, data):
    address = f"{person.server.url}/studio/load"
    loaded = await person.server.http.post(address, files={"file": ("game", data)}, headers=person.cookie)
    return await person.post(f"{location(loaded)}/host?room={room.code}")


async def send_mend(person, room, text="", file=None):
    """Sends it as a browser does: with Windows line ends, and an empty file if none was chosen."""
    data = {"script": text.replace("\n", "\r\n")}
    files = {"file": ("", b"") if file is None else ("game.py", file)}
    address = f"{person.server.url}/r/{room.code}/script/mend"
    return await person.server.http.post(address, data=data, files=files, headers=person.cookie)


def in_the_box(page):
    return unescape(search(r'<textarea id="script".*?>\n(.*?)</textarea>', page.text, DOTALL)[1])


def marked_line(page):
    """The number and the text of the line at fault."""
    html = page if isinstance(page, str) else page.text
    number, text = search(r'<li value="(\d+)" aria-current="true">(.*?)</li>', html).groups()
    return int(number), unescape(text)


async def dealers_lobby(server, names=("Ada", "Bo"), **options):
    """Its host has no seat."""
    return await server.lobby("house-game", names, len(names), await server.person("Dee"), **options)


async def failed(server, dealer=None, source=DIVIDES, **options):
    room = await scripted(server, source, 2, dealer, **options)
    assert ok(await room.people[0].act(room, submit(0)))["paused"]
    return room


async def start(room, **fields):
    """Changing the game has cleared every ready mark."""
    for person in room.people:
        ok(await command(person, room, "ready"))
    return ok(await command(room.host, room, "start", **fields))
