"""A question that is answered by sharing `total` among its options, as a list with a number for each."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Literal, final

from pydantic import Field

from engines.core.numbers import read_whole
from engines.core.text import isolated
from engines.house_game.fields import LARGEST_NUMBER
from engines.house_game.question import OptionsQuestion

Split = tuple[int, ...]


@final
class SplitQuestion(OptionsQuestion[Split]):
    menu_position = 27
    allows_repeats = False

    kind: Literal["split"]
    total: int = Field(ge=0, le=LARGEST_NUMBER)

    @staticmethod
    def menu_name() -> str:
        return "A total, shared among options"

    def read(self, given: object, seats: int) -> Split:
        if not isinstance(given, list | tuple) or len(given) != len(self.options):
            raise ValueError(f"give a list with a number for each of the {len(self.options)} options")
        if not all(type(share) is int and 0 <= share <= LARGEST_NUMBER for share in given):
            raise ValueError(f"each share must be a whole number from 0 to {self.total}")
        if sum(given) != self.total:
            raise ValueError(f"the shares must add up to {self.total}, and these make {sum(given)}")
        return tuple(given)

    def from_form(self, given: object) -> object:
        if not isinstance(given, list) or len(given) != len(self.options):
            return given
        return [read_whole(str(share).strip() or "0") if isinstance(share, str | float) else share for share in given]

    def to_form(self, answer: Split) -> list[str]:
        return [str(share) for share in answer]

    def spell(self, answer: Split, names: Sequence[str]) -> str:
        shares = zip(self.options, answer, strict=True)
        return ", ".join(f"{isolated(option)}: {share}" for option, share in shares if share) or "nothing"

    def cell(self, answer: Split, names: Sequence[str]) -> str:
        return "; ".join(map(str, answer))

    def anonymised(self, answer: Split) -> Split:
        return answer

    def random_answer(self, mind: Random, seats: int, garnets: int) -> list[int]:
        cuts = sorted(mind.randint(0, self.total) for _ in self.options[1:])
        return [end - start for start, end in pairwise((0, *cuts, self.total))]
