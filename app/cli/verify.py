"""`ringside verify`: a record's chance against its seed and commitment, and its steps against its script."""

import asyncio
from pathlib import Path

import click

from app.console.errors import errors_about
from app.scripts.errors import NotReproduced
from app.scripts.verifying import check_scripts, scripts_of
from engines.core import fairness
from engines.core.errors import ChanceError
from engines.core.record import read_record
from engines.core.scripts import script_digest
from engines.core.text import counted, tidy


@click.command()
@click.argument("file", type=Path, help="a match record")
def verify(file: Path) -> int:
    """Check a record's chance, and its script if it has one."""
    with errors_about(file):
        record = read_record(file.read_bytes())
        try:
            match = fairness.verify(record)
        except ChanceError as error:
            print(f"Failed: {error}.")
            return 1
    digests = [script_digest(source) for source, _ in scripts_of(record)]
    try:
        if digests:
            asyncio.run(check_scripts(record))
    except NotReproduced as error:
        when = f"in round {error.round}" if error.round else "at the start"
        print(f"Failed: the script does not do what the record says {when}. {tidy(str(error))}")
        return 1
    extent = "the whole match" if match.outcome else "the match so far"
    print(f"Verified: the seed gives every roll and draw of {extent} ({counted(match.draws, 'value')}).")
    print(f"Check that this is the commitment that the table showed during play: {record.commitment}")
    if digests:
        print("Verified: given the same moves and dice, the script takes every step that is recorded for it.")
        print(f"Check that this is the script's SHA-256 that the table showed: {digests[0]}")
    for digest in digests[1:]:
        print(f"It was mended during the match, to: {digest}")
    return 0
