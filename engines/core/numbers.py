"""The one reader of numbers that people type, paste or write in a file.

A number is read as it was meant, in any script's digits and with any country's separators, or refused with the cause.
One that could mean two things, such as 25.000, is never guessed.
"""

import math
import re
import unicodedata
from fractions import Fraction

from engines.core.errors import RulesError
from engines.core.text import tidy

LONGEST_NUMBER = 40

_PLAIN_SIGNS = str.maketrans(
    {
        # Hyphens, dashes and minus signs, which keyboards and word processors put for one another.
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d", "-"),
        "\uff0b": "+",
        "\uff0c": ",",
        "\uff0e": ".",
        "\u066b": ".",  # The Arabic decimal separator.
        # Marks that only ever separate thousands: Swiss apostrophes, Arabic's own, and programmers'.
        **dict.fromkeys("'\u2019\u066c_", " "),
        # Invisible marks of direction, which right-to-left spreadsheets put beside a sign.
        **dict.fromkeys("\u061c\u200e\u200f"),
    }
)
_SIGNED = re.compile(r"\$? ?(?P<sign>[+-]?) ?\$? ?(?P<digits>[.,]?[0-9][0-9., ]*?) ?\$?")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}")
_UNGROUPED = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]*))?")
# In groups of three, or as India writes them: 1,00,000. The mark before a fraction is never that between groups.
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[., ])(?:(?:[0-9]{3}(?P=mark))*|(?:[0-9]{2}(?P=mark))*)[0-9]{3})"
    r"(?:(?!(?P=mark))[.,](?P<fraction>[0-9]*))?"
)
_EXPONENT = re.compile(r"[+-]?[0-9.,]+e[+-]?[0-9]+", re.IGNORECASE)


class NumberError(RulesError):
    """Text that cannot be read as the number wanted. The message quotes it, and has no full stop."""


class AmbiguousNumberError(NumberError):
    """A number whose point or comma could separate either thousands or a fraction."""


def read_whole(given: str | float, least: int | None = None, most: int | None = None, *, grouped: bool = False) -> int:
    """Returns the whole number that `given` means, which must be within any bounds. Raises NumberError.

    With `grouped`, the person has said that a point or a comma before three digits separates thousands.
    """
    number = read_decimal(given, grouped=grouped)
    if number.denominator != 1:
        raise NumberError(f"{_quoted(given)} is not a whole number")
    if least is not None and number < least:
        raise NumberError(f"{_quoted(given)} is too small: the least is {least}")
    if most is not None and number > most:
        raise NumberError(f"{_quoted(given)} is too large: the most is {most}")
    return int(number)


def read_decimal(given: str | float, *, grouped: bool = False) -> Fraction:
    """Returns the number that `given` means, which may have a fraction. Raises NumberError."""
    if not isinstance(given, str):
        if isinstance(given, float) and not math.isfinite(given):
            raise NumberError(f"{given} is not a number")
        return Fraction(str(given))
    text = tidy(given)
    if not text:
        raise NumberError("a number is needed")
    if len(text) > LONGEST_NUMBER:
        raise NumberError(f"{_quoted(text)} is too long to be a number")
    plain = "".join(map(_plain_character, text.translate(_PLAIN_SIGNS))).strip()
    signed = _SIGNED.fullmatch(plain)
    if not signed:
        raise NumberError(f"{_quoted(text)} {_why_not(plain)}")
    sign, digits = signed["sign"], signed["digits"]
    ambiguous = _AMBIGUOUS.fullmatch(digits)
    if ambiguous and not grouped:
        large = sign + digits.replace(ambiguous["mark"], "")
        small = sign + digits.rstrip("0").rstrip(".,")
        mark = "point" if ambiguous["mark"] == "." else "comma"
        raise AmbiguousNumberError(
            f"{_quoted(text)} could mean {large} or {small}, as countries differ: write thousands with no {mark}"
        )
    parts = _GROUPED.fullmatch(digits) or _UNGROUPED.fullmatch(digits)
    if not parts:
        raise NumberError(f"{_quoted(text)} is not one number: check its spaces, points and commas")
    whole = re.sub("[., ]", "", parts["whole"])
    return Fraction(f"{sign}{whole or 0}.{parts['fraction'] or 0}")


def _plain_character(character: str) -> str:
    """Any script's digit as 0 to 9, and any currency's sign as a dollar. Unicode's NFKC would turn 2² into 22."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return "$" if unicodedata.category(character) == "Sc" else character


def _why_not(plain: str) -> str:
    if _EXPONENT.fullmatch(plain):
        return "has an exponent: write out all of its digits"
    if re.fullmatch(r"\([$0-9., ]+\)|[$0-9., ]+-", plain):
        return "is not a number: put any minus sign in front"
    if re.search("[0-9]", plain):
        return "is not just a number: leave out all but its digits and its sign"
    return "is not a number in digits"


def _quoted(given: str | float) -> str:
    text = tidy(str(given))
    return f'"{text}"' if len(text) <= LONGEST_NUMBER else f'"{text[:20]}…"'
