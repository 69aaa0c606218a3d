"""A question that is answered with all of its options, best first."""

from collections.abc import Sequence
from random import Random
from typing import Literal, final

from engines.core.text import isolated, tidy
from engines.house_game.question import OptionsQuestion, as_option

Ranking = tuple[str, ...]


@final
class RankingQuestion(OptionsQuestion[Ranking]):
    menu_position = 25
    allows_repeats = False

    kind: Literal["ranking"]

    @staticmethod
    def menu_name() -> str:
        return "A ranking"

    def read(self, given: object, seats: int) -> Ranking:
        if not isinstance(given, list | tuple) or not all(isinstance(option, str) for option in given):
            raise ValueError("give a list of all the options as text, best first")
        options = {*self.options}
        ranked: dict[str, None] = {}
        for option in map(tidy, given):
            if option not in options:
                raise ValueError(f"{_quoted(option)} is not one of the options")
            if option in ranked:
                raise ValueError(f"{_quoted(option)} is there twice")
            ranked[option] = None
        for option in self.options:
            if option not in ranked:
                raise ValueError(f"rank every option: {_quoted(option)} is missing")
        return tuple(ranked)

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
        return mind.sample(self.options, len(self.options))


def _quoted(option: str) -> str:
    return f'"{isolated(tidy(option)[:200])}"'
