"""Writes pieces of Python source. A host's text only ever gets into a script through `quoted` or `passage`."""

import re
from collections.abc import Sequence
from textwrap import indent

WIDTH = 88
INDENT = "    "
_LONGEST_PIECE = 72


def quoted(text: str) -> str:
    """Returns a string literal on one line."""
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def wrapped(text: str) -> str:
    """Returns a string literal, as several in brackets if it is long."""
    if len(text) <= _LONGEST_PIECE:
        return _with_plain_braces(text)
    pieces = [""]
    for word in re.findall(r"[^ \n]+[ \n]*|[ \n]+", text):
        if pieces[-1] and (pieces[-1].endswith("\n") or len(pieces[-1] + word) > _LONGEST_PIECE):
            pieces.append("")
        pieces[-1] += word
    return "(\n" + indented("\n".join(_with_plain_braces(piece) for piece in pieces)) + "\n)"


def passage(text: str) -> str:
    """Returns a string literal that shows its lines as lines, with a line break before and after them.

    It must not be indented afterwards.
    """
    if "\n" not in text:
        return quoted(text)
    lines = [_escaped(line).replace('"""', '\\"\\"\\"') for line in text.split("\n")]
    return "\n".join(['"""', *lines, '"""'])


def bracketed(opening: str, items: Sequence[str], closing: str, width: int = WIDTH - 16) -> str:
    """Returns a call, a list or a tuple: on one line if it fits, and otherwise with a line for each item."""
    one_line = f"{opening}{', '.join(items)}{closing}"
    if len(one_line) <= width and "\n" not in one_line:
        return one_line
    return "\n".join([opening, *(indented(f"{item},") for item in items), closing])


def indented(source: str) -> str:
    return indent(source, INDENT)


def _with_plain_braces(text: str) -> str:
    """Doubles any braces in an f-string, or the editor would take the text to have lost its f."""
    return "f" + quoted(text.replace("{", "{{").replace("}", "}}")) if "{" in text else quoted(text)


def _escaped(text: str) -> str:
    """Spells out backslashes, and every character that cannot be seen."""
    return "".join(char if char.isprintable() and char != "\\" else ascii(char)[1:-1] for char in text)
