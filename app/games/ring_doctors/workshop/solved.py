"""The odds that have been worked out, kept across restarts. They name no card and no person."""

import hashlib
from contextlib import suppress

import msgspec
from sqlalchemy import BigInteger, Text, delete, func, insert, select
from sqlmodel import Field, SQLModel

from app.refusals import Unavailable
from app.storage.database import Database
from app.storage.models import table
from engines.ring_doctors import GAME
from engines.ring_doctors.corner import Fighter
from engines.ring_doctors.solver.terms import ExactOdds, Matchup

MOST_SOLVED = 20_000
_EDITION = 1
"""Raise it when the solver's answers change under the same version of the rules."""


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


def digest(matchup: Matchup) -> str:
    data = (_EDITION, GAME.version, matchup.rules, [_data_of(fighter) for fighter in matchup.fighters])
    return hashlib.sha256(repr(data).encode()).hexdigest()


def _data_of(fighter: Fighter) -> tuple[object, ...]:
    """With what its ability does, in place of what it is called: two designs can share a title."""
    ability = fighter.ability.value if fighter.ability else None
    does = (ability.boost, ability.primed, ability.after_attacking, ability.after_defending) if ability else None
    return fighter.defensive, fighter.upright, fighter.offensive, fighter.heart, does
