"""What the commands that run many matches share."""

import argparse
import sys
from collections.abc import Callable


def count_up_to(most: int) -> Callable[[str], int]:
    """The type of a flag that is a whole number from 1."""

    def read(text: str) -> int:
        digits = text.strip().lstrip("0")
        if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f'"{text[:40]}" is not a whole number from 1 to {most}')
        return int(digits)

    return read


def progress(line: str) -> None:
    """Replaces the line of progress, on a terminal. An empty one clears it."""
    if sys.stderr.isatty():
        print(f"\r{line:30}\r", end="", file=sys.stderr, flush=True)
