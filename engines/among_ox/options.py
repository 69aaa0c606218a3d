"""The options of Among Ox: who is a guest, the map, and the house rules."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from engines.core.game import GarnetOptions, TurnSeconds
from engines.core.labels import Label
from engines.core.reading import Input
from engines.core.text import Name, counted, isolated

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


def _tell_guests(guests: tuple[int, ...]) -> str:
    numbers = ", ".join(str(seat + 1) for seat in guests)
    return f"{'Seat' if len(guests) == 1 else 'Seats'} {numbers}" if guests else "None"


def _tell_garnets(garnets: tuple[int, ...] | None) -> str:
    if garnets is None:
        return "Private"
    return f"{garnets[0]} each" if len(set(garnets)) == 1 else ", ".join(map(str, garnets))


def _tell_map(territories: tuple[Territory, ...]) -> str:
    return ", ".join(f"{isolated(territory.name)} {territory.difficulty}" for territory in territories)


class AmongOptions(GarnetOptions):
    shown_first = ("turn_seconds", "tasks")

    guests: Annotated[
        tuple[int, ...],
        Label(
            "Guests",
            tell=_tell_guests,
            hint="A guest plays like anyone else, but cannot be the Elimination Candidate or pass garnets.",
        ),
    ]
    garnets: Annotated[
        tuple[Annotated[int, Field(ge=0, le=999)], ...],
        Label("Starting garnets", tell=_tell_garnets, item="seat"),
    ]
    map: Annotated[
        tuple[Territory, ...],
        Label(
            "The map",
            tell=_tell_map,
            item="territory",
            hint="A territory’s difficulty is the number of tokens that completes its task.",
        ),
    ] = POLUS
    tasks: Annotated[
        int,
        Field(ge=3, le=49),
        Label("Length", range(3, 50, 2), tell=lambda tasks: counted(tasks, "task")),
    ] = 17
    turn_seconds: TurnSeconds = 180
    completion: Annotated[
        Literal["each-token", "end-of-turn"],
        Label("A task completes", {"each-token": "As soon as it is full", "end-of-turn": "At the end of the turn"}),
    ] = "each-token"
    seize: Annotated[
        Literal["every-token", "last-token"],
        Label("The last seizer scores", {"every-token": "Each of their SEIZEs", "last-token": "The last SEIZE only"}),
    ] = "every-token"
    gatekeep_counts_own: Annotated[
        bool,
        Label("GATEKEEP counts", {False: "Other territories only", True: "Its own territory too"}),
    ] = False
    announce: Annotated[bool, Label("A failed task is", {False: "Kept secret", True: "Announced"})] = False
    reveal: Annotated[bool, Label("After the match, secrets are", {False: "Sealed for good", True: "Revealed"})] = False
    secret_garnets: Annotated[
        bool,
        Label("A sealed result shows", {True: "Only your own garnets", False: "Everyone’s garnets"}),
    ] = False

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
