"""`ringside replay`: a match record as one viewer saw it, in words or as JSON."""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.errors import CommandError

if TYPE_CHECKING:
    from engines.core.view import Viewer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a match record")
    parser.add_argument(
        "--as",
        dest="viewer",
        type=_viewer,
        default="public",
        metavar="public|dealer|SEAT",
        help="whose view to show; seats are numbered from 0 (default: public)",
    )
    parser.add_argument("--steps", action="store_true", help="show each step, not only the events or the last view")
    parser.add_argument("--json", action="store_true", help="print views as JSON, one a line")


def run(args: argparse.Namespace) -> int:
    # Every file is played before anything is printed, so a fault never leaves half an answer on stdout.
    replays = ["\n".join(_replay(path, args.viewer, steps=args.steps, as_lines=args.json)) for path in args.files]
    print(*replays, sep="\n" if args.json else "\n\n")
    return 0


def _replay(path: Path, viewer: Viewer, *, steps: bool, as_lines: bool) -> Iterator[str]:
    from app.cli.account import account
    from engines.core.errors import RecordError
    from engines.core.record import read_record
    from engines.core.view import as_json

    try:
        record = read_record(_read(path))
        if isinstance(viewer, int) and viewer >= len(record.names):
            raise CommandError(f"{path}: there is no seat {viewer}: its seats are 0 to {len(record.names) - 1}")
        views = [match.view(viewer) for match in record.play()]
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from None
    if as_lines:
        # ASCII with escapes is the same JSON in every terminal encoding.
        return (json.dumps(as_json(view), separators=(",", ":")) for view in (views if steps else views[-1:]))
    return account(record, viewer, views, steps=steps)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CommandError(f"{path}: cannot read it: {(error.strerror or str(error)).lower()}") from None


def _viewer(text: str) -> str | int:
    word = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,4}", word):
        return int(word)
    if word not in ("public", "dealer"):
        raise argparse.ArgumentTypeError(f'"{text[:40]}" is not public, dealer or a seat number from 0')
    return word
