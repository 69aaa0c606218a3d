"""The log of operators' acts. An act is stored before it is performed, so none can happen unlogged."""

import time
from typing import Literal, NamedTuple

from sqlalchemy import Insert, insert, select, update

from app.moderation.acts import ACTS, Act
from app.people.directory import Directory
from app.storage.database import Database
from app.storage.models import ACT

State = Literal["pending", "done", "refused"]
PAGE = 50


class Outcome(NamedTuple):
    state: State
    text: str


class Logged(NamedTuple):
    at: float
    operator: str | None
    by: str
    text: str


def storing(id: str, act: Act, operator: str | None) -> Insert:
    row = {"id": id, "at": time.time(), "operator": operator, "verb": act.verb, "body": act.model_dump_json()}
    return insert(ACT).values(**row, state="pending", outcome="")


class ActLog:
    def __init__(self, database: Database, directory: Directory) -> None:
        self.database = database
        self._directory = directory

    async def add(self, id: str, act: Act, operator: str | None) -> None:
        await self.database.write(storing(id, act, operator))

    async def settle(self, id: str, outcome: Outcome) -> None:
        """The body goes, since it may hold a room's code."""
        settled = update(ACT).values(state=outcome.state, outcome=outcome.text, body="")
        await self.database.write(settled.where(ACT.c.id == id))

    async def outcome(self, id: str) -> Outcome | None:
        rows = await self.database.read(select(ACT.c.state, ACT.c.outcome).where(ACT.c.id == id))
        return Outcome(*rows[0]) if rows else None

    async def latest_id(self) -> str:
        """Empty if there has been no act."""
        rows = await self.database.read(select(ACT.c.id).order_by(ACT.c.at.desc()).limit(1))
        return str(rows[0].id) if rows else ""

    async def pending(self) -> list[tuple[str, type[Act], str]]:
        """Oldest first: each one's id, kind and body."""
        query = select(ACT).where(ACT.c.state == "pending", ACT.c.verb.in_(ACTS)).order_by(ACT.c.at)
        return [(row.id, ACTS[row.verb], row.body) for row in await self.database.peek(query)]

    async def latest(self, most: int = PAGE, skip: int = 0) -> list[Logged]:
        rows = await self.database.read(select(ACT).order_by(ACT.c.at.desc()).offset(skip).limit(most))
        names = await self._directory.names_or_former({row.operator for row in rows if row.operator})
        told = {"done": "{outcome}", "refused": "Was refused “{verb}”: {outcome}", "pending": "Asked for “{verb}”."}
        return [
            Logged(
                row.at, row.operator, names.get(row.operator, "Command line"), told[row.state].format(**row._mapping)
            )
            for row in rows
        ]
