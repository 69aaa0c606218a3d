"""The Discord accounts that people have linked."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from app.people.directory import Directory, Person
from app.people.ids import MAIN_ID
from app.refusals import Conflict
from app.storage.database import Database
from app.storage.models import DISCORD_ACCOUNT, PLAYER

_OLDEST_FIRST = DISCORD_ACCOUNT.c.created_at


class DiscordAccount(NamedTuple):
    id: str
    username: str


class DiscordAccounts:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory

    async def discord_ids(self, people: Iterable[str]) -> dict[str, str]:
        """The Discord id of each of these person ids that has one, aliases too. Of two, it is the one linked last."""
        linked = PLAYER.join(DISCORD_ACCOUNT, DISCORD_ACCOUNT.c.player_id == MAIN_ID)
        query = select(PLAYER.c.id, DISCORD_ACCOUNT.c.id).select_from(linked).where(PLAYER.c.id.in_(set(people)))
        return dict(map(tuple, await self._database.read(query.order_by(_OLDEST_FIRST))))

    async def of(self, person: Person) -> list[DiscordAccount]:
        """More than one only if they have joined identities that each had one."""
        query = select(DISCORD_ACCOUNT).where(DISCORD_ACCOUNT.c.player_id == person.id).order_by(_OLDEST_FIRST)
        return [DiscordAccount(row.id, row.username) for row in await self._database.read(query)]

    async def owner_of(self, account: DiscordAccount) -> Person | None:
        rows = await self._database.read(select(DISCORD_ACCOUNT).where(DISCORD_ACCOUNT.c.id == account.id))
        return await self._directory.with_id(rows[0].player_id, rows[0].came_as) if rows else None

    async def link(self, person: Person, account: DiscordAccount) -> None:
        async with self._directory.adding_way(person) as (connection, owner):
            if await connection.scalar(select(DISCORD_ACCOUNT.c.id).where(DISCORD_ACCOUNT.c.player_id == person.id)):
                raise Conflict("You have linked another Discord account. Unlink it first.")
            await connection.execute(insert(DISCORD_ACCOUNT).values(**account._asdict(), **owner))

    async def unlink(self, person: Person, id: str) -> None:
        if id.isdecimal():
            own = DISCORD_ACCOUNT.c.id == id, DISCORD_ACCOUNT.c.player_id == person.id
            await self._database.write(delete(DISCORD_ACCOUNT).where(*own))
