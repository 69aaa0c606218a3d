"""The House Game's options. Without `garnets` they are a game file, which hosts share."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from engines.core.game import GarnetOptions, TurnSeconds
from engines.core.text import tidied
from engines.house_game.rounds import MOST_SEATS, Round, Title

USUAL_GARNETS = 6
MOST_GARNETS = 999
NOT_IN_A_FILE = ("garnets", "private_garnets")


class HouseOptions(GarnetOptions):
    title: Title = "House Game"
    rules: Annotated[str, tidied(20_000, lines=True)] = ""
    run_by: Literal["dealer", "plan"] = "dealer"
    rounds: tuple[Round, ...] = Field((), max_length=30)
    turn_seconds: TurnSeconds = None
    garnets: tuple[Annotated[int, Field(ge=0, le=MOST_GARNETS)], ...]
    tokens: int = Field(2, ge=0, lt=MOST_SEATS)
    """At a small table fewer win, so that one is left to be the Candidate."""
    prize: int = Field(5, ge=0, le=99)
    reveal: bool = False

    @model_validator(mode="after")
    def _fits_the_table(self, info: ValidationInfo) -> Self:
        seats = info.context["seats"] if info.context else len(self.garnets)
        if len(self.garnets) != seats:
            raise ValueError(f"garnets: give a number for each of the {seats} seats")
        if self.run_by == "plan" and not self.rounds:
            raise ValueError("rounds: a game that is run by plan needs at least one")
        for place, round in enumerate(self.rounds):
            try:
                round.check_seats(seats)
            except ValueError as error:
                raise ValueError(f"rounds.{place}.{error}") from None
        return self

    def game_file(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={*NOT_IN_A_FILE})

    def game_file_text(self) -> str:
        return json.dumps(self.game_file(), ensure_ascii=False, indent=2) + "\n"


def defaults_for(seats: int) -> dict[str, object]:
    return {"garnets": [USUAL_GARNETS] * seats} | ({"tokens": 1} if seats == 2 else {})
