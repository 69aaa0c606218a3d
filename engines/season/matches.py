"""Between a season and the games: the table that a match is played at, and what its outcome posts."""

from collections.abc import Sequence

from engines.among_ox import GAME as MAIN_GAME
from engines.among_ox.ending import Ranking
from engines.among_ox.options import USUAL_GARNETS
from engines.core.errors import RulesError
from engines.core.game import AnyGame
from engines.core.view import Outcome
from engines.oxing_ring import GAME as OXING_RING
from engines.ring_doctors import GAME as RING_DOCTORS
from engines.season import entries
from engines.season.ledger import MOST_AT_ONCE
from engines.season.state import Season

DUEL_GAMES: tuple[AnyGame, ...] = (OXING_RING, RING_DOCTORS)


def games_for(season: Season) -> tuple[AnyGame, ...]:
    """What the match that is due may be, the usual one first."""
    return (MAIN_GAME,) if season.stage == "main-match" else DUEL_GAMES


def guest_counts(season: Season) -> range:
    """How many guests the match that is due may have."""
    if season.stage != "main-match":
        return range(1)
    players = len(season.living)
    return range(max(0, MAIN_GAME.seat_counts[0] - players), MAIN_GAME.seat_counts[-1] - players + 1)


def fixed_options(season: Season, guests: int) -> dict[str, list[int]]:
    """The options that the season decides. Its contenders have the first seats, in order, and guests the rest."""
    if guests not in (counts := guest_counts(season)):
        raise RulesError(f"This match can have {counts[0]} to {counts[-1]} guests.")
    if season.stage != "main-match":
        return {}
    players = len(season.contenders)
    return {"guests": list(range(players, players + guests)), "garnets": _brought(season) + [USUAL_GARNETS] * guests}


def result_of(season: Season, game: AnyGame, outcome: Outcome, names: Sequence[str], replay: str) -> entries.AnyEntry:
    """The entry that the finished match posts. `names` is by seat."""
    players = season.contenders
    if not outcome.winners:
        return entries.MatchVoided(game.title, "drawn" if outcome.reason == "draw" else "abandoned", replay)
    if not isinstance(outcome, Ranking):
        return entries.DuelEnded(game.title, players[outcome.winners[0]], replay)
    return entries.MainMatchEnded(
        game.title,
        tokens=tuple(players[seat] for seat in outcome.winners if seat < len(players)),
        candidate=players[outcome.candidate],
        garnets=tuple((players[seat], outcome.garnets[seat] - had) for seat, had in enumerate(_brought(season))),
        guest_prizes=tuple(names[seat] for seat in outcome.winners if seat >= len(players)),
        replay=replay,
    )


def _brought(season: Season) -> list[int]:
    """A table has room for only so many garnets. Any more stay in the ledger."""
    return [min(season.cast[player].garnets, MOST_AT_ONCE) for player in season.contenders]
