"""`ringside solve`: rebuilds the solved values of Oxing Ring, or audits them."""

import argparse
from pathlib import Path

from app.cli.errors import CommandError


def configure(parser: argparse.ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--output", type=Path, metavar="FILE", help="where to write (default: over the installed values)")
    job.add_argument("--audit", action="store_true", help="measure the installed values and the expert bot instead")


def run(args: argparse.Namespace) -> int:
    try:
        from tqdm import tqdm

        from engines.oxing_ring.solver import jobs
    except ModuleNotFoundError as error:
        raise CommandError(f"solving needs {error.name}: install Ringside with its solver extra, '.[solver]'") from None
    from engines.oxing_ring.values import FILE

    if args.audit:
        findings = jobs.audit(tqdm)
        print(*findings.lines(), sep="\n")
        return 0 if findings.passed else 1
    path: Path = args.output or Path(str(FILE))
    if path.is_dir():
        raise CommandError(f"{path}: it is a folder, not a file")
    # Made first, so that a bad path fails at once, and renamed last, so that an interruption loses nothing.
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.touch()
        try:
            size = draft.write_bytes(jobs.rebuild(tqdm))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"{path}: cannot write it: {(error.strerror or str(error)).lower()}") from None
    print(f"Wrote {size:,} bytes to {path}.")
    return 0
