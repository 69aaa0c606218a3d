"""A season as its people use it, through pages and sockets."""

import re

from tests.games.among_ox.party import take_turn
from tests.support.clients import PageSocket, Room, ok
from tests.support.pages import location, words
from tests.support.waiting import until

NAMES = ("Ada", "Bo", "Cy", "Di")


class Season:
    """Hana hosts and does not play. `desk` is her page's socket."""

    def __init__(self, server, host, path):
        self.server, self.host, self.path, self.people = server, host, path, []

    @classmethod
    async def found(cls, server, names=NAMES):
        host = await server.person("Hana")
        season = cls(server, host, location(await host.post("/seasons/new", title="Cosmic Picnic")))
        season.invite = re.search(r"/s/\w+/join/[\w-]+", (await host.get(season.path)).text)[0]
        for name in names:
            season.people.append(await server.person(name))
            location(await season.people[-1].post(season.invite))
        season.desk = await season.page(host)
        return season

    async def page(self, person):
        page = PageSocket(await person.connect(f"{self.path}/socket", person.cookie))
        await page.sync()
        return page

    async def add(self, *names, **fields):
        """Sends the preview of a cast list, with every row ticked."""
        rows = list(range(len(names)))
        form = {"line": [row + 1 for row in rows], "player": list(names), "garnets": [""] * len(rows), "ticked": rows}
        return await self.host.post(f"{self.path}/cast/add", **form | fields)

    async def links(self, person=None):
        """The paths of the claim and co-host links that a host is shown."""
        answer = await (person or self.host).get(f"{self.path}/links")
        assert answer.status_code == 200, answer.text
        return list(dict.fromkeys(re.findall(r"/s/\w+/(?:claim|co-host)/[\w-]+", answer.text)))

    async def text(self, person=None):
        return words(await (person or self.server.public).get(self.path))

    async def shows(self, text):
        async def shown():
            return text in await self.text()

        await until(shown)

    async def export(self):
        return ok(await self.server.public.get(f"{self.path}/export/season.json"))

    async def purses(self):
        return [player["garnets"] for player in (await self.export())["cast"]]

    async def step(self):
        """What the host's forms are drawn for at the moment."""
        await self.desk.sync()
        return re.findall(r'data-step="(\d+)"', self.desk.html)[-1]

    async def advance(self, command, **fields):
        await self.desk.must(command, step=await self.step(), **fields)

    async def to_death_match(self):
        """By hand, to the last of the cast against Cy."""
        await self.advance("record-main-match", game="Quiz", tokens=[0, 1], candidates=[len(self.people) - 1])
        await self.desk.must("pick", opponent=2)

    async def open(self, game, **fields):
        await self.advance("open-match", game=game, **{"clock": "none"} | fields)
        return await self.room()

    async def room(self):
        ways = [location(await person.get(f"{self.path}/match")) for person in (self.host, self.server.public)]
        return Room(ways[0].removeprefix("/r/"), ways[1].removeprefix("/w/"), self.host, self.people)

    async def start(self, game, **fields):
        """A Main Match is cut to three tasks."""
        room = await self.open(game, **fields)
        if game == "among-ox":
            await (await self.host.page(room)).must("configure", **{"options.tasks": "3"})
        ok(await self.host.api("POST", f"/rooms/{room.code}/start"))
        return room


async def play_out(room, by_seat):
    """Plays a Main Match honestly to its end, and returns the outcome."""
    table = await by_seat[0].table(room)
    while table["status"] == "playing":
        table = await take_turn(by_seat[table["awaited"][0]], room)
    return table["view"]["outcome"]
