"""Operators' invitation links. Whoever uses one is admitted, and approved."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from app.refusals import NotFound
from app.storage.database import Database
from app.storage.models import INVITATION
from app.tokens import token_hash

_SPENT = "That invitation has been used up or withdrawn, or has run out. Ask for a new one."
ID_LENGTH = 12


class Invitation(NamedTuple):
    id: str
    """The start of its hash."""
    note: str
    uses_left: int
    ends_at: float


class Invitations:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self) -> list[Invitation]:
        rows = await self._database.read(select(INVITATION).where(_is_open()).order_by(INVITATION.c.ends_at))
        return [Invitation(row.hash[:ID_LENGTH], row.note, row.uses_left, row.ends_at) for row in rows]

    async def add(self, hashed: str, note: str, uses: int, ends_at: float) -> None:
        await self._database.write(
            delete(INVITATION).where(~_is_open() | (INVITATION.c.hash == hashed)),
            insert(INVITATION).values(hash=hashed, note=note, uses_left=uses, ends_at=ends_at),
        )

    async def withdraw(self, id: str) -> None:
        if not await self._database.write(delete(INVITATION).where(INVITATION.c.hash.startswith(id))):
            raise NotFound("There is no such invitation.")

    async def check(self, token: str) -> None:
        if not await self._database.read(select(INVITATION).where(INVITATION.c.hash == token_hash(token), _is_open())):
            raise NotFound(_SPENT)

    async def use(self, token: str) -> None:
        one_less = update(INVITATION).values(uses_left=INVITATION.c.uses_left - 1)
        if not await self._database.write(one_less.where(INVITATION.c.hash == token_hash(token), _is_open())):
            raise NotFound(_SPENT)


def _is_open() -> ColumnElement[bool]:
    return (INVITATION.c.uses_left > 0) & (INVITATION.c.ends_at > time.time())
