"""Says how a mended script differs from the one that it replaces, in what it does and in how it is written."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from engines.core.game import Action
from engines.core.text import tidy

_TEXT = re.compile(r""""[^"]*"|'[^']*'""")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_CALLS = {"award": "pay", "close": "until"}
_QUOTED = 60
_LEAD_IN = 20
_MOST_REWORDED = 50


class Difference(NamedTuple):
    """Between a move that a script makes and the one that a match has had. It may hold any of the match's secrets."""

    words: str
    text: str = ""
    """What the script has in place of one of the match's texts."""


def call_of(move: Action) -> str:
    fields = move.as_json()
    is_sealed_round = fields["type"] == "ask" and not fields.get("final")
    return "ask_all" if is_sealed_round else _CALLS.get(fields["type"], str(fields["type"]))


def difference(made: Action | None, logged: Action | None) -> Difference:
    if made is None or logged is None or call_of(made) != call_of(logged):
        now, then = ["nothing more" if move is None else call_of(move) for move in (made, logged)]
        return Difference(f"It calls {now}, where the match had {then}.")
    field, new, old = next(_unequal("", made.as_json(), logged.as_json()), ("", None, None))
    if field in ("seat", "seats"):
        return Difference("It is for other players.")
    pairs = enumerate(zip_longest(str(new), str(old)))
    start = max(0, next((place for place, (one, other) in pairs if one != other), 0) - _LEAD_IN)
    words = f"It has {_quoted(new, start)}, where the match had {_quoted(old, start)} ({tidy(field)})."
    return Difference(words, new if isinstance(new, str) else "")


def reworded_lines(old: str, new: str, into: str | None = None) -> list[int]:
    """Returns the lines of `new` on which only texts have changed, or those of them that could have written `into`."""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    gone = {_TEXT.sub('""', line) for line in set(old_lines) - set(new_lines)}
    added = set(new_lines) - set(old_lines)
    found = [number for number, line in enumerate(new_lines, 1) if line in added and _TEXT.sub('""', line) in gone]
    return [number for number in found[:_MOST_REWORDED] if into is None or _could_write(new_lines[number - 1], into)]


def _could_write(line: str, text: str) -> bool:
    for written in _TEXT.findall(line)[:_MOST_REWORDED]:
        longest = max(_PLACEHOLDER.split(written[1:-1]), key=len).strip()
        if longest and longest in text:
            return True
    return False


def _unequal(field: str, new: Any, old: Any) -> Iterator[tuple[str, Any, Any]]:
    """Returns the innermost values that differ, each with the name of its field."""
    if isinstance(new, dict) and isinstance(old, dict):
        for key in new | old:
            yield from _unequal(key, new.get(key), old.get(key))
    elif isinstance(new, list | tuple) and isinstance(old, list | tuple):
        for new_item, old_item in zip_longest(new, old):
            yield from _unequal(field, new_item, old_item)
    elif new != old:
        yield field, new, old


def _quoted(value: Any, start: int) -> str:
    if value is None:
        return "nothing"
    text = str(value)
    part = f"{'…' if start else ''}{tidy(text[start : start + _QUOTED])}{'…' if text[start + _QUOTED :] else ''}"
    return f'"{part}"' if isinstance(value, str) else part
