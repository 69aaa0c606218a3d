"""Samples of what the board really holds, and of how it will fill."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, cycle
from random import Random

from msgspec import Struct

from engines.among_ox.expert.suspicion import Mood, laze_chance
from engines.among_ox.rules import HAND
from engines.among_ox.tokens import FACES, TrueToken
from engines.among_ox.view import SeatView

_CROWDING = 0.3
"""How often a token goes to the busier of two territories, as people's do, rather than anywhere."""

Moment = tuple[int, int]
"""As a token lands: how many other territories are empty, and how many more tasks have been completed."""


class Future(Struct, frozen=True):
    """One sample. All but `failed` is by territory."""

    failed: int
    """How many of the completed tasks failed."""
    held: list[list[TrueToken]]
    coming: list[list[TrueToken]]
    """The others' next tokens there, until there are enough for a whole task or the match ends."""
    moments: list[list[Moment]]


def landings(view: SeatView, mind: Random) -> Iterator[tuple[int, int, int, int]]:
    """A guess at each token from this turn to the last: its seat, its territory, and the two parts of its `Moment`."""
    sizes = [territory.difficulty for territory in view.territories]
    counts = [len(territory.tokens) for territory in view.territories]
    places, chance, done, left = len(sizes), mind.random, 0, view.rules.tasks - view.tasks_completed
    for seat in chain(view.order[view.order.index(view.seat) :], cycle(view.next_order)):
        for _ in range(HAND):
            place = int(chance() * places)
            if chance() < _CROWDING and counts[other := int(chance() * places)] > counts[place]:
                place = other
            counts[place] += 1
            yield seat, place, counts.count(0), done
            if counts[place] == sizes[place]:
                counts[place] = 0
                done += 1
                if done == left:
                    return


def future(view: SeatView, mood: Mood, mind: Random) -> Future:
    chance = mind.random
    held = [
        [TrueToken(token.seat, token.face, chance() < laze_chance(token, mood.lazing)) for token in territory.tokens]
        for territory in view.territories
    ]
    sample = Future(sum(chance() < each for each in mood.failures), held, [[] for _ in held], [[] for _ in held])
    wanted = [territory.difficulty for territory in view.territories]
    for seat, place, empty, done in landings(view, mind):
        if seat != view.seat and wanted[place]:
            sample.coming[place].append(_tokens(seat, chance() < mood.lazing)[int(chance() * len(FACES))])
            sample.moments[place].append((empty, done))
            wanted[place] -= 1
            if not any(wanted):
                break
    return sample


@cache
def _tokens(seat: int, laze: bool) -> tuple[TrueToken, ...]:
    return tuple(TrueToken(seat, face, laze) for face in FACES)
