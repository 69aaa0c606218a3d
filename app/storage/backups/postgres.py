"""Copies PostgreSQL to a SQLite file and back, a batch at a time, since each statement has only a few seconds."""

import math
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import BigInteger, Column, MetaData, Table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.backends import Backend
from app.storage.backups import files
from app.storage.backups.tally import BackupError, Copy, Tally
from app.storage.migrations import migrate

BATCH = 1000
BATCH_OF_FILES = 16
"""For a table whose rows each hold a file, such as a picture."""
SLOW = 600
"""Seconds for a statement that cannot be split."""
Row = tuple[Any, ...]
# Views are left out, since a hosted database may come with some of its own.
_COLUMNS = text(
    "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = current_schema()"
    " AND (table_schema, table_name) IN (SELECT schemaname, tablename FROM pg_tables)"
)


async def copy_out(backend: Backend, draft: Path) -> tuple[Copy, list[Table]]:
    async with _transaction(backend, "ISOLATION LEVEL REPEATABLE READ READ ONLY") as (connection, driver):
        layout = await _layout(connection)
        versions = await driver.fetch(f"SELECT version_num FROM {files.VERSION}") if files.VERSION in layout else []
        schema = files.checked_schema([version for (version,) in versions])
        tables = files.create(draft, schema)
        made = Copy(schema, {table.name: Tally() for table in tables}, files.compare_layout(tables, layout))
        # A snapshot does not cover a change of schema, so a migration must wait until the end.
        names = ", ".join(f'"{table.name}"' for table in tables)
        await driver.execute(f"LOCK TABLE {names} IN ACCESS SHARE MODE")
        with files.filling(draft) as file:
            for table in tables:
                marks = ", ".join("?" * len(table.c))
                async for rows in _batches(driver, table):
                    made.tallies[table.name].add(rows)
                    file.executemany(f'INSERT INTO "{table.name}" ({files.columns_of(table)}) VALUES ({marks})', rows)
    return made, tables


async def copy_in(file: sqlite3.Connection, backend: Backend) -> Copy:
    """In one transaction, which is committed only once all has been read back."""
    made = Copy(files.schema_of(file))
    async with _transaction(backend, "READ WRITE") as (connection, driver):
        if await _layout(connection):
            raise BackupError("The database is not empty. Make a new one, and restore before starting a server on it.")
        await connection.run_sync(migrate, made.schema)
        await connection.run_sync((found := MetaData()).reflect)
        tables = [table for table in found.sorted_tables if table.name != files.VERSION]
        made.left_out = files.compare_layout(tables, files.layout_of(file))
        files.check_whole(file, files.tallies(file, tables))
        for table in reversed(tables):
            await connection.execute(table.delete())
        for table in tables:
            await _fill(driver, table, file, made)
        read_back = {table.name: Tally() for table in tables}
        for table in tables:
            async for rows in _batches(driver, table):
                read_back[table.name].add(rows)
            await driver.execute(f'ANALYZE "{table.name}"', timeout=SLOW)
        made.verify(read_back)
        await driver.execute("COMMIT", timeout=SLOW)
    return made


@asynccontextmanager
async def _transaction(backend: Backend, mode: str) -> AsyncIterator[tuple[AsyncConnection, Any]]:
    """Also gives asyncpg's own connection, for its cursors and COPY. It never asks for the owner's lock."""
    try:
        async with backend.engine.connect() as connection:
            await connection.execute(text(f"SET TRANSACTION {mode}"))
            # A hosted database may set these for everyone.
            for setting in ("statement_timeout", "idle_in_transaction_session_timeout"):
                await connection.execute(text(f"SET LOCAL {setting} = '{SLOW}s'"))
            yield connection, (await connection.get_raw_connection()).driver_connection
    finally:
        await backend.close()


async def _layout(connection: AsyncConnection) -> files.Layout:
    layout: dict[str, list[str]] = {}
    for table, column in await connection.execute(_COLUMNS):
        layout.setdefault(table, []).append(column)
    return layout


async def _batches(driver: Any, table: Table) -> AsyncIterator[list[Row]]:
    cursor = await driver.cursor(f'SELECT {files.columns_of(table)} FROM "{table.name}"')
    while rows := await cursor.fetch(_batch_size(table)):
        yield [*map(_as_in_sqlite, rows)]


def _batch_size(table: Table) -> int:
    return BATCH_OF_FILES if any(column.type.python_type is bytes for column in table.c) else BATCH


def _as_in_sqlite(row: Sequence[Any]) -> Row:
    return tuple([_stored_form(value) if type(value) in (float, bool) else value for value in row])


def _stored_form(number: float) -> float | str:
    """SQLite has no booleans and no negative zero, and would store NaN as null."""
    return "NaN" if math.isnan(number) else number + 0


async def _fill(driver: Any, table: Table, file: sqlite3.Connection, made: Copy) -> None:
    names, tally = sorted(table.c.keys()), made.tallies.setdefault(table.name, Tally())
    fitters = [_fitter(table.c[name]) for name in names]
    cursor = file.execute(f'SELECT {files.columns_of(table)} FROM "{table.name}" AS own WHERE {_has_parents(table)}')
    while stored := cursor.fetchmany(_batch_size(table)):
        rows = [tuple([fit(value) for fit, value in zip(fitters, row, strict=True)]) for row in stored]
        tally.add(written := [*map(_as_in_sqlite, rows)])
        made.mended[table.name] += sum(was != now for was, now in zip(stored, written, strict=True))
        await driver.copy_records_to_table(table.name, columns=names, records=rows, timeout=SLOW)
    made.dropped[table.name] = file.execute(f'SELECT count(*) FROM "{table.name}"').fetchone()[0] - tally.rows
    if (counted := table.autoincrement_column) is not None:
        sequence, last = "pg_get_serial_sequence($1, $2)", f'greatest(max("{counted.name}"), 1)'
        await driver.execute(f'SELECT setval({sequence}, {last}) FROM "{table.name}"', f'"{table.name}"', counted.name)


def _has_parents(table: Table, alias: str = "own") -> str:
    """A condition, in SQLite's SQL, that leaves out the rows which PostgreSQL's foreign keys would refuse."""
    checks, parent = ["TRUE"], f"{alias}_parent"
    for key in table.foreign_keys:
        own, other = f'{alias}."{key.parent.name}"', key.column.table
        is_kept = "TRUE" if other is table else _has_parents(other, parent)
        found = f'SELECT 1 FROM "{other.name}" AS {parent} WHERE {parent}."{key.column.name}" = {own} AND {is_kept}'
        checks.append(f"({own} IS NULL OR EXISTS ({found}))")
    return " AND ".join(checks)


def _fitter(column: Column[Any]) -> Callable[[Any], Any]:
    """SQLite lets any column hold anything. The function gives the nearest value that PostgreSQL's can."""
    kind, bound = column.type.python_type, 2**63 if isinstance(column.type, BigInteger) else 2**31
    blank = None if column.nullable else kind()

    def fit(value: Any) -> Any:
        if value is None:
            return blank
        if kind is str:
            if type(value) is str and value.isascii() and "\0" not in value:
                return value
            data = value if type(value) is bytes else str(value).encode(errors="surrogateescape")
            return data.decode(errors="replace").replace("\0", "\N{REPLACEMENT CHARACTER}")
        if kind is bool:
            return value == 1
        if kind is float and value == "NaN":
            return math.nan
        return value if type(value) is kind and (kind is not int or -bound <= value < bound) else blank

    return fit
