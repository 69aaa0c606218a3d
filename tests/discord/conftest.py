"""A stand-in for Discord on loopback. No test here may save a webhook before its server is pointed at this."""

import asyncio
import json
import re
from typing import NamedTuple

import pytest

from tests.support.waiting import until


class Post(NamedTuple):
    path: str
    body: dict
    at: float
    head: str
    id: str


class Mock:
    """Answers with each of `answers` in turn (status, headers and body), and then as Discord does."""

    def __init__(self):
        self.posts, self.answers, self.deleted = [], [], []
        self.answering = asyncio.Event()
        self.answering.set()
        self.serving = set()

    @property
    def contents(self):
        return [post.body["content"] for post in self.posts]

    @property
    def text(self):
        """As it would be read."""
        return re.sub(r"\\(.)", r"\1", "\n".join(self.contents))

    def receives_from(self, *discords):
        for discord in discords:
            discord.origin, discord.pause = self.origin, 0.001

    async def hears(self, text):
        await until(lambda: text in self.text)

    async def serve(self, reader, writer):
        self.serving.add(asyncio.current_task())
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            method, path, *_ = head.split()
            id = str(1000 + len(self.posts))
            if method == "DELETE":
                self.deleted.append(path)
            else:
                body = await reader.readexactly(int(re.search(r"content-length: (\d+)", head.lower())[1]))
                self.posts.append(Post(path, json.loads(body), asyncio.get_running_loop().time(), head, id))
            usual = (200, {}, json.dumps({"id": id})) if "wait=true" in path else (204, {}, "")
            await self.answering.wait()
            status, headers, text = self.answers.pop(0) if self.answers else usual
            headers = headers | {"Connection": "close", "Content-Length": len(text)}
            lines = [f"HTTP/1.1 {status} Mock", *(f"{name}: {value}" for name, value in headers.items()), "", text]
            writer.write("\r\n".join(lines).encode())
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        finally:
            writer.close()


@pytest.fixture
async def mock():
    mock = Mock()
    async with await asyncio.start_server(mock.serve, "127.0.0.1", 0) as listener:
        mock.origin = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield mock
        mock.answering.set()
        await asyncio.gather(*mock.serving)
