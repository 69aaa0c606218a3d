"""Action tokens, and what a completed task is worth."""

from collections.abc import Sequence
from typing import Final, Literal, get_args

from msgspec import Struct

from engines.among_ox.options import AmongOptions

Face = Literal["ASSORT", "GATEKEEP", "HUG", "INVEST", "MULTIPLY", "REBUKE", "SEIZE"]
FACES: Final[tuple[Face, ...]] = get_args(Face)
LAZE: Final = "LAZE"


class Token(Struct, frozen=True):
    """A token as everyone sees it."""

    seat: int
    face: Face

    @property
    def kind(self) -> str:
        return self.face


class TrueToken(Token, frozen=True):
    """A token as it really is. A LAZE fills a space, and its face does nothing."""

    laze: bool

    @property
    def kind(self) -> str:
        return LAZE if self.laze else self.face

    @property
    def shown(self) -> Token:
        return Token(self.seat, self.face)


def fails(tokens: Sequence[Token]) -> bool:
    kinds = {token.kind for token in tokens}
    return LAZE in kinds and "REBUKE" not in kinds


def score(tokens: Sequence[Token], empty: int, successes: int, options: AmongOptions) -> tuple[int, ...]:
    """Each token's points in a task that succeeds.

    `empty` counts the other territories that are empty, and `successes` the successful tasks, this one included.
    """
    kinds = [token.kind for token in tokens]
    count = {kind: kinds.count(kind) for kind in kinds}
    worth = {
        "ASSORT": list(count.values()).count(1),
        "GATEKEEP": 2 * (empty + options.gatekeep_counts_own),
        "HUG": len({token.seat for token in tokens}),
        "INVEST": (successes + 1) // 2,
        "MULTIPLY": kinds.count("MULTIPLY") - 1,
        "REBUKE": 3 if LAZE in count else 0,
        "SEIZE": 0,
        LAZE: -3,
    }
    points = [worth[kind] for kind in kinds]
    if seizes := [place for place, kind in enumerate(kinds) if kind == "SEIZE"]:
        for place in seizes if options.seize == "every-token" else seizes[-1:]:
            if tokens[place].seat == tokens[seizes[-1]].seat:
                points[place] = 5
    return tuple(points)
