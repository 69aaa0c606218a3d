"""A question that is answered with one of its options."""

from collections.abc import Sequence
from random import Random
from typing import Literal, final

from engines.core.text import isolated, listed, tidy
from engines.house_game.fields import PanelTitle
from engines.house_game.question import OptionsQuestion, as_option
from engines.house_game.scoring_rules import MINORITY


@final
class ChoiceQuestion(OptionsQuestion[str]):
    menu_position = 20
    scored_by = (MINORITY,)

    kind: Literal["choice"]
    on: PanelTitle = None

    @staticmethod
    def menu_name() -> str:
        return "One of some options"

    def read(self, given: object, seats: int) -> str:
        if not isinstance(given, str) or tidy(given) not in self.options:
            raise ValueError(f"choose {listed(self.options, 'or')[:200]}")
        return tidy(given)

    def from_form(self, given: object) -> object:
        return as_option(given)

    def for_script(self, answer: str) -> int:
        return self.options.index(answer)

    def to_form(self, answer: str) -> str:
        return answer

    def spell(self, answer: str, names: Sequence[str]) -> str:
        return isolated(answer)

    def cell(self, answer: str, names: Sequence[str]) -> str:
        return answer

    def anonymised(self, answer: str) -> str:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> str:
        return mind.choice(self.options)
