"""`ringside verify`: a record's chance against its seed and commitment."""

from pathlib import Path

import click

from app.console.errors import errors_about
from engines.core import fairness
from engines.core.errors import ChanceError
from engines.core.record import read_record
from engines.core.text import counted


@click.command()
@click.argument("file", type=Path, help="a match record")
def verify(file: Path) -> int:
    """Check a record's chance against its seed."""
    with errors_about(file):
        record = read_record(file.read_bytes())
        try:
            match = fairness.verify(record)
        except ChanceError as error:
            print(f"Failed: {error}.")
            return 1
    extent = "the whole match" if match.outcome else "the match so far"
    print(f"Verified: the seed gives every roll and draw of {extent} ({counted(match.draws, 'value')}).")
    print(f"Check that this is the commitment that the table showed during play: {record.commitment}")
    return 0
