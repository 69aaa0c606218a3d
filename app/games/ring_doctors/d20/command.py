"""`ringside convert`: the card of a d20 character."""

import json
import sys
from pathlib import Path

import click

from app.console.errors import errors_about
from engines.core.view import as_json
from engines.ring_doctors.d20 import conversion
from engines.ring_doctors.d20.characters import MOST_CHARACTER_BYTES, read_character


@click.command()
@click.argument("file", type=Path, metavar="FILE", help="the character, as JSON")
@click.option("--working", is_flag=True, help="also show how each number was reached, on standard error")
def convert(file: Path, working: bool) -> None:
    """Print the Ring Doctors card of a d20 character, as JSON."""
    with errors_about(file), file.open("rb") as opened:
        character = read_character(opened.read(MOST_CHARACTER_BYTES + 1))
    converted = conversion.convert(character)
    # In ASCII, so that a name survives whatever encoding the shell redirects it in.
    print(json.dumps(as_json(converted.card), indent=2))
    if working:
        print(*converted.lines(), sep="\n", file=sys.stderr)
