"""The queue of reports. One that has been dealt with is deleted, and what it quoted with it."""

import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select

from app.moderation.redaction import redacted
from app.moderation.reportable import Part, Reportable
from app.moderation.search import Kind
from app.people.directory import Directory
from app.refusals import Invalid
from app.runtime.commands import digest
from app.storage.database import Database
from app.storage.models import REPORT
from engines.core.text import tidy, too_long

NOTE_LENGTH = 500
MOST_SHOWN = 50


class Report(NamedTuple):
    id: str
    at: float
    reporter: tuple[str, str] | None
    accused: tuple[str, str] | None
    """Each is an id and a name."""
    kind: Kind
    target: str
    part: Part
    message: int | None
    quote: str
    note: str

    @property
    def what(self) -> str:
        if self.kind == "person":
            return "A name"
        return f"A {self.kind}" if self.part == "whole" else f"A {self.part} in a {self.kind}"


class Reports:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory

    async def add(self, what: Reportable, reporter: str | None, note: str, room_code: str | None) -> None:
        """The same report, made again, is queued once."""
        if len(note := tidy(note)) > NOTE_LENGTH:
            raise Invalid(f"Your note: {too_long(len(note), NOTE_LENGTH)}.")
        id = digest("report", [reporter, what, note])
        accused = (await self._directory.main_ids([what.accused or ""])).get(what.accused or "")
        row = what._replace(accused=accused, quote=redacted(what.quote, room_code))._asdict()
        row |= {"id": id, "at": time.time(), "reporter": reporter, "note": redacted(note, room_code)}
        async with self._database.writing() as connection:
            if await connection.scalar(select(REPORT.c.id).where(REPORT.c.id == id)):
                return
            await connection.execute(insert(REPORT), row)

    async def count(self) -> int:
        return int((await self._database.read(select(func.count(REPORT.c.id))))[0][0])

    async def oldest(self) -> list[Report]:
        """When there are too many to show, each reporter's first is chosen before anyone's second."""
        turn = func.row_number().over(partition_by=REPORT.c.reporter, order_by=REPORT.c.at)
        chosen = await self._database.read(select(REPORT).order_by(turn, REPORT.c.at).limit(MOST_SHOWN))
        rows = sorted(chosen, key=lambda row: row.at)
        names = await self._directory.names_or_former({id for row in rows for id in (row.reporter, row.accused) if id})
        people = {id: (id, name) for id, name in names.items()}
        return [
            Report(**row._asdict())._replace(reporter=people.get(row.reporter), accused=people.get(row.accused))
            for row in rows
        ]

    async def has_message(self, target: str, message: int) -> bool:
        query = select(REPORT.c.id).where(REPORT.c.target == target, REPORT.c.message == message)
        return bool(await self._database.read(query))

    async def dismiss(self, ids: Collection[str]) -> int:
        return await self._database.write(delete(REPORT).where(REPORT.c.id.in_(ids)))
