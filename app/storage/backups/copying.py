"""Taking a backup and restoring one. A database is the path of a SQLite file, or a PostgreSQL backend."""

import asyncio
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import asyncpg
from filelock import FileLock, Timeout
from sqlalchemy.exc import SQLAlchemyError

from app.storage.backends import Backend
from app.storage.backups import files, postgres
from app.storage.backups.tally import BackupError, Copy
from app.storage.database import cause_of

_FAULTS = (sqlite3.Error, SQLAlchemyError, asyncpg.PostgresError, asyncpg.InterfaceError, OSError, UnicodeDecodeError)
_SQLITE_HEADER = b"SQLite format 3\0"
_OTHER_HEADERS = {
    b"PGDMP": "It is from pg_dump. Give it to pg_restore.",
    b"\x1f\x8b": "It is compressed with gzip. Unpack it first.",
    b"PK\x03\x04": "It is a ZIP file. If it holds a backup, unpack it first.",
}


def take_backup(database: Path | Backend, file: Path) -> Copy:
    """Copies one snapshot of `database`, which it neither changes nor owns. Raises BackupError."""
    with _explaining():
        if os.path.lexists(file):
            raise BackupError(f"{file} is there already. Choose another name, or delete it.")
        if not file.parent.is_dir():
            raise BackupError(f"There is no folder {file.parent}.")
        if isinstance(database, Path) and not database.exists():
            raise BackupError("There is no such database. Give the --data-dir or --database-url that the server has.")
        with files.drafting(file) as draft:
            if isinstance(database, Path):
                made, tables = files.copy(database, draft, is_backup=False)
            else:
                made, tables = asyncio.run(postgres.copy_out(database, draft))
            files.store_checksums(draft, made)
            files.verify(draft, made, tables)
        return made


def restore_backup(file: Path, database: Path | Backend) -> Copy:
    """Fills an empty `database`, at the backup's own schema. Raises BackupError."""
    with _explaining():
        _check_kind(file)
        with files.reading(file) as backup:
            files.schema_of(backup)
            if not isinstance(database, Path):
                return asyncio.run(postgres.copy_in(backup, database))
        with _vacant(database), files.drafting(database) as draft:
            made, tables = files.copy(file, draft, is_backup=True)
            files.verify(draft, made, tables)
        return made


def _check_kind(file: Path) -> None:
    if not file.is_file():
        raise BackupError("It is not a file." if file.exists() else "There is no such file.")
    with file.open("rb") as opened:
        header = opened.read(len(_SQLITE_HEADER))
    if header != _SQLITE_HEADER:
        advice = (said for start, said in _OTHER_HEADERS.items() if header.startswith(start))
        raise BackupError(next(advice, "It is not a Ringside backup, or was changed on its way here."))


@contextmanager
def _vacant(database: Path) -> Iterator[None]:
    """Keeps any server from starting on it meanwhile."""
    database.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{database}.lock", blocking=False):
            if database.exists():
                with closing(sqlite3.connect(database)) as connection:
                    is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            else:
                # SQLite would apply what is left in these to the restored file.
                is_empty = not any(Path(f"{database}-{end}").exists() for end in ("wal", "journal"))
            if not is_empty:
                raise BackupError("The database is not empty. Restore into a new folder, before starting a server.")
            database.unlink(missing_ok=True)
            yield
    except Timeout:
        raise BackupError("A server is using that database. Restore into a new folder.") from None


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        said = getattr(error, "strerror", None) or cause_of(error)
        raise BackupError(f"{said[0].upper()}{said[1:].removesuffix('.')}.") from None
