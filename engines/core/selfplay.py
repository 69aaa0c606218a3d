"""Bots playing a match among themselves."""

from collections.abc import Iterator, Sequence
from random import Random

from engines.core.chance import SeededChance
from engines.core.game import Bot
from engines.core.match import Act, Match
from engines.core.record import Step


def play_out(match: Match, bots: Sequence[Bot], seed: str) -> Iterator[tuple[Step, Match]]:
    """Each step from `match` to its end, with the match after it. The same seed gives the same play."""
    # The bots' own randomness is kept apart from the match's, so that neither can predict the other.
    minds = [Random(f"{seed}/seat {seat}") for seat in range(match.seats)]
    while match.outcome is None:
        seat = match.turn.awaited[0]
        entry = Act(seat, bots[seat](match.view(seat), minds[seat]))
        chance = SeededChance(seed, match.draws)
        match = match.after(entry, chance)
        yield Step(entry, tuple(chance.drawn)), match
