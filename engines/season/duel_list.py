"""The public list of duels: what is on it, what is spent, and what a duel's game is drawn from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engines.season import bans, draws, entries, seed_chain
from engines.season.draws import Playable
from engines.season.progress import DrawnGame, DuelDraw, DueMatch, Progress


class DuelList(NamedTuple):
    season: Progress
    games: Sequence[Playable]
    """By title."""
    in_play: Sequence[str]
    """The titles of the games of the matches that are open."""

    @classmethod
    def of(cls, season: Progress, own: Iterable[Playable] = (), in_play: Iterable[str] = ()) -> "DuelList":
        """If the list had only a host's own games, and those went with their identity, it has every game."""
        games = draws.chosen_games(season, duels=True, own=own) or draws.all_games(duels=True)
        return cls(season, sorted(games, key=lambda game: (game.title, game.key)), tuple(in_play))

    @property
    def titles(self) -> dict[str, str]:
        """By key."""
        return {game.key: game.title for game in self.games}

    @property
    def unopened(self) -> list[DueMatch]:
        """The duels that are due, and have not been opened."""
        season = self.season
        return [] if season.stage == "main-match" else [each for each in season.due_matches if each not in season.open]

    def draw_of(self, match: DueMatch) -> DuelDraw | None:
        """The draw that holds for a match. One that counts on a game which has left the list does not."""
        draw = bans.latest(self.season, match)
        if draw is None:
            return None
        needed = {draw.result.game} if draw.result else {*draw.games}
        return draw if needed <= self.titles.keys() else None

    def result_of(self, match: DueMatch) -> DrawnGame | None:
        draw = self.draw_of(match)
        return draw.result if draw else None

    def to_ban(self, match: DueMatch) -> tuple[int, ...]:
        draw = self.draw_of(match) if match not in self.season.open else None
        return draw.to_ban if draw else ()

    def fresh(self, among: Iterable[str]) -> list[str]:
        """Returns the least played of these keys. A game that is being played, or is drawn to be, counts as played."""
        results = map(self.result_of, self.unopened)
        plays = draws.plays(self.season) + Counter([*self.in_play, *(each.title for each in results if each)])
        titles = self.titles
        counts = {key: plays[titles[key]] for key in among}
        fewest = min(counts.values())
        return [key for key, count in counts.items() if count == fewest]

    def opening(self, match: DueMatch) -> entries.BansOpened:
        """Both duellists get as many bans as the other, and together fewer than there are games."""
        tried = bans.spent_tries(self.season, match)
        untried = [game.key for game in self.games if game.title not in tried]
        games = self.fresh(untried or self.titles)
        each = min(self.season.format.duel_bans, (len(games) - 1) // 2)
        return entries.BansOpened(tuple(games), each, match.candidate)

    def drawing(self, match: DueMatch, secret: str) -> entries.GameDrawn:
        """It leaves out what a Death Match beside it has drawn meanwhile, unless the bans have left nothing else."""
        unbanned = bans.under_way(self.season, match).unbanned
        left = self.fresh(unbanned)
        seed = seed_chain.seed_of(secret, self.season.seeds_used + 1)
        title = self.titles[seed_chain.drawn_by(seed, left)]
        return entries.GameDrawn(seed, title, tuple(game for game in unbanned if game not in left), match.candidate)
