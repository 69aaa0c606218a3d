"""`ringside analyse` and `ringside solve`."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import click

from app.console.errors import CommandError, errors_about
from engines.core.record import read_record
from engines.core.replay import Replay
from engines.oxing_ring import GAME, values
from engines.oxing_ring.analysis_report import json_report, text_report
from engines.oxing_ring.view import PublicView


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...", help="an Oxing Ring match record")
@click.option("--json", "json_output", is_flag=True, help="print each analysis as one line of JSON")
def analyse(files: Sequence[Path], json_output: bool) -> None:
    """Measure an Oxing Ring record against best play."""
    print(*(_report(path, json_output=json_output) for path in files), sep="\n" if json_output else "\n\n")


def _report(path: Path, *, json_output: bool) -> str:
    with errors_about(path):
        record = read_record(path.read_bytes())
        if record.game is not GAME:
            raise CommandError(f"{path}: it is a record of {record.game.title}, and only {GAME.title} can be analysed")
        replay = Replay(record)
    view = cast(PublicView, replay.ending)
    return json_report(view) if json_output else text_report(view, replay)


@click.command()
@click.option("--output", type=Path, metavar="FILE", help="where to write (default: over the installed values)")
@click.option("--audit", is_flag=True, help="measure the installed values and the expert bot instead")
def solve(output: Path | None, audit: bool) -> int:
    """Rebuild or audit the solved values of Oxing Ring."""
    if output and audit:
        raise click.UsageError("give either --audit or --output")
    try:
        from tqdm import tqdm

        from engines.oxing_ring.solver import jobs
    except ModuleNotFoundError as error:
        raise CommandError(f"solving needs {error.name}: install Ringside with its solver extra, '.[solver]'") from None
    if audit:
        report = jobs.audit(tqdm)
        print(*report.lines(), sep="\n")
        return 0 if report.passed else 1
    path = output or Path(str(values.FILE))
    if path.is_dir():
        raise CommandError(f"{path}: it is a folder, not a file")
    # Made first, so that a bad path fails at once, and renamed last, so that an interruption loses nothing.
    draft = path.with_name(f"{path.name}.new")
    with errors_about(path, "write"):
        draft.touch()
        try:
            size = draft.write_bytes(jobs.rebuild(tqdm))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    print(f"Wrote {size:,} bytes to {path}.")
    return 0
