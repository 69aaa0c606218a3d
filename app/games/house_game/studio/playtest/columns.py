"""Lays out a chart of columns. Places across are percentages, so that its text keeps its size on any screen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

HEIGHT = 96
"""In pixels."""
_FEWEST_BINS = 5
_MOST_BINS = 14
_CHARACTERS_ACROSS = 39
"""How many fit under a chart on a phone."""
_TOPS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)


class Bin(NamedTuple):
    first: int
    last: int
    size: int
    """How many of the values are in it."""

    @property
    def label(self) -> str:
        return f"{self.first:,}" if self.first == self.last else f"{self.first:,} to {self.last:,}"


class Column(NamedTuple):
    left: float
    middle: float
    width: float
    y: float
    height: float
    sign: str
    """It is written above a column that stands out."""


class Tick(NamedTuple):
    x: float
    text: str


class Band(NamedTuple):
    y: float
    height: float
    line: float


class Drawing(NamedTuple):
    top: float
    """The share that the full height stands for."""
    columns: list[Column]
    ticks: list[Tick]
    band: Band | None = None


def binned(values: Sequence[int]) -> list[Bin]:
    """Counts the values in bins of one round width."""
    least, most = min(values), max(values)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in widths if most // each - least // each < _MOST_BINS)
    first, last = least // width, most // width
    spare = max(0, _FEWEST_BINS - (last - first + 1))
    first -= min(spare // 2, first) if first >= 0 else spare // 2
    sizes = Counter(value // width for value in values)
    places = range(first, max(last + 1, first + _FEWEST_BINS))
    return [Bin(place * width, (place + 1) * width - 1, sizes[place]) for place in places]


def histogram(bins: Sequence[Bin]) -> Drawing:
    total = sum(each.size for each in bins)
    shares = [each.size / total for each in bins]
    top = _top_for(max(shares))
    # A bin of several values is labelled at its left edge, as on a ruler.
    offset = 0.5 if bins[0].first == bins[0].last else 0
    return Drawing(top, _columns(shares, top, {}), _ticks([f"{each.first:,}" for each in bins], offset))


def shares_in_band(shares: Sequence[float], signs: Mapping[int, str], low: float, line: float, high: float) -> Drawing:
    """Draws a numbered column for each share, before a band from `low` to `high`."""
    top = _top_for(max(*shares, high))
    band = Band(_y_of(high, top), round(_y_of(low, top) - _y_of(high, top), 1), _y_of(line, top))
    numbers = [str(place + 1) for place in range(len(shares))]
    return Drawing(top, _columns(shares, top, signs), _ticks(numbers, 0.5), band)


def _top_for(share: float) -> float:
    return next(top for top in _TOPS if top >= share)


def _y_of(share: float, top: float) -> float:
    return round(HEIGHT * (1 - share / top), 1)


def _columns(shares: Sequence[float], top: float, signs: Mapping[int, str]) -> list[Column]:
    step = 100 / len(shares)
    width, columns = min(0.76 * step, 18), []
    for place, share in enumerate(shares):
        # One match in a thousand must still show.
        y = min(_y_of(share, top), HEIGHT - 2) if share else HEIGHT
        middle = (place + 0.5) * step
        left = middle - width / 2
        columns.append(
            Column(round(left, 2), round(middle, 2), round(width, 2), y, round(HEIGHT - y, 1), signs.get(place, ""))
        )
    return columns


def _ticks(labels: Sequence[str], offset: float) -> list[Tick]:
    every = ceil(len(labels) * (max(map(len, labels)) + 1) / _CHARACTERS_ACROSS)
    places = range(0, len(labels), every)
    return [Tick(round(100 * (place + offset) / len(labels), 2), labels[place]) for place in places]
