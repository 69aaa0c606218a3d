"""`ringside verify`: a record's chance against its seed and commitment, and its steps against its script.

It checks a season's draws too.
"""

import asyncio
from pathlib import Path

import click
import msgspec

from app.console.errors import CommandError, errors_about
from app.scripts.errors import NotReproduced
from app.scripts.verifying import check_scripts, scripts_of
from engines.core import fairness
from engines.core.errors import ChanceError
from engines.core.reading import read_json
from engines.core.record import record_from
from engines.core.scripts import script_digest
from engines.core.text import counted, tidy
from engines.season import draw_records


class _SeasonExport(msgspec.Struct):
    commitment: str | None = None
    draws: list[draw_records.DrawRecord] = []


@click.command()
@click.argument("file", type=Path, help="a match record, or a season.json")
def verify(file: Path) -> int:
    """Check a record's chance, and its script if it has one, or a season's draws."""
    with errors_about(file):
        parsed = read_json(file.read_bytes())
        if isinstance(parsed, dict) and {"cast", "settings"} <= parsed.keys():
            return _verify_season(file, parsed)
        record = record_from(parsed)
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


def _verify_season(file: Path, parsed: object) -> int:
    try:
        season = msgspec.convert(parsed, _SeasonExport)
    except ValueError as error:
        raise CommandError(f"{file}: {tidy(str(error))}") from None
    if not season.draws:
        raise CommandError(f"{file}: this season has no draws to check")
    try:
        draw_records.verify(season.draws, season.commitment)
    except ChanceError as error:
        print(f"Failed: {error}.")
        return 1
    for draw in season.draws:
        print(tidy(f"{draw.match}: {draw.game}, from {', '.join(draw.left)}"))
    print(f"Verified: the seeds give every game that was drawn ({counted(len(season.draws), 'draw')}).")
    for commitment in dict.fromkeys(draw.commitment for draw in season.draws):
        print(f"Check that this is the commitment that the season showed before the bans: {commitment}")
    return 0
