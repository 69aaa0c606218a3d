"""A question that is answered with some of the player's own garnets, which are paid when the round closes."""

from collections.abc import Sequence
from random import Random
from typing import Literal, final

from engines.core.numbers import read_whole
from engines.core.text import counted
from engines.house_game.question import BaseQuestion


@final
class GarnetsQuestion(BaseQuestion[int]):
    menu_position = 50
    uses_garnets = True

    kind: Literal["garnets"]

    @staticmethod
    def menu_name() -> str:
        return "Garnets, which are paid"

    def read(self, given: object, seats: int) -> int:
        if type(given) is not int or given < 0:
            raise ValueError("give a whole number of garnets, or 0")
        return given

    def from_form(self, given: object) -> object:
        if not isinstance(given, str | float):
            return given
        return read_whole(given) if str(given).strip() else 0

    def to_form(self, answer: int) -> str:
        return str(answer)

    def spell(self, answer: int, names: Sequence[str]) -> str:
        return counted(answer, "garnet")

    def cell(self, answer: int, names: Sequence[str]) -> int:
        return answer

    def anonymised(self, answer: int) -> int:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> int:
        return mind.randint(0, garnets)

    def stake(self, answer: int) -> int:
        return answer
