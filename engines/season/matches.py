"""Between a season and the games: the table that a match is played at, and what its outcome posts.

What a result pays or awards is decided here, once, and stored in its entry. So a change here alters no past season.
"""

from collections.abc import Sequence

from engines.core.catalogue import games
from engines.core.contests import DuelGame, MainMatchGame
from engines.core.errors import RulesError
from engines.core.game import AnyGame
from engines.core.text import counted
from engines.core.view import Outcome
from engines.season import entries
from engines.season.ledger import MOST_AT_ONCE
from engines.season.state import Season

DEATH_MATCH_PRIZE = 2
FINAL_WINS = 2


def games_for(season: Season) -> tuple[AnyGame, ...]:
    """What the match that is due may be, in the catalogue's order. The first is the usual one."""
    part = MainMatchGame if season.stage == "main-match" else DuelGame
    return tuple(game for game in games().values() if isinstance(game, part))


def guest_counts(season: Season, game: AnyGame | None = None) -> range:
    """How many guests the match that is due may have, at `game` or the usual one."""
    if season.stage != "main-match":
        return range(1)
    players, seats = len(season.living), (game or games_for(season)[0]).seat_counts
    return range(max(0, seats[0] - players), seats[-1] - players + 1)


def fixed_options(season: Season, guests: int, game: AnyGame | None = None) -> dict[str, list[int]]:
    """The options that the season decides. Its contenders have the first seats, in order, and guests the rest."""
    game = game or games_for(season)[0]
    if not (counts := guest_counts(season, game)):
        raise RulesError(f"{game.title} has too few seats for everyone.")
    if guests not in counts:
        allowed = f"{counts[0]} to {counts[-1]} guests" if len(counts) > 1 else counted(counts[0], "guest")
        raise RulesError(f"This match can have {allowed}.")
    if season.stage == "main-match" and isinstance(game, MainMatchGame):
        return game.main_match_options(_brought(season), guests)
    return {}


def result_of(season: Season, game: AnyGame, outcome: Outcome, names: Sequence[str], replay: str) -> entries.AnyEntry:
    """The entry that the finished match posts. `names` is by seat. Raises RulesError."""
    players = season.contenders
    if not outcome.winners:
        return entries.MatchVoided(game.title, "drawn" if outcome.reason == "draw" else "abandoned", replay)
    if season.stage in ("death-match", "final") and isinstance(game, DuelGame):
        return duel_result(season, game.title, players[game.duel_winner(outcome)], replay)
    if season.stage != "main-match" or not isinstance(game, MainMatchGame):
        raise RulesError("That is not what comes next in the season.")
    standings = game.standings(outcome)
    return main_match_result(
        season,
        game.title,
        tokens=[players[seat] for seat in standings.tokens if seat < len(players)],
        candidate=players[standings.candidate],
        garnets=[(players[seat], standings.garnets[seat] - had) for seat, had in enumerate(_brought(season))],
        guest_prizes=[names[seat] for seat in standings.tokens if seat >= len(players)],
        replay=replay,
    )


def main_match_result(
    season: Season,
    game_title: str,
    tokens: Sequence[int],
    candidate: int,
    garnets: Sequence[tuple[int, int]],
    *,
    guest_prizes: Sequence[str] = (),
    replay: str | None = None,
) -> entries.MainMatchEnded:
    """`tokens` is best first, and `garnets` pairs players with their gain or loss. `rules.after` checks the entry."""
    can_pick = any(player != candidate and player not in tokens for player in season.living)
    opponent = tokens[-1] if tokens and not can_pick else None
    return entries.MainMatchEnded(
        game_title, tuple(tokens), candidate, tuple(garnets), tuple(guest_prizes), replay, opponent
    )


def duel_result(season: Season, game_title: str, winner: int, replay: str | None = None) -> entries.DuelEnded:
    """The result of the Death Match, or the game of the final, that is due. `rules.after` checks the entry."""
    if season.stage == "final":
        champion = season.final_wins(winner) + 1 >= FINAL_WINS
        return entries.DuelEnded(game_title, winner, replay, prize=0, forfeit=0, champion=champion)
    forfeit = sum(season.cast[player].garnets for player in season.contenders if player != winner)
    return entries.DuelEnded(game_title, winner, replay, prize=DEATH_MATCH_PRIZE, forfeit=forfeit, champion=False)


def _brought(season: Season) -> list[int]:
    """A table has room for only so many garnets. Any more stay in the ledger."""
    return [min(season.cast[player].garnets, MOST_AT_ONCE) for player in season.contenders]
