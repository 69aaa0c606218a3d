"""What every kind of question must do. The kinds themselves are in the package `questions`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from engines.core.reading import Input
from engines.house_game.fields import MOST_OPTIONS, Key, Label, Whole
from engines.house_game.scoring_rules import ScoringRule

Answer = int | str | tuple[int, ...] | tuple[str, ...]
"""An answer as it is stored."""
FormValue = str | list[str]
"""An answer as a player's form holds it. The kind's template says which of the two, in `data-answer`."""

A = TypeVar("A", bound=Answer)
MOST_SHARED_OPTIONS = 30
"""In a round that everyone reads, whose result sets out every answer."""


class BaseQuestion(Input, ABC, Generic[A]):
    """A question whose answers are of type `A`.

    A subclass's fields are what a host writes in a game file or sends to the API. One of them is `kind`, a `Literal`.
    """

    menu_position: ClassVar[int] = 100
    """Kinds are listed from the lowest position to the highest."""
    scored_by: ClassVar[tuple[ScoringRule, ...]] = ()
    uses_garnets: ClassVar[bool] = False
    """Whether its answers hold garnets. If so, `stake` says how many."""
    uses_items: ClassVar[bool] = False
    """Whether it asks for one of the player's items. Only a dealer at the desk is offered such a kind."""
    uses_markup: ClassVar[bool] = False
    """Whether its answers are written in the site's markup, so that the form needs a preview."""
    needs_panel: ClassVar[bool] = False
    """Whether it can only be answered on a panel. The builder does not offer such a kind."""

    key: Key
    label: Label
    optional: bool = Field(False, exclude_if=lambda optional: not optional)
    """Its answer may be None."""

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

    def for_script(self, answer: A) -> object:
        """Returns the answer with each option as its place, by which a script finds the very thing that it gave."""
        return answer

    def check_shared(self) -> None:
        """Raises ValueError, starting with the field at fault, unless it suits a round that everyone reads."""
        for field in ("optional", "on", "count"):
            if getattr(self, field, None):
                raise ValueError(f"{field}: this is only for questions that seats are asked in private")

    def stake(self, answer: A) -> int:
        """Returns the garnets that the answer holds, and will pay."""
        return 0

    def check_table(self, seats: int, round_title: str) -> None:
        """Raises ValueError, starting with the field at fault, if nobody could answer at a table of `seats`."""

    def anonymous(self, answers: Sequence[A]) -> tuple[A, ...]:
        """Returns everyone's answers in an order that does not show who gave which."""
        return tuple(sorted(self.anonymised(answer) for answer in answers))


class OptionsQuestion(BaseQuestion[A]):
    """A question that has `options`."""

    allows_repeats: ClassVar[bool] = True
    """Whether an option may be there twice, as a card may in a hand."""

    kind: str
    options: tuple[Label, ...] = Field(min_length=1, max_length=MOST_OPTIONS, fail_fast=True)

    @field_validator("options")
    @classmethod
    def _are_different(cls, options: tuple[str, ...]) -> tuple[str, ...]:
        if not cls.allows_repeats and len({*options}) < len(options):
            raise ValueError("the same one is there twice")
        return options

    def check_shared(self) -> None:
        super().check_shared()
        if len(self.options) < 2:
            raise ValueError("options: needs at least 2 items")
        if len(self.options) > MOST_SHARED_OPTIONS:
            raise ValueError(f"options: can have at most {MOST_SHARED_OPTIONS} items")
        if len({*self.options}) < len(self.options):
            raise ValueError("options: the same one is there twice")


def as_option(given: object) -> object:
    """An option is text, and a program may send one that is a number as that number."""
    return str(given) if type(given) is int else given


class RangedQuestion(BaseQuestion[A]):
    """A question that has a `min` and a `max`."""

    min: Whole
    max: Whole

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min cannot be more than max")
        return self
