"""What a playtest finds: who won its matches, how long they took, and what went wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from app.scripts.errors import ScriptError
from app.scripts.variations import Variation
from engines.core.estimates import wilson
from engines.core.match import Entry
from engines.house_game.script.cautions import Caution

MOST_EXAMPLES = 10
_PARTICULARS = re.compile(r"""[0-9]+|'[^']*'|"[^"]*\"""")
"""What differs between two messages about the same mistake."""
_PYTHON_ERROR = re.compile(r"\w+Error\b")

ErrorKind = tuple[int | None, str]


class Finished(NamedTuple):
    winners: tuple[int, ...]
    turns: int
    points: tuple[float, ...] = ()
    garnets: tuple[int, ...] = ()
    """Both are by seat, at the end of a House Game."""


class Move(NamedTuple):
    """A seat's action or a timeout, with the number of the turn in which it was made."""

    turn: int
    entry: Entry


class Failed(NamedTuple):
    error: ScriptError
    seed: int
    is_slow: bool = False
    """It took so long to show that it is not worth meeting again."""
    moves: Sequence[Move] = ()
    """The last is the one that broke it, unless it broke as the bots chose their next."""
    garnets: Sequence[int] | None = None
    """What each seat began with, if it was played as a Main Match."""


@dataclass
class Mistake:
    """One error, as it first came, with how many matches have met it."""

    line: int | None
    message: str
    seed: int
    count: int = 0


@dataclass
class Findings:
    title: str
    seats: int
    finished: list[Finished] = field(default_factory=list)
    mistakes: dict[ErrorKind, Mistake] = field(default_factory=dict)
    warnings: list[Caution] = field(default_factory=list)
    """What failed no match, and is likely to spoil one between people."""
    matches: int = 0
    """Those that failed are among them."""
    examples: dict[ErrorKind, Failed] = field(default_factory=dict)
    """The first match that met each of the first few mistakes."""
    variations: "dict[Variation, Findings]" = field(default_factory=dict)
    """Of a few more matches, in which bots played as people might."""
    is_cut_short: bool = False
    """Its last match met an error that is slow to show, which ends a playtest."""

    def add(self, result: Finished | Failed) -> None:
        self.matches += 1
        if isinstance(result, Finished):
            self.finished.append(result)
            return
        kind = _kind_of(result.error)
        self.mistakes.setdefault(kind, Mistake(result.error.line, result.error.message, result.seed)).count += 1
        if len(self.examples) < MOST_EXAMPLES:
            self.examples.setdefault(kind, result)
        self.is_cut_short = result.is_slow

    @property
    def wins(self) -> list[int]:
        return [sum(seat in each.winners for each in self.finished) for seat in range(self.seats)]

    @property
    def draws(self) -> int:
        return sum(not each.winners for each in self.finished)

    @property
    def mean_turns(self) -> float:
        """Of the matches that finished, and 0 if none did."""
        return sum(each.turns for each in self.finished) / max(1, len(self.finished))

    def as_json(self) -> dict[str, Any]:
        shares = [wilson(count, len(self.finished)) for count in (*self.wins, self.draws)]
        *win_intervals, draw_interval = [[share.low, share.high] for share in shares]
        return {
            "title": self.title,
            "seats": self.seats,
            "matches": self.matches,
            "finished": len(self.finished),
            "wins": self.wins,
            "draws": self.draws,
            "intervals": {"wins": win_intervals, "draws": draw_interval},
            "mean_turns": self.mean_turns,
            "errors": [vars(mistake) for mistake in self.mistakes.values()],
            "warnings": [warning._asdict() for warning in self.warnings],
        }


def _kind_of(error: ScriptError) -> ErrorKind:
    """Returns what two errors share if they come from one mistake: their line, and their message but for its values."""
    named = _PYTHON_ERROR.match(error.message)
    return error.line, named[0] if named else _PARTICULARS.sub("", error.message)


def seeds_from(first: int, count: int) -> Iterator[int]:
    """The first match has the seed itself, so any match can be played again alone. The others are drawn from it."""
    yield first
    drawing = Random(f"playtest {first}")
    for _ in range(count - 1):
        yield drawing.randrange(10**9)
