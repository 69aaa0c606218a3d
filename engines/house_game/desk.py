"""What a match keeps for a dealer who deals by hand: their rounds of private questions, and their queue."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.mentions import mention, with_names
from engines.core.text import tidy
from engines.house_game.actions import HandAsk
from engines.house_game.rounds import Answers, Question
from engines.house_game.sheets import Rows
from engines.house_game.tailoring import NOTHING_TO_ANSWER

MOST_QUEUED = 20
"""For each seat, so that a refusal says nothing of what others have sent."""
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")

Cell = int | str | None
"""An answer that names players as `<@3>`. It is empty if it was skipped, and None if the seat was not asked it."""


class Column(Struct, frozen=True):
    key: str
    label: str


class SheetRow(Struct, frozen=True):
    seat: int
    cells: tuple[Cell, ...] | None
    """None until the seat has answered."""


class Sheet(Struct, frozen=True):
    """The answers to a round of private questions, with a row for each seat that was asked."""

    number: int
    title: str
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    def heading_line(self, names: Sequence[str]) -> list[Cell]:
        return ["Player", *(with_names(heading, names) for heading in self.headings)]

    def line(self, seat: int, names: Sequence[str]) -> list[Cell]:
        cells = next((row.cells for row in self.rows if row.seat == seat), None) or (None,) * len(self.headings)
        return [tidy(names[seat]), *(with_names(cell, names) if isinstance(cell, str) else cell for cell in cells)]

    def for_spreadsheet(self, names: Sequence[str]) -> Rows:
        """Every seat has a row, so that a dealer's formulas find each player where they were last time."""
        return [self.heading_line(names), *(self.line(seat, names) for seat in range(len(names)))]


class QueuedUse(Struct, frozen=True):
    """A use of an offer that the dealer has yet to deal with."""

    number: int
    seat: int
    offer: str
    headings: tuple[str, ...]
    cells: tuple[Cell, ...]


class Desk(Struct, frozen=True):
    auto_close: bool = False
    """Whether the dealer chose that the last answer closes their latest round."""
    latest_ask: HandAsk | None = None
    """Their latest round as they wrote it, if its questions were private."""
    sheets: tuple[Sheet, ...] = ()
    queue: tuple[QueuedUse, ...] = ()
    """Oldest first."""
    uses_queued: int = 0


def sheet_of(
    number: int,
    title: str,
    first_columns: Sequence[Column],
    questions: Sequence[Sequence[Question]],
    answers: Sequence[Answers | None],
) -> Sheet:
    """`questions` and `answers` are by seat. Each question that is not among `first_columns` adds a column."""
    asked = (Column(each.key, each.label) for own in questions for each in own if each.key != NOTHING_TO_ANSWER.key)
    columns, rows = dict.fromkeys((*first_columns, *asked)), []
    for seat, (own, given) in enumerate(zip(questions, answers, strict=True)):
        if given:
            cells = {Column(each.key, each.label): _cell(each, given, len(answers)) for each in own}
            rows.append(SheetRow(seat, tuple(cells.get(column) for column in columns)))
        elif own:
            rows.append(SheetRow(seat, None))
    return Sheet(number, title, tuple(column.label for column in columns), tuple(rows))


def enqueue(desk: Desk, seat: int, offer: str, questions: Sequence[Question], answers: Answers, seats: int) -> Desk:
    """Raises IllegalActionError."""
    if sum(use.seat == seat for use in desk.queue) >= MOST_QUEUED:
        raise IllegalActionError(f"The dealer has yet to answer {MOST_QUEUED} of your moves. Wait until they do.")
    cells = tuple(_cell(question, answers, seats) for question in questions)
    return with_use(desk, seat, offer, tuple(question.label for question in questions), cells)


def with_use(desk: Desk, seat: int, offer: str, headings: tuple[str, ...], cells: tuple[Cell, ...]) -> Desk:
    use = QueuedUse(desk.uses_queued + 1, seat, offer, headings, cells)
    return replace(desk, queue=(*desk.queue, use), uses_queued=use.number)


def _cell(question: Question, answers: Answers, seats: int) -> Cell:
    answer, mentions = answers[question.key], [mention(seat) for seat in range(seats)]
    if answer is None:
        return ""
    match getattr(question, "kind", None):
        case "split":
            # Seats may have different options, so the shares would mean nothing without them.
            return tidy(question.spell(answer, mentions))
        case "choice" | "item" if _WHOLE_NUMBER.fullmatch(answer):
            return int(answer)
    return question.cell(answer, mentions)
