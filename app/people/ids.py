"""A person's ids. Logs know people by id and never change, so someone who joins two identities keeps both ids.

One is the main id, which owns every row. Each of the others is an alias, whose `player` row points to it.
"""

import time

from sqlalchemy import Column, Select, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.refusals import Conflict, Unauthenticated
from app.storage.models import PLAYER

MOST_IDS = 50
MAIN_ID = func.coalesce(PLAYER.c.joined_to, PLAYER.c.id)


def same_person(id: str) -> Select[str]:
    """A query for every id of whoever has this one."""
    asked, player = PLAYER.alias(), PLAYER.alias()
    main = select(func.coalesce(asked.c.joined_to, asked.c.id)).where(asked.c.id == id).scalar_subquery()
    return select(player.c.id).where(or_(player.c.id == main, player.c.joined_to == main))


def owner_columns() -> list[Column[str]]:
    """Each column, of any table, that says whose its row is."""
    tables = PLAYER.metadata.sorted_tables
    return [key.parent for table in tables for key in table.foreign_keys if key.references(PLAYER)]


async def main_id(connection: AsyncConnection, id: str) -> str:
    """Asked inside a write, since they may have been joined or deleted while it waited for its turn."""
    if (main := await connection.scalar(select(MAIN_ID).where(PLAYER.c.id == id))) is None:
        raise Unauthenticated("That identity has been deleted.")
    return str(main)


async def join(connection: AsyncConnection, guest: str, kept: str) -> None:
    """Makes every id of `guest` an alias of `kept`, and hands over all that it owns."""
    guest, kept = await main_id(connection, guest), await main_id(connection, kept)
    if guest == kept:
        return
    both = or_(PLAYER.c.id.in_([guest, kept]), PLAYER.c.joined_to.in_([guest, kept]))
    names = {row.id: row.name for row in await connection.execute(select(PLAYER).where(both))}
    if len(names) > MOST_IDS:
        raise Conflict(f"At most {MOST_IDS} identities can be joined. You can still sign in without joining.")
    # A table with one row for each person holds their settings, and those of `kept` stand.
    for column in (column for column in owner_columns() if not column.primary_key):
        table = column.table
        origin = {"came_as": func.coalesce(table.c.came_as, guest)} if "came_as" in table.c else {}
        await connection.execute(update(table).where(column == guest).values({column.name: kept, **origin}))
    await connection.execute(update(PLAYER).where(both, PLAYER.c.id != kept).values(joined_to=kept))
    await set_name(connection, kept, names[kept] or names[guest])


async def set_name(connection: AsyncConnection, id: str, name: str) -> None:
    changed = PLAYER.c.id.in_(same_person(id)) & (PLAYER.c.name != name)
    await connection.execute(update(PLAYER).where(changed).values(name=name, renamed_at=time.time()))
