"""A saved game as its author's page uses it."""

import json

from bs4 import BeautifulSoup

from app.tokens import new_token
from tests.support.clients import Room, ok
from tests.support.pages import location
from tests.support.scripts import script


def scripted(title="Secret Garden", body='ask(players[0], number("N", 0, 9))\nfinish(players[:1])\n', **more):
    source = script(body, more.pop("seats", (2, 24))).replace('"Test"', json.dumps(title))
    return {"run_by": "script", "script": source, **more}


def links(answer, selector):
    assert answer.status_code == 200, answer.text
    return [
        each.get("href") or each.get("value") for each in BeautifulSoup(answer.text, "html.parser").select(selector)
    ]


def file_on(answer):
    """The game file that a studio's page starts with."""
    assert answer.status_code == 200, answer.text
    return json.loads(BeautifulSoup(answer.text, "html.parser").select_one("#studio-file").string)


async def lobby_at(host, answer):
    """The room that an answer leads to."""
    return Room(location(answer).removeprefix("/r/").partition("?")[0], "", host, [])


async def options_in(room):
    return (await room.host.table(room))["options"]


class Game:
    """`edit` is what its next save is based on."""

    def __init__(self, author, id, edit):
        self.author, self.id, self.edit = author, id, edit
        self.path, self.key = f"/studio/{id}", f"saved/{id}"

    @classmethod
    async def saved(cls, author, file=None):
        answer = ok(await cls.try_new(author, file))
        return cls(author, answer["id"], answer["edit"])

    @staticmethod
    async def try_new(author, file=None, **fields):
        sent = {"game": json.dumps(file or scripted()), "edit": new_token(), "draft": new_token()}
        return await author.post("/studio/file", **sent | fields)

    def in_another_tab(self):
        return Game(self.author, self.id, self.edit)

    async def try_save(self, file, **fields):
        sent = {"game": json.dumps(file), "edit": new_token(), "based_on": self.edit}
        return await self.author.post(f"{self.path}/file", **sent | fields)

    async def save(self, file, **fields):
        answer = ok(await self.try_save(file, **fields))
        self.edit = answer["edit"]
        return answer

    async def file(self):
        return ok(await self.author.get(f"{self.path}/latest"))["file"]

    async def versions(self):
        """Their paths, latest first."""
        return links(await self.author.get(f"{self.path}/versions"), "#versions a")

    async def scripts(self):
        return [(await self.author.get(f"{path}/file")).text for path in await self.versions()]

    async def share(self):
        page = await self.author.get(location(await self.author.post(f"{self.path}/share")))
        return links(page, "#share-link")[0].removeprefix(self.author.server.url)

    async def host(self, query=""):
        return await self.author.post(f"{self.path}/host{query}")

    async def delete(self):
        location(await self.author.post(f"{self.path}/delete"))
