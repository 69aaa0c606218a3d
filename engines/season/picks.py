"""Pairing the Elimination Candidates for their Death Matches.

Opponents that are given and not picked are not stored, so stored seasons depend on these rules staying as they are.
"""

from typing import TypeVar

from msgspec.structs import replace

from engines.season.progress import DeathMatch, Episode, Progress

P = TypeVar("P", bound=Progress)


def possible_opponents(season: Progress, candidate: int) -> tuple[int, ...]:
    """Those with no Token who are in no Death Match, unless picking them would leave another Candidate with nobody."""
    episode, others = season.episodes[-1], [player for player in _unpaired(season) if player != candidate]
    tokenless = tuple(player for player in others if player not in episode.holders)
    return tuple(player for player in tokenless if _can_all_pair({*others} - {player}, episode.to_pick)) or tokenless


def can_all_be_paired(season: Progress) -> bool:
    return _can_all_pair({*_unpaired(season)}, season.to_pick)


def paired(season: P, candidate: int, opponent: int) -> P:
    episode, match = season.episodes[-1], DeathMatch(candidate, opponent, season.names[opponent])
    to_pick = tuple(player for player in episode.to_pick if player not in match.players)
    return with_latest(season, replace(episode, to_pick=to_pick, death_matches=(*episode.death_matches, match)))


def settled(season: P) -> P:
    """A Candidate with nobody to pick gets the lowest-ranked Token holder. If a removal left none, they are spared."""
    for candidate in season.to_pick:
        if not possible_opponents(season, candidate):
            if holders := [player for player in season.episodes[-1].holders if player in _unpaired(season)]:
                return paired(season, candidate, holders[-1])
            return with_latest(season, replace(season.episodes[-1], to_pick=()))
    return season


def with_latest(season: P, episode: Episode) -> P:
    return replace(season, episodes=(*season.episodes[:-1], episode))


def _unpaired(season: Progress) -> list[int]:
    matched = {player for each in season.episodes[-1].death_matches if not each.cancelled for player in each.players}
    return [player for player in season.living if player not in matched]


def _can_all_pair(unpaired: set[int], to_pick: tuple[int, ...]) -> bool:
    """Candidates can face each other, so only an odd number of them with nobody else cannot."""
    return len(unpaired) % 2 == 0 or not unpaired <= {*to_pick}
