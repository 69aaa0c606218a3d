"""What tokens would score if their task ended now. It is worked out from a view, so it gives no secret away."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from engines.among_ox.options import AmongOptions
from engines.among_ox.tokens import Face, Token, TrueToken, fails, score


class Forecast(Struct, frozen=True):
    """What any placement of a hand would score, as tables, so that a page can look it up without knowing the rules."""

    points: tuple[dict[str, tuple[int, ...] | None], ...]
    """By territory, and lastly for one that has just been emptied. A key is the sorted first letters of the kinds put
    there, such as "HL" for a HUG and a LAZE. Its value is their points in that order, or None if the task would fail.
    """
    gatekeep: tuple[int, ...]
    """A GATEKEEP's points, by the number of other territories that are empty. The rest of the hand can change that."""
    invest: tuple[int, ...]
    """An INVEST's points, by the number of tasks that the same hand has already made succeed."""


def points_now(tokens: Sequence[Token], empty: int, successes: int, options: AmongOptions) -> tuple[int, ...] | None:
    """As `score`, but None if the task would fail."""
    return None if fails(tokens) else score(tokens, empty, successes, options)


def forecast(
    seat: int, hand: Sequence[Face], territories: Sequence[tuple[Token, ...]], successes: int, options: AmongOptions
) -> Forecast:
    """`successes` includes the next task to complete."""
    lots = _lots(seat, hand)

    def table(held: tuple[Token, ...]) -> dict[str, tuple[int, ...] | None]:
        empty = territories.count(()) - (not held and () in territories)
        scored = {key: points_now(held + lot, empty, successes, options) for key, lot in lots.items()}
        return {key: points and points[len(held) :] for key, points in scored.items()}

    def alone(face: Face, empty: int, earlier: int) -> int:
        return score([Token(seat, face)], empty, successes + earlier, options)[0]

    # All the empty territories share one table.
    tables = {held: table(held) for held in {*territories, ()}}
    return Forecast(
        points=tuple(tables[held] for held in (*territories, ())),
        gatekeep=tuple(alone("GATEKEEP", empty, 0) for empty in range(len(territories))),
        invest=tuple(alone("INVEST", 0, earlier) for earlier in range(len(hand))),
    )


def _lots(seat: int, hand: Sequence[Face]) -> dict[str, tuple[TrueToken, ...]]:
    """Each choice of tokens that could go into one task, with or without a LAZE."""
    lots = {}
    for size in range(1, len(hand) + 1):
        for faces in combinations(hand, size):
            for laze in (None, *range(size)):
                tokens = (TrueToken(seat, face, place == laze) for place, face in enumerate(faces))
                lot = tuple(sorted(tokens, key=lambda token: token.kind))
                lots["".join(token.kind[0] for token in lot)] = lot
    return lots
