"""A question that is answered with all of its options, or with `count` of them, best first."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Self, final

from pydantic import Field, model_validator

from engines.core.text import isolated, tidy
from engines.house_game.fields import PanelTitle
from engines.house_game.question import OptionsQuestion, as_option

Ranking = tuple[str, ...]


@final
class RankingQuestion(OptionsQuestion[Ranking]):
    menu_position = 25
    allows_repeats = False

    kind: Literal["ranking"]
    count: int | None = Field(None, ge=1, exclude_if=lambda count: count is None)
    on: PanelTitle = None

    @staticmethod
    def menu_name() -> str:
        return "A ranking"

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if self.most > len(self.options):
            raise ValueError(f"count is {self.count}, and there are only {len(self.options)} options")
        return self

    @property
    def most(self) -> int:
        """How many options an answer has."""
        return self.count or len(self.options)

    def read(self, given: object, seats: int) -> Ranking:
        if not isinstance(given, list | tuple) or not all(isinstance(option, str) for option in given):
            raise ValueError(f"give a list of {self.count or 'all the'} options as text, best first")
        options = {*self.options}
        ranked: dict[str, None] = {}
        for option in map(tidy, given):
            if option not in options:
                raise ValueError(f"{_quoted(option)} is not one of the options")
            if option in ranked:
                raise ValueError(f"{_quoted(option)} is there twice")
            ranked[option] = None
        if len(ranked) == self.most:
            return tuple(ranked)
        if self.count:
            raise ValueError(f"choose {self.count} of the options, in order")
        missing = next(option for option in self.options if option not in ranked)
        raise ValueError(f"rank every option: {_quoted(missing)} is missing")

    def from_form(self, given: object) -> object:
        return [as_option(option) for option in given] if isinstance(given, list) else given

    def to_form(self, answer: Ranking) -> list[str]:
        return list(answer)

    def for_script(self, answer: Ranking) -> tuple[int, ...]:
        places = {option: place for place, option in enumerate(self.options)}
        return tuple(places[option] for option in answer)

    def spell(self, answer: Ranking, names: Sequence[str]) -> str:
        return ", ".join(f"{place}. {isolated(option)}" for place, option in enumerate(answer, 1))

    def cell(self, answer: Ranking, names: Sequence[str]) -> str:
        """Options often have commas, so a spreadsheet is given another mark to split the cell at."""
        return " > ".join(answer)

    def anonymised(self, answer: Ranking) -> Ranking:
        """Its order is the answer, so it stays."""
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> list[str]:
        return mind.sample(self.options, self.most)


def _quoted(option: str) -> str:
    return f'"{isolated(tidy(option)[:200])}"'
