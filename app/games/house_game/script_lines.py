"""A script's lines as a page shows them, with nothing in them that its reader could miss."""

import re
import unicodedata
from typing import NamedTuple

from markupsafe import Markup, escape

from engines.core.scripts import as_python_reads

_LINES_AROUND = 2
_LONGEST_QUOTED = 300
_UNUSUAL = re.compile(r"[^\t -~]")
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Cn", "Co", "Cs", "Zl", "Zp", "Zs")
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
"""Letters and marks that are drawn as nothing, and so could make two names look alike."""
_EMOJI_JOINERS = "\u200d\ufe0f"
_RIGHT_TO_LEFT_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_RIGHT_TO_LEFT_LETTER}+(?: {_RIGHT_TO_LEFT_LETTER}+)*")


class Line(NamedTuple):
    number: int
    html: Markup


def lines_of(source: str) -> list[str]:
    """Returns the lines as the sandbox numbers them."""
    return as_python_reads(source).removesuffix("\n").split("\n")


def visible(line: str) -> Markup:
    """Names each hidden character, and fences right-to-left words off so that they cannot reorder the code."""
    marked = _UNUSUAL.sub(_named_if_hidden, str(escape(line)))
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", marked))


def has_hidden_characters(source: str) -> bool:
    return any(_is_hidden(found) for line in lines_of(source) for found in _UNUSUAL.finditer(line))


def listing(source: str) -> Markup:
    """Returns a list item for each line. A script may have 100,000, which is too many for a template's loop."""
    lines = enumerate(lines_of(source), 1)
    return Markup("".join(f'<li id="L{number}">{visible(line) if line else ""}</li>' for number, line in lines))


def excerpt(source: str, number: int | None, around: int = _LINES_AROUND) -> list[Line]:
    """Returns a line with those `around` it, or nothing if there is no such line."""
    lines = lines_of(source)
    if number is None or not 1 <= number <= len(lines):
        return []
    numbers = range(max(1, number - around), min(len(lines), number + around) + 1)
    return [Line(each, visible(_shortened(lines[each - 1]))) for each in numbers]


def line_named_in(refusal: str) -> int | None:
    """A refusal is only a sentence by the time that it is logged, and the first line that it names is the fault's."""
    found = re.search(r"\b[Ll]ine (\d{1,6})\b", refusal)
    return int(found[1]) if found else None


def _shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_QUOTED else f"{line[:_LONGEST_QUOTED]}…"


def _named_if_hidden(found: re.Match[str]) -> str:
    return f"<mark>U+{ord(found[0]):04X}</mark>" if _is_hidden(found) else found[0]


def _is_hidden(found: re.Match[str]) -> bool:
    character, before = found[0], found.string[max(0, found.start() - 2) : found.start()].removesuffix("\ufe0f")
    if character in _EMOJI_JOINERS and before and unicodedata.category(before[-1]) == "So":
        return False
    return unicodedata.category(character) in _UNSEEN_CATEGORIES or _BLANK.match(character) is not None
