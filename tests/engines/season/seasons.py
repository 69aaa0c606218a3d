"""Seasons for tests, made entry by entry."""

from engines.season import rules, telling
from engines.season.entries import DuelEnded, Joined, MainMatchEnded, Picked
from engines.season.state import Season

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", *"MNOPQRSTUVWX")


def after(season, *entries):
    for entry in entries:
        season = rules.after(season, entry, 0.0)
    return season


def cast(players=4, garnets=6):
    return after(Season(), *(Joined(name, garnets) for name in NAMES[:players]))


def main(tokens=(0, 1), candidate=3, garnets=(), candidates=None, eliminated=()):
    candidates = (candidate,) if candidates is None else candidates
    return MainMatchEnded("Among Ox", tokens, candidates, garnets, eliminated=eliminated)


def won(winner):
    return DuelEnded("Oxing Ring", winner)


def at_death_match():
    """Di, the Candidate, against Cy."""
    return after(cast(), main(), Picked(2))


def at_final():
    """Ada against Bo."""
    return after(at_death_match(), won(2), main(candidate=2), won(1))


def purses(season):
    return list(season.balances)


def pairs(season):
    """Who plays each match that is due."""
    return [match.players for match in season.due_matches]


def told(season, entry):
    return " ".join(line.text for line in telling.tell(season, entry, after(season, entry)))
