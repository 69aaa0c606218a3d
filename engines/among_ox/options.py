"""The options of Among Ox: who is a guest, the map, and the house rules."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from engines.core.game import GarnetOptions, TurnSeconds
from engines.core.reading import Input
from engines.core.text import Name

FEWEST_PLAYERS = 3
USUAL_GARNETS = 6
SOLITAIRE_DIFFICULTY = 3
"""At this difficulty or less, one hand completes a task with no risk from anyone's LAZE."""


class Territory(Input):
    name: Name
    difficulty: int = Field(ge=2, le=12)


POLUS = (
    Territory(name="Dropship", difficulty=5),
    Territory(name="Storage", difficulty=6),
    Territory(name="Electrical", difficulty=6),
    Territory(name="Office", difficulty=7),
    Territory(name="O2", difficulty=8),
    Territory(name="Laboratory", difficulty=9),
)


class AmongOptions(GarnetOptions):
    guests: tuple[int, ...]
    garnets: tuple[Annotated[int, Field(ge=0, le=999)], ...]
    map: tuple[Territory, ...] = POLUS
    tasks: int = Field(17, ge=3, le=49)
    turn_seconds: TurnSeconds = 180
    completion: Literal["each-token", "end-of-turn"] = "each-token"
    seize: Literal["every-token", "last-token"] = "every-token"
    gatekeep_counts_own: bool = False
    announce: bool = False
    reveal: bool = False
    secret_garnets: bool = False

    @property
    def hides_garnets(self) -> bool:
        """Whether the result leaves out other seats' garnets."""
        return self.secret_garnets and not self.reveal

    @property
    def solitaire(self) -> list[str]:
        """The territories that are too easy for there to be any bluffing."""
        return [territory.name for territory in self.map if territory.difficulty <= SOLITAIRE_DIFFICULTY]

    @field_validator("guests")
    @classmethod
    def _leave_enough_players(cls, guests: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        seats = _seats(info)
        if not all(0 <= seat < seats for seat in guests) or len(set(guests)) < len(guests):
            context = {"last": seats - 1, "for_a_form": f"must be among seats 1 to {seats}"}
            raise PydanticCustomError("seat_numbers", "must be different seat numbers from 0 to {last}", context)
        if seats - len(guests) < FEWEST_PLAYERS:
            raise ValueError(f"at least {FEWEST_PLAYERS} seats must be players")
        return tuple(sorted(guests))

    @field_validator("garnets")
    @classmethod
    def _one_for_each_seat(cls, garnets: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if len(garnets) != _seats(info):
            raise ValueError(f"must have one number for each of the {_seats(info)} seats")
        return garnets

    @field_validator("map")
    @classmethod
    def _six_territories(cls, territories: tuple[Territory, ...]) -> tuple[Territory, ...]:
        if len(territories) != len(POLUS):
            raise ValueError(f"must have {len(POLUS)} territories")
        if len({territory.name.casefold() for territory in territories}) < len(POLUS):
            raise ValueError("two territories have the same name")
        return territories

    @field_validator("tasks")
    @classmethod
    def _odd(cls, tasks: int) -> int:
        if tasks % 2 == 0:
            raise ValueError("must be odd, so that there is always a majority")
        return tasks


def defaults_for(seats: int) -> dict[str, list[int]]:
    """The defaults that depend on the seat count."""
    players = max(FEWEST_PLAYERS, seats - seats // 2)
    return {"guests": list(range(players, seats)), "garnets": [USUAL_GARNETS] * seats}


def _seats(info: ValidationInfo) -> int:
    assert info.context is not None
    seats: int = info.context["seats"]
    return seats
