"""Installs an earlier version of Ringside from this checkout's git history."""

import shutil
import subprocess
import sys
import venv

from tests.support.programs import CHECKOUT


def install(revision, folder):
    """Installs it in `folder`, with its own environment and pins. Returns its source and its command."""
    archive = _archive(revision)
    source = folder / "release"
    source.mkdir(parents=True)
    subprocess.run(["tar", "-x"], cwd=source, input=archive, check=True)
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/python", "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-compile", "--constraint", source / "constraints.txt", source], check=True)
    return source, command_in(folder)


def command_in(folder):
    """Returns the `ringside` command of the version that is installed in `folder`."""
    # Isolated, so that neither PYTHONPATH nor the working directory can lead it to this checkout.
    return folder / "venv/bin/python", "-I", folder / "venv/bin/ringside"


def _archive(revision):
    if not shutil.which("git"):
        sys.exit(f"Installing {revision} needs git.")
    archived = subprocess.run(["git", "archive", revision], cwd=CHECKOUT, stdout=subprocess.PIPE, check=False)
    if archived.returncode:
        sys.exit(
            f"The git history of {CHECKOUT} does not have {revision}. "
            "Use a full clone, or in a shallow one run `git fetch --unshallow`."
        )
    return archived.stdout
