"""What a script's `game(...)` says, which becomes its room's options."""

from textwrap import dedent
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from engines.core.game import TurnSeconds
from engines.core.reading import Input
from engines.core.text import tidied
from engines.house_game.fields import MOST_SEATS, Title

SeatCount = Annotated[int, Field(ge=2, le=MOST_SEATS)]


class Header(Input):
    title: Title
    seats: tuple[SeatCount, SeatCount]
    rules: str = Field(max_length=100_000)
    credit: Annotated[str, tidied(300)]
    seconds: TurnSeconds

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.seats[0] > self.seats[1]:
            raise ValueError("seats: give the fewest first, and then the most")
        return self

    def nearest_seats(self, wanted: int) -> int:
        return max(self.seats[0], min(wanted, self.seats[1]))

    def options(self) -> dict[str, Any]:
        """The options that are the script's to set. Its clock is only where the lobby's starts, so it is not one."""
        first_line, _, rest = self.rules.partition("\n")
        return {
            "run_by": "script",
            "title": self.title,
            # Rules in triple quotes are often indented to suit the code around them.
            "rules": f"{first_line}\n{dedent(rest)}",
            "credit": self.credit,
            "min_players": self.seats[0],
            "max_players": self.seats[1],
            "rounds": [],
        }
