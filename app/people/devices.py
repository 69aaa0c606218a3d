"""What a person is shown of their sessions, and how a browser's or a program's own description is read."""

import asyncio
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select

from app.storage.database import Database
from app.storage.models import TOKEN
from app.tokens import token_hash
from engines.core.text import tidy

AGENT_LENGTH = 300
MOST_SHOWN = 100
_SYSTEMS = {"Mac OS X": "macOS", "Chrome OS": "ChromeOS"}


class Client(NamedTuple):
    """What a request says of its sender."""

    agent: str = ""
    is_program: bool = False

    @classmethod
    def of(cls, user_agent: str, is_program: bool) -> "Client":
        return cls(tidy(user_agent[:AGENT_LENGTH]), is_program)


class Device(NamedTuple):
    id: str
    """The hash of its token, which signs nobody in."""
    label: str
    first_used: float
    last_used: float | None
    is_this: bool


class Devices:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, person: str, own_token: str) -> list[Device]:
        """The asker's own comes first, and then those used last."""
        is_this = (TOKEN.c.hash == token_hash(own_token)).label("is_this")
        query = select(TOKEN, is_this).where(TOKEN.c.player_id == person, TOKEN.c.kind == "session")
        order = is_this.desc(), TOKEN.c.used_at.desc().nulls_last()
        rows = await self._database.read(query.order_by(*order).limit(MOST_SHOWN))
        named = await labels([Client(row.agent or "", bool(row.is_program)) for row in rows])
        return [
            Device(row.hash, label, row.created_at, row.used_at, bool(row.is_this))
            for row, label in zip(rows, named, strict=True)
        ]


async def labels(clients: list[Client]) -> list[str]:
    """Such as "Firefox on Android". Off the event loop, since the first use compiles a thousand patterns."""
    return await asyncio.to_thread(lambda: [*map(_label, clients)])


@lru_cache(1024)
def _label(client: Client) -> str:
    if client.is_program:
        product = client.agent.partition("/")[0][:30]
        return f"A program ({product})" if product else "A program"
    if not client.agent:
        return "An unknown browser"
    import ua_parser

    browser, system = ua_parser.parse_user_agent(client.agent), ua_parser.parse_os(client.agent)
    name = browser.family[:40] if browser else "An unknown browser"
    return f"{name} on {_SYSTEMS.get(system.family, system.family)}" if system else name
