"""The options of Oxing Ring, and what a player may send."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core.game import Action, Options, TurnSeconds


class OxingOptions(Options):
    turn_seconds: TurnSeconds = 60


class Bid(Action):
    type: Literal["bid"]
    force: int = Field(ge=0, le=3)


class Resign(Action):
    any_time: ClassVar[bool] = True
    type: Literal["resign"]
