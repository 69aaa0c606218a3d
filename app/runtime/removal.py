"""The rows of every room and season, and the mark that is left when they have been deleted."""

import time

from sqlalchemy import Column, bindparam, delete, select

from app.refusals import Deleted
from app.storage.database import Database
from app.storage.journal import Step
from app.storage.models import DELETED, LOG, MESSAGE, NOTIFICATION, PARTICIPANT, READ_MARK, RECEIPT
from app.storage.pictures import deleting_pictures_in


def deleting(key: str, *columns: Column[str]) -> list[Step]:
    """Steps that delete the rows which have `key` in any of these columns, in that order."""
    return [(delete(column.table).where(column == bindparam("which")), [{"which": key}]) for column in columns]


def marking(key: str, noun: str) -> Step:
    return DELETED, [(key, noun, time.time())]


def steps(key: str, noun: str) -> list[Step]:
    """The mark comes first, since the journal knows a commit by the first row that it adds."""
    tables = LOG, RECEIPT, MESSAGE, READ_MARK, NOTIFICATION, PARTICIPANT
    pictures = [(statement, [{"which": key}]) for statement in deleting_pictures_in(bindparam("which"))]
    return [marking(key, noun), *deleting(key, *(table.c.key for table in tables)), *pictures]


def reason(noun: str) -> str:
    return f"This {noun} has been deleted."


async def refuse_if_deleted(database: Database, key: str, noun: str) -> None:
    if await database.read(select(DELETED.c.at).where(DELETED.c.key == key, DELETED.c.noun == noun)):
        raise Deleted(reason(noun))
