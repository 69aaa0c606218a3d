"""The options of Ring Doctors, and what a boxer may send."""

from typing import ClassVar, Literal

from pydantic import Field

from engines.core.game import Action, Options, TurnSeconds
from engines.ring_doctors.cards import Card
from engines.ring_doctors.corner import Rules, Tko
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.stats import Stance


class BoutOptions(Options):
    turn_seconds: TurnSeconds = 30
    fighters: tuple[Card, Card] = (ROSTER["dubois"].card, ROSTER["parker"].card)
    rounds: int = Field(default=12, ge=1, le=12)
    knockdown_hits: int = Field(default=5, ge=2, le=10)
    ko_heart: int = Field(default=18, ge=0, le=18)
    tko: Tko = "two-each"

    @property
    def rules(self) -> Rules:
        return Rules(self.rounds, self.knockdown_hits, self.ko_heart, self.tko)


class Rotate(Action):
    type: Literal["rotate"]
    stance: Stance


class Attack(Action):
    type: Literal["attack"]
    hold: bool = False


class Hold(Action):
    type: Literal["hold"]


class Resign(Action):
    any_time: ClassVar[bool] = True
    type: Literal["resign"]


BoutAction = Rotate | Attack | Hold | Resign
