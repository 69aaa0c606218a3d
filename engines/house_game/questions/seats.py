"""A question that is answered with `min` to `max` different players, as a list of their seats."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, final

from pydantic import Field

from engines.core.numbers import read_whole
from engines.core.text import counted, listed, tidy
from engines.house_game.fields import MOST_SEATS
from engines.house_game.question import RangedQuestion


@final
class SeatsQuestion(RangedQuestion[tuple[int, ...]]):
    menu_position = 30

    kind: Literal["seats"]
    min: int = Field(1, ge=0, le=MOST_SEATS)
    max: int = Field(1, ge=1, le=MOST_SEATS)

    @staticmethod
    def menu_name() -> str:
        return "Players"

    @property
    def how_many(self) -> str:
        """Such as "2" or "1 to 3"."""
        return str(self.max) if self.min == self.max else f"{self.min} to {self.max}"

    @property
    def takes_exactly_one(self) -> bool:
        return self.min == self.max == 1

    def read(self, given: object, seats: int) -> tuple[int, ...]:
        chosen: Sequence[Any] = given if isinstance(given, list | tuple) else [None]
        are_seats = all(type(seat) is int and 0 <= seat < seats for seat in chosen)
        if not (are_seats and self.min <= len({*chosen}) == len(chosen) <= self.max):
            many = counted(self.max, "player") if self.min == self.max else f"{self.how_many} players"
            raise ValueError(f"choose {many}, each once")
        return tuple(chosen)

    def from_form(self, given: object) -> object:
        if not isinstance(given, list) or len(given) > self.max:
            return given
        return [read_whole(seat) if isinstance(seat, str) and seat.isdecimal() else seat for seat in given]

    def to_form(self, answer: tuple[int, ...]) -> list[str]:
        return [str(seat) for seat in sorted(answer)]

    def spell(self, answer: tuple[int, ...], names: Sequence[str]) -> str:
        return listed([names[seat] for seat in answer]) or "nobody"

    def cell(self, answer: tuple[int, ...], names: Sequence[str]) -> str:
        return ", ".join(tidy(names[seat]) for seat in answer)

    def anonymised(self, answer: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(answer))

    def random_answer(self, mind: Random, seats: int, garnets: int) -> list[int]:
        return mind.sample(range(seats), mind.randint(self.min, min(self.max, seats)))

    def check_table(self, seats: int, round_title: str) -> None:
        if self.min > seats:
            raise ValueError(f'min: "{round_title}" asks for {self.min} players, and this table has only {seats}')
