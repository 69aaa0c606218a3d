"""The public history of a bout. `commentary` tells it."""

from msgspec import Struct

from engines.core.view import Event, Outcome
from engines.ring_doctors.stats import Pair, Stance


class RoundScore(Struct, frozen=True):
    """A row of the scorecard, by seat: damage dealt, and knockdowns suffered."""

    round: int
    damage: Pair = (0, 0)
    knockdowns: Pair = (0, 0)


class BoutEvent(Event, frozen=True):
    """Each event names the fighters, so that it can be told without the rest of the view."""

    fighters: tuple[str, str]
    round: int


class Bell(BoutEvent, frozen=True, tag="bell"):
    """The start of a round. `first` attacks first."""

    die: int
    first: int
    is_last: bool


class Rotated(BoutEvent, frozen=True, tag="rotate"):
    segment: int
    seat: int
    stance: Stance


class Count(Struct, frozen=True):
    """The 3d6 of a fighter who is down. A total at or above `heart` counts them out."""

    dice: tuple[int, ...]
    total: int
    heart: int
    out: bool


class Attacked(BoutEvent, frozen=True, tag="attack", kw_only=True):
    """An attack by `seat`. Each of `dice` at or under `power` is a hit, and `soaked` of those did no damage."""

    segment: int
    seat: int
    timed_out: bool
    abilities: tuple[str | None, str | None]
    """By seat, the ability that took part in this attack."""
    dice: tuple[int, ...]
    power: int
    hits: int
    soaked: int
    damage: int
    heart_left: int
    knockdown: bool
    downs: int
    """The defender's knockdowns this round, with this one."""
    count: Count | None
    stoppage: str | None
    """`ko` or `tko`, if this attack ended the bout."""


class RoundOver(BoutEvent, frozen=True, tag="round-over"):
    score: RoundScore


class Ending(BoutEvent, frozen=True, tag="ending"):
    """`finish` is the punch that `finish_die` picked from the winner's table, after a KO or TKO."""

    segment: int
    outcome: Outcome
    damage_dealt: Pair
    finish_die: int | None
    finish: str | None
