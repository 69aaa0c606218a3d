"""`ringside replay`: a match record as one viewer saw it, in words or as JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from app.console.errors import CommandError, errors_about
from engines.core.account import account
from engines.core.record import read_record
from engines.core.view import Viewer, as_json

_VIEWER_HELP = "whose view to show; seats are numbered from 0 (default: public)"


def _viewer(text: str) -> str | int:
    word = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,4}", word):
        return int(word)
    if word not in ("public", "dealer"):
        raise ValueError(f'"{text[:40]}" is not public, dealer or a seat number from 0')
    return word


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...", help="a match record")
@click.option("--as", "viewer", type=_viewer, default="public", metavar="public|dealer|SEAT", help=_VIEWER_HELP)
@click.option("--steps", is_flag=True, help="show each step, not only the events or the last view")
@click.option("--json", "json_output", is_flag=True, help="print views as JSON, one a line")
def replay(files: Sequence[Path], viewer: Viewer, steps: bool, json_output: bool) -> None:
    """Print the account of a match record."""
    # Every file is played before anything is printed, so a fault never leaves half an answer on stdout.
    replays = ["\n".join(_lines(path, viewer, steps=steps, json_output=json_output)) for path in files]
    print(*replays, sep="\n" if json_output else "\n\n")


def _lines(path: Path, viewer: Viewer, *, steps: bool, json_output: bool) -> Iterator[str]:
    with errors_about(path):
        record = read_record(path.read_bytes())
        if isinstance(viewer, int) and viewer >= len(record.names):
            raise CommandError(f"{path}: there is no seat {viewer}: its seats are 0 to {len(record.names) - 1}")
        views = [match.view(viewer) for match in record.play()]
    if json_output:
        # ASCII with escapes is the same JSON in every terminal encoding.
        return (json.dumps(as_json(view), separators=(",", ":")) for view in (views if steps else views[-1:]))
    return account(record, viewer, views, steps=steps)
