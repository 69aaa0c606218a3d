"""`ringside verify`: a record's chance against its seed and commitment."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a match record")


def run(args: argparse.Namespace) -> int:
    from app.cli.files import record_in
    from engines.core.errors import ChanceError
    from engines.core.fairness import verify
    from engines.core.text import counted

    with record_in(args.file) as record:
        try:
            match = verify(record)
        except ChanceError as error:
            print(f"Failed: {error}.")
            return 1
    extent = "the whole match" if match.outcome else "the match so far"
    print(f"Verified: the seed gives every roll and draw of {extent} ({counted(match.draws, 'value')}).")
    print(f"Check that this is the commitment that the table showed during play: {record.commitment}")
    return 0
