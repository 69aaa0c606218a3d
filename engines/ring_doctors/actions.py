"""The options of Ring Doctors, and what a boxer may send."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engines.core.game import Action, Options, TurnSeconds
from engines.core.labels import Label
from engines.ring_doctors.cards import Card
from engines.ring_doctors.corner import Rules, Tko
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.stats import Stance


class BoutOptions(Options):
    turn_seconds: TurnSeconds = 30
    fighters: tuple[Card, Card] = (ROSTER["dubois"].card, ROSTER["parker"].card)
    rounds: Annotated[int, Field(ge=1, le=12), Label("Rounds", range(1, 13))] = 12
    knockdown_hits: Annotated[int, Field(ge=2, le=10), Label("Knockdown at", range(2, 11), "{} hits".format)] = 5
    ko_heart: Annotated[
        int,
        Field(ge=0, le=18),
        Label("The count can end it", range(19), lambda heart: f"At {heart} Heart or less" if heart else "Never"),
    ] = 18
    tko: Annotated[
        Tko,
        Label("TKO over two rounds", {"two-each": "Down twice in each", "one-each": "Down once in each"}),
    ] = "two-each"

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
