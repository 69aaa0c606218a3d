"""The files that commands read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.errors import CommandError

if TYPE_CHECKING:
    from engines.core.record import Record


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CommandError(f"{path}: cannot read it: {(error.strerror or str(error)).lower()}") from None


@contextmanager
def record_in(path: Path) -> Iterator[Record]:
    """The record in a file. A fault that shows only as it is played names the file too."""
    from engines.core.errors import RecordError
    from engines.core.record import read_record

    try:
        yield read_record(read_file(path))
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from None
