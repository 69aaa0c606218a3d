"""What two bids do: to stamina, to the oxen, to the round and to the match."""

from typing import Literal

from msgspec import Struct

from engines.core.view import Outcome

Pair = tuple[int, int]
"""A number for each seat."""

FORCES = (0, 1, 2, 3)
FULL_STAMINA = 40
SECOND_WIND = 10
EDGE = 3
TIES_TO_WIN = 3
ROUNDS_TO_WIN = 3
FOULS_TO_LOSE = 3


class Clash(Struct, frozen=True):
    """A row of the payoff table. `push` is toward seat 1's edge, and `fouler` is a seat."""

    stamina: Pair
    push: int = 0
    fouler: int | None = None


_SEAT_0_HIGHER = {
    (1, 0): Clash((+5, 0), push=1),
    (2, 0): Clash((-2, 0), push=2),
    (3, 0): Clash((-3, 0), fouler=0),
    (2, 1): Clash((0, -3), push=1),
    (3, 1): Clash((-3, -1), push=2),
    (3, 2): Clash((0, -5), push=1),
}

PAYOFFS: dict[Pair, Clash] = {
    **{(force, force): Clash((-force, -force)) for force in FORCES},
    **_SEAT_0_HIGHER,
    **{
        (low, high): Clash((row.stamina[1], row.stamina[0]), -row.push, None if row.fouler is None else 1)
        for (high, low), row in _SEAT_0_HIGHER.items()
    },
}


class Standing(Struct, frozen=True):
    """All that decides the rest of a match, between turns."""

    position: int = 0
    tie_streak: int = 0
    stamina: Pair = (FULL_STAMINA, FULL_STAMINA)
    wins: Pair = (0, 0)
    fouls: Pair = (0, 0)


class RoundEnd(Struct, frozen=True):
    """How a round ended, and the seat that won it or fouled."""

    how: Literal["push", "ties", "foul"]
    seat: int


class Shove(Struct, frozen=True):
    """The result of one turn. `reached` is where the push took the oxen, before any return to the middle."""

    standing: Standing
    reached: int
    spent: Pair
    """Each seat's stamina once the bids are paid for, before any second wind."""
    round_end: RoundEnd | None
    outcome: Outcome | None


def legal_forces(stamina: int) -> tuple[int, ...]:
    """Nobody may bid more than they have."""
    return FORCES[: stamina + 1]


def shove(before: Standing, bids: Pair) -> Shove:
    """Plays both bids of a turn."""
    clash = PAYOFFS[bids]
    spent = (_within_limits(before.stamina[0] + clash.stamina[0]), _within_limits(before.stamina[1] + clash.stamina[1]))
    reached = before.position + clash.push
    tie_streak = before.tie_streak + 1 if bids[0] == bids[1] and reached != 0 else 0

    round_end = _round_end(clash, reached, tie_streak)
    position, wins, fouls = reached, before.wins, before.fouls
    if round_end:
        position = tie_streak = 0
        if round_end.how == "foul":
            fouls = _one_more(fouls, round_end.seat)
        else:
            wins = _one_more(wins, round_end.seat)

    outcome = _outcome(wins, fouls, spent)
    stamina = (SECOND_WIND, SECOND_WIND) if outcome is None and spent == (0, 0) else spent
    return Shove(Standing(position, tie_streak, stamina, wins, fouls), reached, spent, round_end, outcome)


def _round_end(clash: Clash, reached: int, tie_streak: int) -> RoundEnd | None:
    ahead = 0 if reached > 0 else 1
    if abs(reached) > EDGE:
        return RoundEnd("push", ahead)
    if clash.fouler is not None:
        return RoundEnd("foul", clash.fouler)
    if tie_streak == TIES_TO_WIN:
        return RoundEnd("ties", ahead)
    return None


def _outcome(wins: Pair, fouls: Pair, stamina: Pair) -> Outcome | None:
    if ROUNDS_TO_WIN in wins:
        return Outcome((wins.index(ROUNDS_TO_WIN),), "rounds")
    if FOULS_TO_LOSE in fouls:
        return Outcome((1 - fouls.index(FOULS_TO_LOSE),), "fouls")
    if stamina.count(0) == 1:
        return Outcome((1 - stamina.index(0),), "stamina")
    return None


def _within_limits(stamina: int) -> int:
    return max(0, min(FULL_STAMINA, stamina))


def _one_more(pair: Pair, seat: int) -> Pair:
    return (pair[0] + 1, pair[1]) if seat == 0 else (pair[0], pair[1] + 1)
