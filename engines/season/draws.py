"""Which games a season can draw, and which Main Match one that runs itself draws."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from engines.core.catalogue import games
from engines.core.errors import RulesError
from engines.core.listing import listed_games
from engines.core.presets import is_own, preset_key
from engines.core.text import tidy
from engines.season.progress import CALLED_OFF, FEWEST_PLAYERS, TAKEN_BACK, Progress

NOT_SPENT = (CALLED_OFF, TAKEN_BACK, "abandoned", "missed")
"""A match that ends in one of these ways is played again with the same game, so a host cannot get another by it."""


class Playable(NamedTuple):
    """A game that needs no dealer. Its `key` is the one that the API lists."""

    key: str
    title: str
    seats: range

    def can_be(self, *, duel: bool) -> bool:
        """Whether it can be a duel, or else whether it can be a Main Match."""
        return 2 in self.seats if duel else self.seats[-1] >= FEWEST_PLAYERS


@cache
def playable() -> Mapping[str, Playable]:
    found = {}
    for each in listed_games().values():
        key = preset_key(each.game.key, each.preset) if each.preset else each.key
        if not each.is_blank:
            found[key] = Playable(key, each.title, each.seats)
    return found


def all_games(*, duels: bool) -> list[Playable]:
    """Every game that can be a duel, or else every one that can be a Main Match."""
    return [each for each in playable().values() if each.can_be(duel=duels)]


def chosen_games(season: Progress, *, duels: bool, own: Iterable[Playable] = ()) -> list[Playable]:
    """Of the hosts' own games it has only those among `own`, since a Main Match's is secret until it is drawn."""
    keys, known = season.format.duels if duels else season.format.main_matches, _with(own)
    return all_games(duels=duels) if keys is None else [known[key] for key in keys if key in known]


def own_keys(season: Progress, *, duels: bool) -> list[str]:
    """The keys of the hosts' own games on a list."""
    return list(filter(is_own, (season.format.duels if duels else season.format.main_matches) or ()))


def checked_list(keys: Sequence[str], *, duels: bool, own: Iterable[Playable] = ()) -> tuple[str, ...]:
    """Returns a host's list without its repeats. Raises RulesError."""
    known = _with(own)
    if not keys:
        raise RulesError(f"Choose at least one game for the {'duels' if duels else 'Main Matches'}.")
    for key in keys:
        if key in games() and key not in playable():
            raise RulesError(f'"{key}" needs a dealer. Name one of its ready-made games instead.')
        if is_own(key) and key not in known:
            raise RulesError("One of those is not among your saved games. It may have been deleted.")
        if key not in known:
            raise RulesError(f'There is no game "{tidy(key)[:60]}". Use the keys that GET /games lists.')
        if not known[key].can_be(duel=duels):
            why = "is not for two, so it cannot be a duel" if duels else "is only for two, so it cannot be a Main Match"
            raise RulesError(f"{known[key].title} {why}.")
    return tuple(dict.fromkeys(keys))


def plays(season: Progress) -> Counter[str]:
    """How often each game has been spent, by its title."""
    return Counter(match.game for match in season.matches if match.why_void not in NOT_SPENT)


def draw(season: Progress, seed: str, own: Iterable[Playable] = ()) -> Playable:
    """The game for the Main Match that is due.

    It is one of the least played that fit the table. If nothing on the list fits, any game that does may be drawn.
    """
    seats, listed, played = len(season.living), chosen_games(season, duels=False, own=own), plays(season)
    fitting = [game for game in listed if seats in game.seats]
    fitting = fitting or [game for game in all_games(duels=False) if seats in game.seats]
    fewest_plays = min(played[game.title] for game in fitting)
    fresh = [game for game in listed if played[game.title] <= fewest_plays]

    def preference(game: Playable) -> tuple[int, str]:
        others = [each for each in fresh if each != game]
        return -_tables_served(others, seats - 1), lot(seed, f"{fewest_plays} {game.key}")

    return min((game for game in fitting if played[game.title] == fewest_plays), key=preference)


def lot(seed: str, ticket: str) -> str:
    """Sorts tickets in an order that nobody can foresee without the seed, and that is the same each time."""
    return hashlib.sha256(f"{seed} {ticket}".encode()).hexdigest()


def _with(own: Iterable[Playable]) -> Mapping[str, Playable]:
    return {**playable(), **{game.key: game for game in own}}


def _tables_served(available: Sequence[Playable], largest: int) -> int:
    """How many of the table sizes from `largest` down can each have a different one of these games."""
    left = sorted(available, key=lambda game: -game.seats[0])
    for seats in range(largest, FEWEST_PLAYERS - 1, -1):
        # The game that will be the first to stop fitting is the one to use up.
        game = next((game for game in left if seats in game.seats), None)
        if game:
            left.remove(game)
    return len(available) - len(left)
