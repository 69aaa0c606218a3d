"""The public history of a match, and its telling in plain words."""

from collections.abc import Sequence

from msgspec import Struct

from engines.among_ox.ending import Ranking
from engines.among_ox.tokens import Face, Token
from engines.core.text import isolated, listed
from engines.core.view import Event, Outcome


class NewCycle(Event, frozen=True, tag="cycle"):
    cycle: int
    order: tuple[int, ...]


class Swapped(Event, frozen=True, tag="swap"):
    turn: int
    seat: int
    seats: tuple[int, int]


class Landing(Struct, frozen=True):
    face: Face
    territory: int
    where: str


class Placed(Event, frozen=True, tag="place"):
    """`forced` is a move that the clock or the host made."""

    turn: int
    seat: int
    tokens: tuple[Landing, ...]
    forced: bool


class Completed(Event, frozen=True, tag="task"):
    """`face_points` is what each token scored if nobody lazed, here or before. `failed` is None unless announced."""

    number: int
    of: int
    territory: int
    where: str
    tokens: tuple[Token, ...]
    face_points: tuple[int, ...]
    failed: bool | None
    face_totals: tuple[int, ...]
    """By seat, the sum of `face_points` over this task and all before it."""


class Ending(Event, frozen=True, tag="ending"):
    outcome: Outcome


def tell(event: Event, names: Sequence[str], by_host: bool = False) -> str:
    """`by_host` says that a forced move was the host's doing, and not the clock's."""
    match event:
        case NewCycle(cycle, order):
            return f"Cycle {cycle}: {', '.join(names[seat] for seat in order)}."
        case Swapped(turn, seat, (one, other)):
            return f"Turn {turn}: {names[seat]} gave up a token to swap {names[one]} and {names[other]} next cycle."
        case Placed(turn, seat, tokens, forced):
            landed = listed([f"{token.face} in {isolated(token.where)}" for token in tokens])
            cause = "was forced to move, and " if by_host else "ran out of time, and "
            return f"Turn {turn}: {names[seat]} {cause if forced else ''}placed {landed}."
        case Completed(number, of, _, where, held, _, failed):
            verdict = {None: "is complete", True: "has failed", False: "has succeeded"}[failed]
            faces = ", ".join(f"{token.face} ({names[token.seat]})" for token in held)
            return f"Task {number} of {of} {verdict} in {isolated(where)}: {faces}."
        case Ending(Ranking() as outcome):
            most = (
                "Most tasks failed, so sabotage" if outcome.reason == "sabotage" else "Most tasks succeeded, so points"
            )
            return (
                f"{most} decided it. {listed([names[seat] for seat in outcome.winners])} win Tokens of Life,"
                f" and {names[outcome.candidate]} is the Elimination Candidate."
            )
    return "The match is abandoned, with no winner."
