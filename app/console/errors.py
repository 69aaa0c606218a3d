"""The errors that end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engines.core.errors import RulesError


class CommandError(Exception):
    """A bad file, flag or setting, which is printed as one line before the command exits 2."""


@contextmanager
def errors_about(subject: Path | str, verb: str = "read") -> Iterator[None]:
    """Turns a file error or a rules error into a CommandError that names the file or flag at fault."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"{subject}: cannot {verb} it: {(error.strerror or str(error)).lower()}") from None
    except RulesError as error:
        raise CommandError(f"{subject}: {error}") from None
