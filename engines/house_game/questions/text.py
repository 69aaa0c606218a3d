"""A question that is answered in the player's own words."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Literal, final

from engines.core.text import isolated, tidy_lines, within
from engines.house_game.question import BaseQuestion


@final
class TextQuestion(BaseQuestion[str]):
    menu_position = 40
    uses_markup = True
    longest: ClassVar[int] = 4000

    kind: Literal["text"]

    @staticmethod
    def menu_name() -> str:
        return "Text"

    def read(self, given: object, seats: int) -> str:
        if not isinstance(given, str):
            raise ValueError(f"write up to {self.longest:,} characters")
        return within(tidy_lines(given), self.longest)

    def from_form(self, given: object) -> object:
        return given

    def to_form(self, answer: str) -> str:
        return answer

    def spell(self, answer: str, names: Sequence[str]) -> str:
        return isolated(answer)

    def cell(self, answer: str, names: Sequence[str]) -> str:
        return answer

    def anonymised(self, answer: str) -> str:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> str:
        return "Pass"
