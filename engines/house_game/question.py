"""What every kind of question must do. The kinds themselves are in the package `questions`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from pydantic import model_validator

from engines.core.reading import Input
from engines.house_game.fields import Key, Label, Whole
from engines.house_game.scoring_rules import ScoringRule

Answer = int | str | tuple[int, ...] | tuple[str, ...]
"""An answer as it is stored."""
FormValue = str | list[str] | dict[str, str]
"""An answer as a player's form holds it. The kind's template says which of the three, in `data-answer`."""

A = TypeVar("A", bound=Answer)


class BaseQuestion(Input, ABC, Generic[A]):
    """A question whose answers are of type `A`.

    A subclass's fields are what a host writes in a game file or sends to the API. One of them is `kind`, a `Literal`.
    """

    menu_position: ClassVar[int] = 100
    """Kinds are listed from the lowest position to the highest."""
    scored_by: ClassVar[tuple[ScoringRule, ...]] = ()
    uses_garnets: ClassVar[bool] = False
    """Whether its answers hold garnets. If so, `stake` says how many."""
    uses_markup: ClassVar[bool] = False
    """Whether its answers are written in the site's markup, so that the form needs a preview."""

    key: Key
    label: Label

    @staticmethod
    @abstractmethod
    def menu_name() -> str:
        """Returns what the builder's menu calls this kind, to follow "Answered with"."""

    @abstractmethod
    def read(self, given: object, seats: int) -> A:
        """Checks an answer as the API sends it, at a table of `seats`. Raises ValueError, saying what to send."""

    @abstractmethod
    def from_form(self, given: object) -> object:
        """Converts a form's value to what the API sends, and returns anything else as it is. Raises ValueError."""

    @abstractmethod
    def to_form(self, answer: A) -> FormValue:
        """Returns what the player's form holds when it shows this answer."""

    @abstractmethod
    def spell(self, answer: A, names: Sequence[str]) -> str:
        """Returns the answer in words, to go in a sentence."""

    @abstractmethod
    def cell(self, answer: A, names: Sequence[str]) -> int | str:
        """Returns the answer as one cell of a spreadsheet."""

    @abstractmethod
    def anonymised(self, answer: A) -> A:
        """Returns the answer without anything, such as a meaningless order, that its player could sign it with."""

    @abstractmethod
    def random_answer(self, mind: Random, seats: int, garnets: int) -> object:
        """Returns a legal answer as the API sends it, for a bot that will spend at most `garnets`."""

    def stake(self, answer: A) -> int:
        """Returns the garnets that the answer holds, and will pay."""
        return 0

    def check_table(self, seats: int, round_title: str) -> None:
        """Raises ValueError, starting with the field at fault, if nobody could answer at a table of `seats`."""

    def anonymous(self, answers: Sequence[A]) -> tuple[A, ...]:
        """Returns everyone's answers in an order that does not show who gave which."""
        return tuple(sorted(self.anonymised(answer) for answer in answers))


class RangedQuestion(BaseQuestion[A]):
    """A question that has a `min` and a `max`."""

    min: Whole
    max: Whole

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min cannot be more than max")
        return self
