"""Bots playing a match among themselves."""

from collections.abc import Iterator, Sequence
from random import Random

from engines.core.chance import SeededChance, commitment
from engines.core.game import AnyGame, Bot, Options
from engines.core.match import Act, Match
from engines.core.record import Record, Step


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


def bot_match(game: AnyGame, options: Options, bots: Sequence[str], seed: str) -> tuple[Record, Match]:
    """A whole match between the named bots, one for each seat: its record, and how it ended."""
    chance = SeededChance(seed)
    match = start = Match.start(game, options, len(bots), chance)
    steps = []
    for step, after in play_out(start, [game.bots[name] for name in bots], seed):
        steps.append(step)
        match = after
    names = tuple(f"{name.title()} bot {seat + 1}" for seat, name in enumerate(bots))
    return Record(game, options, names, tuple(chance.drawn), tuple(steps), seed, commitment(seed)), match
