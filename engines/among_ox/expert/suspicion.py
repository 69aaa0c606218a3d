"""What a seat can guess of others' LAZEs, and of the tasks that they have failed."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from random import Random

from msgspec import Struct

from engines.among_ox.history import Placed
from engines.among_ox.tokens import FACES, Token, TrueToken
from engines.among_ox.view import SeatView

_TABLES = {0.03: 0.3, 0.07: 0.45, 0.15: 0.17, 0.3: 0.08}
"""How likely a table is to laze each share of its tokens. One LAZE in every hand would be a third."""
_FALSE_REBUKE = 1.5
"""A REBUKE is the favourite disguise, since it keeps real ones away."""


class Mood(Struct, frozen=True):
    """One guess at how much the others laze, with the chance that each completed task has then failed."""

    lazing: float
    failures: tuple[float, ...]


def moods(view: SeatView, mind: Random, count: int) -> list[Mood]:
    """A sample of guesses, in which each is as common as it is likely after the verdicts announced."""
    tasks = list(zip(remembered_tasks(view), (task.failed for task in view.completed), strict=True))
    guesses, weights = [], []
    for lazing, prior in _TABLES.items():
        odds = [(failure_chance(tokens, lazing), failed) for tokens, failed in tasks]
        guesses.append(Mood(lazing, tuple(chance if failed is None else float(failed) for chance, failed in odds)))
        # The floor keeps a verdict that no guess explains from ruling them all out.
        fits = (max(1e-3, chance if failed else 1 - chance) for chance, failed in odds if failed is not None)
        weights.append(prior * prod(fits))
    return mind.choices(guesses, weights, k=count)


def laze_chance(token: Token, lazing: float) -> float:
    if isinstance(token, TrueToken):
        return float(token.laze)
    return lazing * _FALSE_REBUKE if token.face == "REBUKE" else lazing


def failure_chance(tokens: Sequence[Token], lazing: float, unseen: int = 0) -> float:
    """The chance that a task fails with `tokens` and that many more, of any face."""
    no_rebuke = (1 - (1 - lazing) / len(FACES)) ** unseen
    nor_laze = ((1 - lazing) * (1 - 1 / len(FACES))) ** unseen
    for token in tokens:
        laze = laze_chance(token, lazing)
        no_rebuke *= laze if token.face == "REBUKE" else 1
        nor_laze *= 0 if token.face == "REBUKE" else 1 - laze
    return no_rebuke - nor_laze


def remembered_tasks(view: SeatView) -> list[list[Token]]:
    """The tokens of each completed task, with this seat's own as they really were."""
    lazes = {(laze.turn, laze.where, laze.face) for laze in view.my_lazes}
    mine: defaultdict[int, list[Token]] = defaultdict(list)
    for event in view.history:
        if isinstance(event, Placed) and event.seat == view.seat:
            for landing in event.tokens:
                key = event.turn, landing.where, landing.face
                mine[landing.territory].append(TrueToken(view.seat, landing.face, key in lazes))
                lazes.discard(key)
    return [
        [mine[task.territory].pop(0) if token.seat == view.seat else token for token in task.tokens]
        for task in view.completed
    ]
