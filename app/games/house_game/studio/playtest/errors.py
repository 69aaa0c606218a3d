"""A playtest's errors, gathered from all its tables, each with a match that Try it can open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from app.games.house_game.studio.playtest import wording
from app.games.house_game.studio.playtest.run import Run
from app.scripts.findings import MOST_EXAMPLES, ErrorKind, Failed, Findings, Move
from app.scripts.playtest import with_seat_names
from app.scripts.variations import Variation
from engines.core.match import Act
from engines.core.text import tidy

_MOST_MOVES = 5001
_MOST_MOVE_BYTES = 600 * 1024
"""Both are just over what Try it holds, so it can tell that there were more."""
_LONGEST_CODE = 200


class Example(NamedTuple):
    seats: int
    failed: Failed

    def as_json(self) -> bytes:
        """Returns the `detail` of the event `studio:try`, but for its `file`."""
        error = self.failed.error
        detail = {"seats": self.seats, "seed": str(self.failed.seed), "line": error.line, "message": error.message}
        moves = list(_as_many_as_fit(self.failed.moves))
        return msgspec.json.encode(detail | {"garnets": self.failed.garnets, "moves": moves})


class Error(NamedTuple):
    number: int
    """Of its example."""
    message: str
    how_often: str


class LineErrors(NamedTuple):
    line: int | None
    code: str
    errors: list[Error]


class ErrorList:
    """An error keeps its number and its example for the whole run, so a button never changes under a finger."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.examples: dict[ErrorKind, Example] = {}

    def update(self) -> None:
        found = [
            (kind, Example(findings.seats, failed))
            for findings in self._all()
            for kind, failed in findings.examples.items()
        ]
        for kind, example in sorted(found, key=lambda each: len(each[1].failed.moves)):
            if len(self.examples) < MOST_EXAMPLES:
                self.examples.setdefault(kind, example)

    @property
    def count(self) -> int:
        """Those that are not listed are among them."""
        return len({kind for findings in self._all() for kind in findings.mistakes})

    def by_line(self) -> list[LineErrors]:
        lines: dict[int | None, list[Error]] = {}
        for number, (kind, example) in enumerate(self.examples.items()):
            error = example.failed.error
            lines.setdefault(error.line, []).append(Error(number, in_words(error.message), self._how_often(kind)))
        in_order = sorted(lines, key=lambda line: line or 0)
        return [LineErrors(line, code_at(self._run.source, line), lines[line]) for line in in_order]

    def _how_often(self, kind: ErrorKind) -> str:
        if any(kind in findings.mistakes for findings in self._ordinary()):
            return f"In {_share_of_matches(kind, self._ordinary())}."
        variation = next(each for each in Variation if any(kind in table.mistakes for table in self._varied(each)))
        return f"Only when {variation.value}: in {_share_of_matches(kind, self._varied(variation))}."

    def _all(self) -> list[Findings]:
        return [*self._ordinary(), *(table for variation in Variation for table in self._varied(variation))]

    def _ordinary(self) -> list[Findings]:
        return list(self._run.tables.values())

    def _varied(self, variation: Variation) -> list[Findings]:
        return [table.variations[variation] for table in self._ordinary() if variation in table.variations]


def in_words(message: str) -> str:
    return tidy(with_seat_names(message))


def code_at(source: str, line: int | None) -> str:
    return "".join(source.split("\n")[line - 1 : line]).strip()[:_LONGEST_CODE] if line else ""


def _share_of_matches(kind: ErrorKind, tables: Sequence[Findings]) -> str:
    """It counts only the tables that met the error, since many an error comes at one size of table alone."""
    met = [findings for findings in tables if kind in findings.mistakes]
    failed, matches = sum(each.mistakes[kind].count for each in met), sum(each.matches for each in met)
    return f"{failed:,} of {wording.matches(matches)} with {wording.spans(each.seats for each in met)} players"


def _as_many_as_fit(moves: Sequence[Move]) -> Iterator[msgspec.Raw]:
    size = 0
    for turn, entry in moves[:_MOST_MOVES]:
        made = {"seat": entry.seat, "action": entry.action.as_json()} if isinstance(entry, Act) else {"timeout": True}
        encoded = msgspec.json.encode(made | {"turn": turn})
        yield msgspec.Raw(encoded)
        size += len(encoded)
        if size > _MOST_MOVE_BYTES:
            return
