"""The finishing order of a season that is over, and its records."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engines.season.progress import Exit, Progress
from engines.season.recap import Named, champion_of


class Finisher(NamedTuple):
    rank: int
    """From 1. Those whom one Main Match eliminated together share theirs."""
    player: Named
    exit: Exit | None


class Record(NamedTuple):
    most: int
    holders: tuple[Named, ...]


class Records(NamedTuple):
    """Each is None if nobody did it even once. A replacement gets no credit for what was done before them."""

    main_match_wins: Record | None
    death_matches_survived: Record | None
    times_candidate: Record | None


def finishing_order(season: Progress) -> list[Finisher]:
    champion = champion_of(season)
    assert champion is not None
    names = season.final[-1].names if season.final else season.names
    order = [Finisher(1, champion, None)]
    order += [Finisher(2, Named(place, names[place]), None) for place in season.living if place != champion.place]
    for gone in reversed(season.exits):
        above = order[-1]
        rank = above.rank if above.exit and _left_together(season, above.exit, gone) else len(order) + 1
        order.append(Finisher(rank, Named(gone.player, gone.name), gone))
    return order


def records(season: Progress) -> Records:
    episodes = season.episodes
    duels = [match.result for episode in episodes for match in episode.death_matches if match.result]
    return Records(
        _most(Named(place, episode.names[place]) for episode in episodes for place in episode.tokens),
        _most(Named(duel.winner, duel.names[duel.winner]) for duel in duels),
        _most(Named(place, episode.names[place]) for episode in episodes for place in episode.candidates),
    )


def _left_together(season: Progress, one: Exit, other: Exit) -> bool:
    return any({one.player, other.player} <= {*episode.eliminated} for episode in season.episodes)


def _most(players: Iterable[Named]) -> Record | None:
    counts = Counter(players)
    most = max(counts.values(), default=0)
    return Record(most, tuple(sorted(player for player in counts if counts[player] == most))) if most else None
