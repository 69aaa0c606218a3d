"""A question that is answered with `min` to `max` of its options. An option that is there twice can be taken twice."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Literal, Self, final

from pydantic import Field, model_validator

from engines.core.text import isolated, listed, tidy
from engines.house_game.fields import MOST_OPTIONS, PanelTitle
from engines.house_game.question import OptionsQuestion, as_option

Several = tuple[str, ...]


@final
class SeveralQuestion(OptionsQuestion[Several]):
    menu_position = 22

    kind: Literal["several"]
    min: int = Field(ge=0, le=MOST_OPTIONS)
    max: int = Field(ge=0)
    on: PanelTitle = None

    @staticmethod
    def menu_name() -> str:
        return "Several options"

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if self.min > self.max:
            raise ValueError("min cannot be more than max")
        if self.min > len(self.options):
            raise ValueError(f"min is {self.min}, and there are only {len(self.options)} options")
        return self

    @property
    def most(self) -> int:
        return min(self.max, len(self.options))

    @property
    def how_many(self) -> str:
        """Such as "2" or "1 to 3"."""
        return str(self.most) if self.min == self.most else f"{self.min} to {self.most}"

    def read(self, given: object, seats: int) -> Several:
        is_list = isinstance(given, list | tuple) and self.min <= len(given) <= self.most
        if not (is_list and isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)):
            raise ValueError(f"choose {self.how_many} of the options")
        chosen = tuple(map(tidy, given))
        for option in Counter(chosen) - Counter(self.options):
            fault = "is there too often" if option in self.options else "is not one of the options"
            raise ValueError(f'"{isolated(option[:200])}" {fault}')
        return tuple(self.options[place] for place in self.for_script(chosen))

    def from_form(self, given: object) -> object:
        return [as_option(each) for each in given] if isinstance(given, list) else given

    def to_form(self, answer: Several) -> list[str]:
        return list(answer)

    def for_script(self, answer: Several) -> tuple[int, ...]:
        left, places = Counter(answer), []
        for place, option in enumerate(self.options):
            if left[option]:
                left[option] -= 1
                places.append(place)
        return tuple(places)

    def spell(self, answer: Several, names: Sequence[str]) -> str:
        return listed([isolated(option) for option in answer]) or "none"

    def cell(self, answer: Several, names: Sequence[str]) -> str:
        """Options often have commas, so a spreadsheet is given another mark to split the cell at."""
        return "; ".join(answer)

    def anonymised(self, answer: Several) -> Several:
        """It is in the options' order already."""
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> list[str]:
        return mind.sample(self.options, mind.randint(self.min, self.most))
