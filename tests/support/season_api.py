"""A season as a program uses it. Its players are P0, P1 and so on."""

from tests.support.clients import Room, ok
from tests.support.waiting import until


class ApiSeason:
    def __init__(self, server, host, id):
        self.server, self.host, self.id, self.path, self.people = server, host, id, f"/seasons/{id}", []

    @classmethod
    async def found(cls, server, players, claimed=True, purses=None, **fields):
        host = await server.person("Hana")
        season = cls(server, host, ok(await host.api("POST", "/seasons", {"title": "Spring", **fields}))["id"])
        cast = [{"name": f"P{number}", "garnets": purses and purses[number]} for number in range(players)]
        links = (await season.must("add-cast", players=cast))["claim_links"]
        for number, link in enumerate(links if claimed else ()):
            season.people.append(person := await server.person(f"P{number}"))
            claim = ok(await person.api("POST", f"{season.path}/claims", {"token": link.rpartition("/")[2]}))
            assert claim == {"player": number}
        return season

    def who(self, by):
        return self.people[by] if isinstance(by, int) else {"host": self.host, "public": self.server.public}[by]

    async def send(self, type, by="host", **fields):
        return await self.who(by).api("POST", f"{self.path}/commands", {"type": type, **fields})

    async def must(self, type, **fields):
        return ok(await self.send(type, **fields))

    async def read(self, by="host"):
        return ok(await self.who(by).api("GET", self.path))

    async def until(self, holds):
        async def seen():
            return holds(now := await self.read()) and now

        return await until(seen)

    async def reaches(self, stage):
        return await self.until(lambda seen: seen["stage"] == stage)

    async def start(self, game, **fields):
        seen = await self.must("open-match", game=game, **fields)
        (match,) = (each for each in seen["matches"] if each["code"] == seen["code"])
        ok(await self.host.api("POST", f"/rooms/{seen['code']}/start"))
        return Room(seen["code"], match["watch_code"], self.host, [self.people[each] for each in match["players"]])
