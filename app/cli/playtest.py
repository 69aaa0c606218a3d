"""`ringside playtest`: bots play a script many times, to find its errors and to see whether it is fair."""

import asyncio
import json
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from app.console.errors import CommandError, errors_about
from app.console.terminal import MOST_MATCHES, match_count, show_progress
from app.games.house_game.studio.saved.files import read_upload
from app.games.house_game.studio.saved.packing import without_pictures
from app.pictures.formats import UPLOAD_BYTES
from app.refusals import Refusal
from app.scripts.findings import Findings, seeds_from
from app.scripts.playtest import Playtest, is_scripted, options_of_file, with_seat_names
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.workers import WORKERS
from engines.core.catalogue import games
from engines.core.estimates import wilson
from engines.core.game import AnyGame
from engines.core.presets import presets_of
from engines.core.reading import decode_text
from engines.core.text import counted, tidy

_MATCHES_HELP = f"matches to play, up to {MOST_MATCHES:,} (default 100); one alone is told in full"
_MOST_READ = 1024 * 1024
"""Bytes of a file. It is far more than a script can have in any encoding."""
_LONGEST_LINE = 200


class _Subject(NamedTuple):
    """What is to be played: a script or else a game, with its options."""

    source: str = ""
    game: AnyGame | None = None
    options: dict[str, Any] | None = None
    fewest_seats: int = 0


def _seat_count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", text.strip()):
        raise ValueError(f'"{text[:40]}" is not a number of players')
    return int(text)


@click.command()
@click.argument("file", metavar="FILE", help="a script, a game file, or a game's key such as low-tide")
@click.option("--seats", type=_seat_count, metavar="N", help="players (default: the nearest to 6 it allows)")
@click.option("--matches", type=match_count, default="100", metavar="N", help=_MATCHES_HELP)
@click.option("--seed", type=int, default=1, metavar="N", help="the same seed gives the same matches (default 1)")
@click.option("--json", "json_output", is_flag=True, help="print JSON")
def playtest(file: str, seats: int | None, matches: int, seed: int, json_output: bool) -> int:
    """Have bots play a script, and report its errors."""
    subject, is_told = _subject(file), matches == 1 and not json_output

    def on_progress(findings: Findings) -> None:
        show_progress(f"Played {findings.matches:,} of {matches:,}")

    seeds = list(seeds_from(seed, matches))
    test = Playtest(seeds, seats, on_story=_show) if is_told else Playtest(seeds, seats, on_progress)
    try:
        show_progress("" if is_told else f"Played 0 of {matches:,}")
        with errors_about(file):
            findings = _findings(test, subject)
    finally:
        show_progress("")
    if json_output:
        print(json.dumps({"seed": seed, **findings.as_json()}))
    else:
        print(*([""] if is_told else []), *_report(findings, file, subject.source, seeds), sep="\n")
    return 1 if findings.mistakes else 0


def _subject(name: str) -> _Subject:
    """A file comes before a key of the same name."""
    with errors_about(name):
        key = "" if Path(name).is_file() else name.strip().lower()
    for game in games().values():
        if key == game.key:
            return _Subject(game=game)
        for preset in presets_of(game):
            if key in (preset.key, f"{game.key}/{preset.key}"):
                script = preset.options.get("script")
                return _Subject(script) if script else _Subject("", game, dict(preset.options), preset.fewest_seats)
    with errors_about(name):
        try:
            with Path(name).open("rb") as opened:
                data = opened.read(UPLOAD_BYTES + 1)
        except FileNotFoundError:
            raise CommandError(f"{name}: there is no such file, and no game has that key") from None
        if len(data) <= UPLOAD_BYTES and (name.lower().endswith(".json") or data.lstrip().startswith(b"{")):
            return _game_file(name, data)
        if len(data) > _MOST_READ:
            raise CommandError(f"{name}: it is far too large to be a script")
        return _Subject(decode_text(data))


def _game_file(name: str, data: bytes) -> _Subject:
    """Reads what the studio downloads. Bots need only the names of its pictures."""
    try:
        file = read_upload(without_pictures(data)[0], name)
    except Refusal as error:
        raise CommandError(f"{name}: {error}") from None
    if is_scripted(file):
        return _Subject(file["script"], options=options_of_file(file))
    if not file.get("rounds"):
        raise CommandError(f"{name}: it has no script and no rounds for bots to play")
    return _Subject("", games()["house-game"], options_of_file(file))


def _findings(test: Playtest, subject: _Subject) -> Findings:
    if subject.game:
        return asyncio.run(test.of_game(subject.game, subject.options or {}, subject.fewest_seats))

    async def of_script() -> Findings:
        # The sandbox gives each owner one worker at a time.
        owners = [Owner(address=f"playtest {place}") for place in range(WORKERS)]
        async with Sandbox() as sandbox:
            return await test.of_script(sandbox, owners, subject.source, subject.options)

    return asyncio.run(of_script())


def _show(line: str) -> None:
    print(_printable(line))


def _report(findings: Findings, file: str, source: str, seeds: list[int]) -> Iterator[str]:
    if not findings.title:
        (mistake,) = findings.mistakes.values()
        yield "The script cannot start."
        yield from _about(mistake.line, "", mistake.message, source)
        return
    finished = len(findings.finished)
    yield f"{findings.title}, for {findings.seats} players. Matches: {findings.matches:,}; seed {seeds[0]}."
    if finished:
        yield f"Mean length: {findings.mean_turns:.1f} turns."
    if finished > 1:
        yield from ("", *_shares(findings))
    if findings.matches < len(seeds):
        yield from ("", f"It stopped after {findings.matches:,} of {len(seeds):,} matches, at an error that is slow.")
    failed = f"{findings.matches - finished:,} of {findings.matches:,} failed"
    yield from ("", f"{counted(len(findings.mistakes), 'error')}: {failed}." if findings.mistakes else "No errors.")
    for mistake in findings.mistakes.values():
        how_often = f", in {mistake.count:,} of {findings.matches:,}" if findings.matches > 1 else ""
        yield from _about(mistake.line, how_often, mistake.message, source)
        command = f"ringside playtest {_quoted(file)} --seats {findings.seats} --seed {mistake.seed} --matches 1"
        yield f"To replay it: {command}"
    for warning in findings.warnings:
        yield from _about(warning.line, ", a warning", warning.message, source)


def _shares(findings: Findings) -> Iterator[str]:
    yield f"{'Seat':5}{'Wins':>9}   Share  95% interval"
    for name, count in (*enumerate(findings.wins, 1), ("Draws", findings.draws)):
        share = wilson(count, len(findings.finished))
        yield f"{name:>5}{count:9,}  {share.value:6.1%}  {f'{share.low:.1%}-{share.high:.1%}':>12}"


def _about(line: int | None, note: str, message: str, source: str) -> Iterator[str]:
    yield ""
    if line is not None:
        yield f"Line {line}{note}:"
        for text in source.split("\n")[line - 1 : line]:
            yield f"    {_printable(text.strip()[:_LONGEST_LINE])}"
    yield tidy(with_seat_names(message))


def _printable(text: str) -> str:
    """A script may come from a stranger, and must not send escapes to the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def _quoted(file: str) -> str:
    return _printable(f'"{file}"' if os.name == "nt" else shlex.quote(file))
