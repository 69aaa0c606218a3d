"""A question that is answered with a whole number from `min` to `max`."""

from collections.abc import Sequence
from random import Random
from typing import Literal, final

from pydantic import Field

from engines.core.numbers import read_whole
from engines.house_game.fields import LARGEST_NUMBER
from engines.house_game.question import RangedQuestion
from engines.house_game.scoring_rules import NUMBER_RULES


@final
class NumberQuestion(RangedQuestion[int]):
    menu_position = 10
    scored_by = NUMBER_RULES

    kind: Literal["number"]
    min: int = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    max: int = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)

    @staticmethod
    def menu_name() -> str:
        return "A number"

    def read(self, given: object, seats: int) -> int:
        if type(given) is not int or not self.min <= given <= self.max:
            raise ValueError(f"give a whole number from {self.min} to {self.max}")
        return given

    def from_form(self, given: object) -> object:
        return read_whole(given) if isinstance(given, str | float) else given

    def to_form(self, answer: int) -> str:
        return str(answer)

    def spell(self, answer: int, names: Sequence[str]) -> str:
        return str(answer)

    def cell(self, answer: int, names: Sequence[str]) -> int:
        return answer

    def anonymised(self, answer: int) -> int:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> int:
        return mind.randint(self.min, self.max)
