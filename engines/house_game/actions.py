"""What a seat, or the dealer, may send in the House Game."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from engines.core.game import Action
from engines.house_game.fields import Label, Seat, Seats, Whole, Words
from engines.house_game.options import MOST_GARNETS
from engines.house_game.rounds import Round

MOST_ITEMS = 240


class Submit(Action):
    revisable: ClassVar[bool] = True
    type: Literal["submit"]
    answers: dict[str, Any]


class Give(Action):
    any_time: ClassVar[bool] = True
    secret: ClassVar[bool] = True
    type: Literal["give"]
    to: int
    garnets: int = Field(ge=1)


SeatAction = Submit | Give


class Open(Action):
    type: Literal["open"]
    round: Round
    planned: int | None = Field(None, ge=0)
    """Its place among the planned rounds. By default, that of the first unplayed one that is the same."""
    extra: bool = False
    """It is none of the planned rounds, even if it is the same as one."""


class Close(Action):
    type: Literal["close"]


class Finish(Action):
    type: Literal["finish"]
    winners: Seats = ()
    """Best first."""
    candidates: Seats = ()


class _Aside(Action):
    any_time: ClassVar[bool] = True


class Announce(_Aside):
    type: Literal["announce"]
    text: Words


class Tell(_Aside):
    secret: ClassVar[bool] = True
    type: Literal["tell"]
    seat: Seat
    text: Words


class Deal(_Aside):
    type: Literal["deal"]
    items: tuple[Label, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    each: int = Field(1, ge=1, le=MOST_ITEMS)
    seats: Seats | None = None


class Roll(_Aside):
    type: Literal["roll"]
    dice: int = Field(1, ge=1, le=50)
    sides: int = Field(6, ge=2, le=1000)


class Award(_Aside):
    type: Literal["award"]
    seat: Seat
    points: Whole = 0
    garnets: int = Field(0, ge=-MOST_GARNETS, le=MOST_GARNETS)
    public: bool = False

    @property
    def secret(self) -> bool:  # type: ignore[override]
        return not self.public


DealerAction = Open | Close | Finish | Announce | Tell | Deal | Roll | Award
