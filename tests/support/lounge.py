"""A season with a lounge, and the ways into it."""

from tests.support.clients import ok
from tests.support.season_api import ApiSeason


class LoungeSeason(ApiSeason):
    @classmethod
    async def found(cls, server, players=5, **fields):
        return await super().found(server, players, lounge=True, **fields)

    def who(self, by):
        """It also takes a person."""
        return super().who(by) if isinstance(by, int | str) else by

    async def token(self, type="invite-viewer", **fields):
        return (await self.must(type, **fields))["link"].rpartition("/")[2]

    async def let_in(self, by):
        await self.must("become-viewer", by=by, token=await self.token())
        return self.who(by)

    async def viewer(self, name="Vi"):
        return await self.let_in(await self.server.person(name))

    async def viewers(self, by="host"):
        return ok(await self.who(by).api("GET", f"{self.path}/viewers"))

    async def messages(self, by):
        return ok(await self.who(by).api("GET", f"{self.path}/messages"))

    async def texts(self, by):
        return [said["text"] for said in await self.messages(by) if not said["is_notice"]]

    async def eliminate(self, *places):
        await self.must("record-main-match", game="Quiz", eliminated=list(places))

    async def host_plays(self, place):
        await self.must("claim", token=await self.token("replace", player=place))
        self.people[place] = self.host
