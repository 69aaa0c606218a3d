"""An author in the studio's Try it tab, who keeps a trial as its page does."""

import re

from app.tokens import new_token
from tests.support.clients import ok


class Author:
    """`answer` is the server's latest."""

    def __init__(self, server, file, seats=3, seed="seed", bots=(), garnets=None):
        self.server, self.id, self.bots = server, new_token(), list(bots)
        file = {"run_by": "script", "script": file} if isinstance(file, str) else file
        self.setup = {"file": file, "seed": seed, "seats": seats, "garnets": garnets}
        self.moves, self.at, self.shown, self.answer = [], 0, None, None

    @property
    def page(self):
        return self.answer["scene"]["page"]

    async def post(self, **request):
        return await self.server.http.post(f"{self.server.url}/studio/try", json={"id": self.id, **request})

    async def ask(self, **fields):
        """Sends the whole trial, and goes on for as long as the server says to."""
        while True:
            request = {"setup": self.setup, "moves": self.moves, "at": self.at, "bots": self.bots, "shown": self.shown}
            self.answer = answer = ok(await self.post(**request | fields))
            if answer["added"]:
                self.moves[answer["at"] - len(answer["added"]) :] = answer["added"]
                self.at = answer["at"]
            if answer["scene"]:
                self.shown = answer["scene"]["viewer"]
            if answer["goes_on"]:
                fields["press"] = answer["goes_on"]
            elif not answer["is_catching_up"]:
                return answer

    async def press(self, kind, **fields):
        return await self.ask(press={"kind": kind}, **fields)

    async def command(self, by, **command):
        return await self.ask(press={"kind": "command", "command": command}, shown=by)

    async def move(self, seat, action):
        """It is for the turn that the seat's page has a form for."""
        turn = re.search(r'data-answers="(\d+)"', await self.page_of(seat))[1]
        return await self.command(seat, do="move", turn=int(turn), action=action)

    async def go_to(self, at):
        self.at = at
        return await self.ask()

    async def edit(self, source):
        self.setup["file"] = {"run_by": "script", "script": source}
        return await self.ask()

    async def page_of(self, viewer):
        return (await self.ask(pinned=viewer))["scene"]["page"]

    async def steps(self):
        return (await self.ask(listed=5001))["steps"]
