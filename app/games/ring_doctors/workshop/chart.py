"""Where a sweep's chart puts things, in the units of its SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.ring_doctors.workshop.questions import Solved, Value
from engines.ring_doctors.workshop.sweep import Sweep

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 308, 18, 178
_BETWEEN_LABELS = 17

Point = tuple[float, float]


class Chart(NamedTuple):
    across: list[tuple[float, Value]]
    """The values that there is room to label."""
    up: list[tuple[float, float]]
    """The height of each grid line, and its share."""
    lines: list[list[Point]]
    """The Odd corner's wins, going the distance, and being stopped by round 3."""
    present: float | None
    """Where the card or the rules are now, if that is on the chart."""


def chart_of(sweep: Sweep, solved: Sequence[Solved]) -> Chart:
    values = sweep.values
    places = dict(zip(values, _places(values), strict=True))
    across: list[tuple[float, Value]] = []
    for value, x in places.items():
        if not across or x - across[-1][0] >= _BETWEEN_LABELS:
            across.append((x, value))
    shares = [(odds.wins[0], odds.went_the_distance, odds.stopped_by(3)) for _, odds in solved]
    lines = [[(x, _height(each[line])) for x, each in zip(places.values(), shares, strict=False)] for line in range(3)]
    up = [(_height(quarter / 4), quarter / 4) for quarter in range(5)]
    return Chart(across, up, lines, places.get(sweep.present))


def _places(values: Sequence[Value]) -> list[float]:
    """To scale if they are numbers, and otherwise evenly and clear of the edges."""
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) > 1:
        parts = [(number - numbers[0]) / (numbers[-1] - numbers[0]) for number in numbers]
    else:
        parts = [(place + 0.5) / len(values) for place in range(len(values))]
    return [round(_LEFT + part * (_RIGHT - _LEFT), 1) for part in parts]


def _height(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)
