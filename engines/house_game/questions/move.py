"""A question that is answered with one of its `moves`, each from one space of a panel to another."""

from collections.abc import Sequence
from random import Random
from typing import Literal, final

from pydantic import Field

from engines.core.text import isolated, tidy
from engines.house_game.fields import MOST_OPTIONS, Label, Title
from engines.house_game.question import BaseQuestion, as_option

Move = tuple[str, ...]


@final
class MoveQuestion(BaseQuestion[Move]):
    needs_panel = True

    kind: Literal["move"]
    moves: tuple[tuple[Label, Label], ...] = Field(min_length=1, max_length=MOST_OPTIONS, fail_fast=True)
    on: Title

    @staticmethod
    def menu_name() -> str:
        return "A move on a board"

    def read(self, given: object, seats: int) -> Move:
        if not (isinstance(given, list | tuple) and len(given) == 2 and all(isinstance(end, str) for end in given)):
            raise ValueError("give a move as two spaces: where it starts, and where it ends")
        move = tuple(map(tidy, given))
        if move not in self.moves:
            raise ValueError(f"{self.spell([end[:200] for end in move], ())} is not one of your moves")
        return move

    def from_form(self, given: object) -> object:
        return [as_option(end) for end in given] if isinstance(given, list) else given

    def to_form(self, answer: Move) -> list[str]:
        return list(answer)

    def for_script(self, answer: Move) -> int:
        return self.moves.index(answer)

    def spell(self, answer: Sequence[str], names: Sequence[str]) -> str:
        return f"{isolated(answer[0])} to {isolated(answer[1])}"

    def cell(self, answer: Move, names: Sequence[str]) -> str:
        return " to ".join(answer)

    def anonymised(self, answer: Move) -> Move:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> list[str]:
        return list(mind.choice(self.moves))
