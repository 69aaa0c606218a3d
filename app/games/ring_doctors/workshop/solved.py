"""The odds that have been worked out, kept across restarts. They name no card and no person."""

from contextlib import suppress

import msgspec
from sqlalchemy import BigInteger, Text, delete, func, insert, select
from sqlmodel import Field, SQLModel

from app.refusals import Unavailable
from app.storage.database import Database
from app.storage.models import table
from engines.ring_doctors.solver.terms import ExactOdds, Matchup
from engines.ring_doctors.workshop.digests import digest

MOST_SOLVED = 20_000


class SolvedRow(SQLModel, table=True):
    """`number` counts up, so the lowest is the oldest."""

    __tablename__ = "solved_matchup"
    digest: str = Field(primary_key=True)
    number: int = Field(sa_type=BigInteger, index=True)
    odds: str = Field(sa_type=Text)


SOLVED = table(SolvedRow)


class SolvedStore:
    """It only saves time, so work goes on without it while the database is away."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, matchup: Matchup) -> ExactOdds | None:
        with suppress(Unavailable):
            for row in await self._database.read(select(SOLVED.c.odds).where(SOLVED.c.digest == digest(matchup))):
                return msgspec.json.decode(row.odds, type=ExactOdds)
        return None

    async def keep(self, matchup: Matchup, odds: ExactOdds) -> None:
        key, text = digest(matchup), msgspec.json.encode(odds).decode()
        with suppress(Unavailable):
            async with self._database.writing() as connection:
                if await connection.scalar(select(SOLVED.c.digest).where(SOLVED.c.digest == key)):
                    return
                number = (await connection.scalar(select(func.max(SOLVED.c.number))) or 0) + 1
                await connection.execute(insert(SOLVED).values(digest=key, number=number, odds=text))
                await connection.execute(delete(SOLVED).where(SOLVED.c.number <= number - MOST_SOLVED))
