"""Records all that someone is sent, without its times and ids, so that twin matches can be compared."""

import json
import re

from tests.support.clients import next_json

_TIMES = r'data-(ends-at|now|by|signature|readers-id)="[\w.]+"|"deadline": ?"[^"]+"|just now|\d+ \w+ ago'
_DATES = r"<time .*?</time>"
_IDS = r'[0-9a-f]{12,64}|127\.0\.0\.1:\d+|<div class="qr-frame".*?</div>|class="room-code">.*?</h2>'


class Wire:
    """All that one person is sent, by page socket, stream, page, list and API."""

    @classmethod
    async def of(cls, person, room, watching, probes=()):
        """`probes` are actions that they try, and are refused, each time that they listen."""
        wire = cls()
        wire.probes = probes
        wire.person, wire.room, wire.log = person, room, []
        wire.code = room.watch_code if watching else room.code
        wire.path = f"/{'w' if watching else 'r'}/{wire.code}"
        wire.page, wire.stream = await person.page(room, watching), await person.stream(wire.code)
        return wire

    async def pushed(self):
        """The frames since the last time. The refusal of a malformed message marks the end of the stream's."""
        await self.page.sync()
        frames, self.page.frames = self.page.frames, []
        await self.stream.send("{}")
        while "detail" not in (table := await next_json(self.stream)):
            frames.append(json.dumps(table))
        return frames

    async def listen(self, *more_paths):
        person, room = self.person, self.room
        answers = [
            await person.get(path) for path in (self.path, "/", f"/replay/{room.watch_code}/record", *more_paths)
        ]
        answers += [await person.api("GET", f"/rooms/{self.code}{path}") for path in ("", "/record")]
        answers += [await person.api("POST", f"/rooms/{self.code}/actions", {"action": probe}) for probe in self.probes]
        for frame in await self.pushed():
            self._note_text(frame)
        for answer in answers:
            self.note(answer)

    def note(self, answer):
        self._note_text(f"{answer.status_code} {answer.text}")

    def _note_text(self, said):
        for id in (self.room.code, self.room.watch_code, *(each.id for each in self.room.people)):
            said = said.replace(id, "ID")
        self.log.append(re.sub(f"{_TIMES}|{_DATES}|{_IDS}", "", said, flags=re.DOTALL))
