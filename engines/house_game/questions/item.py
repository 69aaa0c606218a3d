"""A question that is answered with one of the player's own items, which is spent when the round closes."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal, Self, final

from pydantic import Field, field_validator

from engines.core.text import isolated, tidy
from engines.house_game.fields import MOST_OPTIONS, Label
from engines.house_game.question import BaseQuestion, as_option

NOTHING = ""
"""The answer of a player who has no item to give. Leaving them out of the round would tell everyone so."""


@final
class ItemQuestion(BaseQuestion[str]):
    """The rules check that the player has the item: see `items.check_answers`."""

    menu_position = 55
    uses_items = True

    kind: Literal["item"]
    options: Annotated[tuple[Label, ...], Field(fail_fast=True)] | None = Field(
        None, max_length=MOST_OPTIONS, exclude_if=lambda given: given is None
    )
    """The only items that may be chosen, or None for any. In a seat's view, they are those that it has."""

    @field_validator("options")
    @classmethod
    def _none_if_empty(cls, options: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return options or None

    @staticmethod
    def menu_name() -> str:
        return "One of their items, which is spent"

    def among(self, held: Sequence[str]) -> Sequence[str]:
        """Returns those of a seat's items that it may choose."""
        return [item for item in dict.fromkeys(self.options) if item in held] if self.options else held

    def offering(self, held: Sequence[str]) -> Self:
        return self.model_copy(update={"options": tuple(self.among(held)[:MOST_OPTIONS])})

    def read(self, given: object, seats: int) -> str:
        if not isinstance(given, str) or len(given) > 1000:
            raise ValueError("choose one of your items")
        return tidy(given)

    def from_form(self, given: object) -> object:
        return as_option(given)

    def to_form(self, answer: str) -> str:
        return answer

    def spell(self, answer: str, names: Sequence[str]) -> str:
        return isolated(answer) or "nothing"

    def cell(self, answer: str, names: Sequence[str]) -> str:
        return answer

    def anonymised(self, answer: str) -> str:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> str:
        return mind.choice(self.options) if self.options else NOTHING
