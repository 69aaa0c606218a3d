"""`ringside backup` and `ringside restore`."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from app.cli.serve import read_settings
from app.console.errors import CommandError
from app.refusals import StartupError

if TYPE_CHECKING:
    from app.storage.backends import Backend
    from app.storage.backups.tally import Copy

_file = click.argument("file", type=Path)
_data_dir = click.option("--data-dir", metavar="DIR", help="where the SQLite file is kept (default ./data)")
_database_url = click.option("--database-url", metavar="URL", help="a PostgreSQL database to use instead of SQLite")


@click.command()
@_file
@_data_dir
@_database_url
def backup(file: Path, **flags: Any) -> None:
    """Copy the database to a new FILE, even during play."""
    # Imported here, so that `--help` does not load the database's libraries.
    from app.storage.backups.copying import take_backup

    database, label = _database(flags)
    with _attempt(f"cannot back up {label}"):
        _report(take_backup(database, file), f"Backed up {label} to {file}")


@click.command()
@_file
@_data_dir
@_database_url
def restore(file: Path, **flags: Any) -> None:
    """Fill an empty database, of either kind, from a backup FILE."""
    from app.storage.backups.copying import restore_backup

    database, label = _database(flags)
    with _attempt(f"cannot restore {file} to {label}"):
        _report(restore_backup(file, database), f"Restored {file} to {label}")


def _database(flags: dict[str, Any]) -> "tuple[Path | Backend, str]":
    """The one that `serve` would use. For SQLite only its path, since making a backend creates the file."""
    from app.storage.backends import Postgres
    from app.storage.urls import read_url

    settings = read_settings(flags)
    place = read_url(settings.database_url, settings.data_dir)
    if isinstance(place, Path):
        return (path := place.expanduser().resolve()), str(path)
    return (backend := Postgres(place)), backend.label


@contextmanager
def _attempt(failure: str) -> Iterator[None]:
    """SIGTERM ends it as Ctrl-C does, so that what was half written is removed."""
    from app.storage.backups.tally import BackupError

    is_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler) if is_main else None
    try:
        yield
    except (BackupError, StartupError) as error:
        raise CommandError(f"{failure}. {error}") from None
    finally:
        if is_main:
            signal.signal(signal.SIGTERM, before)


def _report(made: "Copy", done: str) -> None:
    print(f"{done}: {made.rows:,} rows at schema {made.schema}, all read back and checked.")
    warnings = [f"left out {name!r}, which is not Ringside's" for name in made.left_out]
    warnings += [f"damaged rows of {table} changed to fit: {count:,}" for table, count in (+made.mended).items()]
    warnings += [f"rows of {table} left out, as their owner is missing: {n:,}" for table, n in (+made.dropped).items()]
    for warning in warnings:
        print(f"ringside: warning: {warning}", file=sys.stderr)
