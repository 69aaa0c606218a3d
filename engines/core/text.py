"""Text that people type, made safe to store and to show beside other text."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Literal

from pydantic import AfterValidator, GetPydanticSchema
from pydantic_core import core_schema

# Controls, lone surrogates, direction overrides and zero-width spaces. Joiners stay: emoji and Persian need them.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_MAY_BE_MANY_ACCENTS = re.compile(r"(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){100,}")
LONGEST_NAME = 32
"""More than a person may choose, since a room numbers namesakes."""


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Like `unicodedata.normalize`, which alone takes seconds to sort a very long run of accents."""

    def in_order(run: re.Match[str]) -> str:
        apart = "".join(unicodedata.normalize("NFD" if form == "NFC" else "NFKD", char) for char in run[0])
        groups = groupby(apart, key=lambda char: unicodedata.combining(char) > 0)
        return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)

    return text if text.isascii() else unicodedata.normalize(form, _MAY_BE_MANY_ACCENTS.sub(in_order, text))


def tidy(text: str) -> str:
    """`text` on one line, in composed form, without characters that could disturb a page, terminal or database."""
    one_line = " ".join(text.split())
    if one_line.isascii() and one_line.isprintable():
        return one_line
    visible = _HARMFUL.sub("", one_line)
    return normalized("NFC", " ".join(visible.split()))


def tidy_lines(text: str) -> str:
    """Like `tidy`, but it keeps line breaks and indentation."""
    lines = (_HARMFUL.sub("", line.expandtabs(4)).rstrip() for line in text.splitlines())
    return normalized("NFC", "\n".join(lines)).strip("\n")


def too_long(length: int, longest: int) -> str:
    return f"that is {length:,} characters, and the most is {longest:,}"


def within(text: str, longest: int) -> str:
    """Returns tidy text if it is short enough, counting as static/js/lengths.js does. Raises ValueError."""
    if len(text) > longest:
        raise ValueError(too_long(len(text), longest))
    return text


def tidied(longest: int, *, lines: bool = False) -> GetPydanticSchema:
    """Annotates a string that is tidied, and must then have at most `longest` characters."""

    def read(typed: str) -> str:
        return within(tidy_lines(typed) if lines else tidy(typed), longest)

    return GetPydanticSchema(
        lambda source, handler: core_schema.no_info_after_validator_function(read, handler(source)),
        lambda schema, handler: {**handler(schema), "maxLength": longest},
    )


def is_blank(text: str) -> bool:
    """Whether nothing in it can be seen."""
    return not any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANK_LETTERS for char in text)


def tidy_name(text: str) -> str:
    """A tidy name. Raises ValueError if it is too long or nothing in it can be seen."""
    name = tidy(text)
    if is_blank(name):
        raise ValueError("a name cannot be blank")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name can have at most {LONGEST_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(tidy_name)]


def isolated(name: str) -> str:
    """`name`, fenced off if it runs right to left, so that it cannot reorder the sentence around it."""
    if not name.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\u2068{name}\u2069"
    return name


def counted(number: int, noun: str) -> str:
    """Such as "1 space" or "2 spaces"."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "Ada, Bo and Cy"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def listed_briefly(words: Sequence[str], most: int = 4) -> str:
    """As `listed`, but of more than `most` it names the first few: "Ada, Bo, Cy and 9 others"."""
    if len(words) <= most:
        return listed(words)
    return listed([*words[: most - 1], f"{len(words) - most + 1} others"])
