"""Installs a revision in bench/.releases, unless it is there already, and prints its command as JSON."""

import json
import shutil
import sys
from pathlib import Path

from tests.support.releases import command_in, install


def main(revision: str) -> None:
    folder = Path(__file__).with_name(".releases") / revision
    installed = folder / "installed"
    if not installed.exists():
        print(f"Installing {revision} into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        install(revision, folder)
        installed.touch()
    print(json.dumps([str(word) for word in command_in(folder)]))


if __name__ == "__main__":
    main(sys.argv[1])
