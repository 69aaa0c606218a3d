from engines.core.chance import SeededChance, commitment
from engines.core.match import Match
from engines.core.record import Record
from engines.core.selfplay import play_out


def bot_match(game, options, bots, seed):
    """A whole match between the named bots, one for each seat: its record, and how it ended."""
    chance = SeededChance(seed)
    match = start = Match.start(game, options, len(bots), chance)
    steps = []
    for step, after in play_out(start, [game.bots[name] for name in bots], seed):
        steps.append(step)
        match = after
    names = tuple(f"{name.title()} bot {seat + 1}" for seat, name in enumerate(bots))
    return Record(game, options, names, tuple(chance.drawn), tuple(steps), seed, commitment(seed)), match
