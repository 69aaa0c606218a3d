"""The count flag and the progress line of the commands that play many matches."""

import sys

MOST_MATCHES = 100_000


def match_count(text: str) -> int:
    """Parses a number of matches to play."""
    digits = text.strip().lstrip("0")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MOST_MATCHES):
        raise ValueError(f'"{text[:40]}" is not a whole number from 1 to {MOST_MATCHES}')
    return int(digits)


def show_progress(line: str) -> None:
    """Replaces the progress line on a terminal, or clears it if `line` is empty."""
    if sys.stderr.isatty():
        print(f"\r{line:30}\r", end="", file=sys.stderr, flush=True)
