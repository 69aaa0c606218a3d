"""What a seat may send in Among Ox."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.among_ox.tokens import Face
from engines.core.game import Action
from engines.core.reading import Input


class Swap(Action):
    type: Literal["swap"]
    seats: tuple[int, int]


class Draw(Action):
    secret: ClassVar[bool] = True
    type: Literal["draw"]


class Mulligan(Action):
    secret: ClassVar[bool] = True
    type: Literal["mulligan"]


class Placement(Input):
    token: Face
    territory: int = Field(ge=0, le=5)
    disguise: Face | None = None


class Place(Action):
    type: Literal["place"]
    tokens: tuple[Placement, ...] = Field(max_length=3)


class Give(Action):
    any_time: ClassVar[bool] = True
    secret: ClassVar[bool] = True
    type: Literal["give"]
    to: int
    garnets: int = Field(ge=1)


AnyAction = Swap | Draw | Mulligan | Place | Give
