"""Fits a text into a box of an SVG drawing, which neither wraps nor shrinks text by itself."""

import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Self

from msgspec import Struct
from wcwidth import iter_graphemes, wcswidth

LINE_HEIGHT = 1.05
_MOST_CHARACTERS = 60
"""No box shows more, so no more are measured."""
_AS_EMOJI = "\N{VARIATION SELECTOR-16}"
_NARROW = frozenset(" !'(),-./:;I[]fijlrt|’")
_BROAD = frozenset("%@MWmw…")


class Line(Struct, frozen=True):
    text: str
    y: int
    """Of its middle, from the middle of the whole text."""

    @property
    def may_have_emoji(self) -> bool:
        """Such a line gets no halo, since Firefox leaves out an emoji whose text has a stroke."""
        return any(unicodedata.category(character) == "So" or character == _AS_EMOJI for character in self.text)


class Lettering(Struct, frozen=True):
    lines: tuple[Line, ...]
    size: int
    is_cut: bool = False

    @classmethod
    def of(cls, text: str, size: int) -> Self:
        """Returns a text that is known to fit on one line."""
        return cls((Line(text, 0),), size)

    @property
    def width(self) -> float:
        return max((width_of(line.text) for line in self.lines), default=0) * self.size


def width_of(text: str) -> float:
    """Estimates the width of bold `text` in ems. The viewer's font is unknown, so this errs towards wide."""
    return sum(map(_character_width, iter_graphemes(text)))


def fit(text: str, width: float, height: float, largest: int, smallest: int) -> Lettering:
    """Sets `text` as large as the box allows, broken between words. What cannot fit at `smallest` is cut short."""
    characters = list(islice(iter_graphemes(text), _MOST_CHARACTERS + 1))
    words = [(word, width_of(word)) for word in "".join(characters).split()]
    for size in (*range(largest, smallest, -2), smallest):
        lines = _wrap(words, width / size)
        most_lines = max(1, int(height / (size * LINE_HEIGHT)))
        fits = len(lines) <= most_lines and all(length <= width / size for _, length in lines)
        if fits and len(characters) <= _MOST_CHARACTERS:
            return _centred([line for line, _ in lines], size, is_cut=False)
    texts = [line for line, _ in lines]
    kept = [*texts[: most_lines - 1], " ".join(texts[most_lines - 1 :])]
    return _centred([_shortened(line, width / smallest) for line in kept if line], smallest, is_cut=True)


def _character_width(character: str) -> float:
    if character in _NARROW:
        return 0.38
    if character in _BROAD:
        return 0.98
    if character.isascii():
        return 0.74 if character.isupper() else 0.65
    return 1.2 if wcswidth(character) > 1 else 0.76


def _wrap(words: Sequence[tuple[str, float]], ems: float) -> list[tuple[str, float]]:
    """Joins words, each with its width, into lines with theirs."""
    lines: list[tuple[str, float]] = []
    space = _character_width(" ")
    for word, length in words:
        if lines and lines[-1][1] + space + length <= ems:
            lines[-1] = (f"{lines[-1][0]} {word}", lines[-1][1] + space + length)
        else:
            lines.append((word, length))
    return lines


def _shortened(line: str, ems: float) -> str:
    if width_of(line) <= ems:
        return line
    kept, used = "", _character_width("…")
    for character in iter_graphemes(line):
        used += _character_width(character)
        if kept and used > ems:
            break
        kept += character
    return f"{kept.rstrip()}…"


def _centred(texts: Sequence[str], size: int, is_cut: bool) -> Lettering:
    middle = (len(texts) - 1) / 2
    lines = (Line(text, round((place - middle) * size * LINE_HEIGHT)) for place, text in enumerate(texts))
    return Lettering(tuple(lines), size, is_cut)
