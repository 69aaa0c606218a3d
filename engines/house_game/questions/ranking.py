"""A question that is answered with all of its options, best first.

The API sends that list. A player's form has a menu of places beside each option, and sends each option's place.
"""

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

    @property
    def places(self) -> list[str]:
        """The values in each of the form's menus."""
        return [str(place) for place in range(1, len(self.options) + 1)]

    def read(self, given: object, seats: int) -> Ranking:
        if not isinstance(given, list | tuple) or not all(isinstance(option, str) for option in given):
            raise ValueError("give a list of all the options as text, best first")
        ranked: list[str] = []
        for option in map(tidy, given):
            self._check_is_option(option)
            if option in ranked:
                raise ValueError(f"{_quoted(option)} is there twice")
            ranked.append(option)
        for option in self.options:
            if option not in ranked:
                raise ValueError(f"rank every option: {_quoted(option)} is missing")
        return tuple(ranked)

    def from_form(self, given: object) -> object:
        if not isinstance(given, dict):
            return [as_option(option) for option in given] if isinstance(given, list) else given
        for option in given:
            self._check_is_option(option)
        places = self.places
        by_place: dict[str, str] = {}
        for option in self.options:
            place = str(given.get(option))
            if place not in places:
                raise ValueError(f"give {_quoted(option)} a place from 1 to {len(places)}")
            if place in by_place:
                both = f"{_quoted(by_place[place])} and {_quoted(option)}"
                raise ValueError(f"{both} both have place {place}, and each needs its own")
            by_place[place] = option
        return [by_place[place] for place in places]

    def to_form(self, answer: Ranking) -> dict[str, str]:
        return dict(zip(answer, self.places, strict=True))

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

    def _check_is_option(self, text: str) -> None:
        if text not in self.options:
            raise ValueError(f"{_quoted(text)} is not one of the options")


def _quoted(option: str) -> str:
    return f'"{isolated(tidy(option)[:200])}"'
