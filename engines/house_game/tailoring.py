"""Questions that a dealer writes once, and that are fitted to each seat's items and panels as they are asked."""

import hashlib
import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, GetPydanticSchema, model_validator

from engines.core.errors import IllegalActionError
from engines.core.reading import Input
from engines.house_game.fields import LARGEST_NUMBER, MOST_OPTIONS, Key, Label, Title
from engines.house_game.panels import COLUMN_LETTERS, BoardPanel, CardsPanel, GridPanel, HexesPanel, MapPanel, Pinned
from engines.house_game.questions import KINDS
from engines.house_game.questions.choice import ChoiceQuestion
from engines.house_game.questions.move import MoveQuestion
from engines.house_game.questions.number import NumberQuestion
from engines.house_game.questions.ranking import RankingQuestion
from engines.house_game.questions.several import SeveralQuestion
from engines.house_game.rounds import Question

MOST_QUESTIONS = 30
"""For one seat."""
NOTHING_TO_ANSWER = ChoiceQuestion(
    key="nothing-to-answer", label="You have nothing to answer this time", kind="choice", options=("Pass",)
)
"""Everyone sees who is in a round, so leaving a seat out would tell them what it lacks."""


class Belongings(NamedTuple):
    """What a seat's questions are fitted to."""

    seat: int
    items: Sequence[str]
    panels: Sequence[Pinned]


class Tailored(Input):
    uses_garnets: ClassVar[bool] = False

    key: Key
    label: Label
    optional: bool = False

    def fitted(self, own: Belongings) -> list[Question]:
        """Returns what the seat is asked, which may be nothing. Raises IllegalActionError."""
        raise NotImplementedError

    def _wording(self) -> dict[str, Any]:
        return {"key": self.key, "label": self.label, "optional": self.optional}


class _Ranged(Tailored):
    min: int
    max: int

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min cannot be more than max")
        return self


class PerItem(_Ranged):
    """A number for each different item that the seat holds, such as a price for each of its goods."""

    kind: Literal["per-item"]
    min: int = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    max: int = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    options: tuple[Label, ...] = Field((), max_length=MOST_OPTIONS)
    """The items that count. With none, all do."""

    def fitted(self, own: Belongings) -> list[Question]:
        return [self.about(item) for item in self.counted(own.items) if item in own.items]

    def counted(self, held: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.options)) or sorted(set(held))

    def about(self, item: str) -> NumberQuestion:
        """The key follows from the item alone, so it says nothing of what other seats hold."""
        key = f"{self.key[:31]}-{hashlib.sha256(item.encode()).hexdigest()[:8]}"
        label = f"{self.label[:99]}: {item[:99]}"
        return NumberQuestion(key=key, label=label, optional=self.optional, kind="number", min=self.min, max=self.max)


class Tap(_Ranged):
    """From `min` to `max` of the cards or spaces of a panel, as the seat sees it."""

    kind: Literal["tap"]
    on: Title
    min: int = Field(1, ge=0, le=MOST_OPTIONS)
    max: int = Field(1, ge=1, le=MOST_OPTIONS)
    options: tuple[Label, ...] = Field((), max_length=MOST_OPTIONS)
    """Those that may be tapped. With none, all may."""
    ordered: bool = False
    """The answer is a ranking of `max` of them."""

    def fitted(self, own: Belongings) -> list[Question]:
        panel = _panel_called(self.on, own)
        options = self.options or (_cards_of(panel) if isinstance(panel, CardsPanel) else _spaces_of(panel))
        if len(options) > MOST_OPTIONS:
            raise IllegalActionError(f'"{self.on}" has more than {MOST_OPTIONS} spaces. List those that may be tapped.')
        if not options:
            return []
        shared = {**self._wording(), "on": self.on}
        if self.ordered:
            options = tuple(dict.fromkeys(options))
            return [RankingQuestion(**shared, kind="ranking", options=options, count=min(self.max, len(options)))]
        if self.min == self.max == 1:
            return [ChoiceQuestion(**shared, kind="choice", options=options)]
        least = min(self.min, len(options))
        return [SeveralQuestion(**shared, kind="several", options=options, min=least, max=self.max)]


class AnyMove(Tailored):
    """One of the seat's pieces, to any other space of a board. If no piece has an owner, any of them may move."""

    kind: Literal["any-move"]
    on: Title

    def fitted(self, own: Belongings) -> list[Question]:
        board = _panel_called(self.on, own)
        if not isinstance(board, BoardPanel):
            raise IllegalActionError(f'A move needs a board, and "{self.on}" is cards.')
        owner, spaces = own.seat if board.owners else None, _spaces_of(board)
        starts = [space for space, pile in board.pieces.items() if any(piece.owner == owner for piece in pile)]
        if len(starts) * (len(spaces) - 1) > MOST_OPTIONS:
            raise IllegalActionError(
                f"Seat {own.seat + 1} has more than {MOST_OPTIONS} moves. List them, or ask for two taps in order."
            )
        moves = tuple((start, end) for start in starts for end in spaces if end != start)
        return [MoveQuestion(**self._wording(), kind="move", on=self.on, moves=moves)] if moves else []


_ANY_KIND: Any = Annotated[reduce(operator.or_, [*KINDS.values(), PerItem, Tap, AnyMove]), Field(discriminator="kind")]
WrittenQuestion = Annotated[
    Question | Tailored, GetPydanticSchema(lambda _, handler: handler.generate_schema(_ANY_KIND))
]
"""A question as a dealer writes it: of any kind that a seat can be asked, or one that is fitted first."""


def fit(written: Sequence[WrittenQuestion], own: Belongings) -> tuple[Question, ...]:
    """Returns the questions that a seat is asked. Raises IllegalActionError."""
    questions: list[Question] = []
    for question in written:
        questions += question.fitted(own) if isinstance(question, Tailored) else [question]
    if len(questions) > MOST_QUESTIONS:
        raise IllegalActionError(f"Seat {own.seat + 1} has more than {MOST_QUESTIONS} questions to answer.")
    if len({question.key for question in questions}) < len(questions):
        raise IllegalActionError("Two questions have the same key.")
    return tuple(questions)


def _panel_called(title: str, own: Belongings) -> CardsPanel | BoardPanel:
    for pinned in own.panels:
        if pinned.title == title and isinstance(pinned.panel, CardsPanel | BoardPanel):
            return pinned.panel
    raise IllegalActionError(f'Seat {own.seat + 1} has no cards or board called "{title}" to tap.')


def _cards_of(panel: CardsPanel) -> tuple[str, ...]:
    """Cards that lie face down have no labels, so then all are known by their positions."""
    labels = tuple(card.label for card in panel.items)
    return labels if all(labels) else tuple(str(position) for position in range(1, len(labels) + 1))


def _spaces_of(board: BoardPanel) -> tuple[str, ...]:
    if isinstance(board, GridPanel):
        squares = (f"{letter}{row}" for letter in COLUMN_LETTERS[: board.columns] for row in range(1, board.rows + 1))
        return (*squares, *(space for tray in board.trays for space in tray))
    if isinstance(board, HexesPanel):
        span = range(-board.radius, board.radius + 1)
        return tuple(f"{q},{r}" for q in span for r in span if abs(q + r) <= board.radius)
    assert isinstance(board, MapPanel)
    return tuple(board.spaces)
