"""The rules that decide, in a season that runs itself, what its host would otherwise decide."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from engines.core.durations import duration
from engines.core.errors import RulesError
from engines.season import entries, matches, picks, rules
from engines.season.draws import lot
from engines.season.progress import CALLED_OFF, TAKEN_BACK, DueMatch, Progress
from engines.season.state import Season

MOST_FAILURES = 3
"""A match that has failed to count this many times pauses the season."""


class Pace(NamedTuple):
    """How many seconds a season waits."""

    ready: int
    """For players to get ready, or to claim their places."""
    pick: int
    """For a pick, a spare Token or a duel's bans."""
    grace: int
    """For someone who was away at their last match, in place of either."""
    pause: int
    """For a host who has paused it."""


TONIGHT = Pace(ready=180, pick=120, grace=30, pause=3600)
DAILY = Pace(ready=1800, pick=600, grace=300, pause=7 * 86400)


def pace_of(format: entries.Format) -> Pace:
    return DAILY if format.daily_at else TONIGHT


def stated(format: entries.Format) -> list[str]:
    """These rules, as players are told them."""
    ready, pick, grace, pause = map(duration, pace_of(format))
    return [
        "Games are drawn by chance, with no repeat until the list is spent. If none on it fits the table, any may be.",
        f"A match starts when all are ready, or after {ready}. A place that nobody claims in that time is removed.",
        f"You are away if you miss the start, or two clocks in a row. Turns then hardly wait for you, and the next"
        f" match or pick waits only {grace}. Move, or get ready, to be back.",
        "Whoever is away when a Main Match ends wins nothing, and is the Candidate in place of the game\u2019s own."
        " If nobody is the Candidate, one is drawn by lot.",
        f"A pick has {pick}, and is then made by lot.",
        *[f"A spare Token has {pick}, and is then passed on by lot."] * format.spare_token,
        *[f"Bans have {pick}, and any that are left then go unused."] * bool(format.duel_bans),
        "You lose a duel if you miss its start, or three clocks in a row. A drawn duel is played again with another"
        " game, and a second draw is decided by lot.",
        "A match that is ended early, is lost, or has a fault in its script is played again.",
        "If too few come to a match, or all stop moving, the season pauses until any player goes on with it. If"
        " neither comes to a Death Match again, its Candidate is out.",
        f"A host\u2019s pause holds for {pause}. After that any player can go on.",
    ]


def voids(season: Progress, match: DueMatch) -> list[str]:
    """Why each earlier try at this match did not count, apart from those that a host undid."""
    tries = (past for past in season.matches if past.title == match.title and past.result is None)
    return [past.why_void for past in tries if past.why_void not in (CALLED_OFF, TAKEN_BACK)]


def quorum(season: Progress, match: DueMatch, away: Collection[int]) -> int:
    """How many must come for a match to start: half of those who are expected, or at a second try any two."""
    expected = [player for player in match.players if player not in away]
    return 2 if "missed" in voids(season, match) else max(2, (len(expected) + 1) // 2)


def pick_by_lot(season: Progress, seed: str) -> entries.Picked:
    """The pick of the first Candidate who has yet to make one."""
    candidate = season.to_pick[0]
    opponent = _by_lot(season, seed, f"pick of {candidate}", picks.possible_opponents(season, candidate))
    return entries.Picked(opponent, candidate=candidate, by_lot=True)


def token_by_lot(season: Progress, seed: str) -> entries.TokenPassed:
    return entries.TokenPassed(_by_lot(season, seed, "spare Token", season.spare_token_takers), by_lot=True)


def walkover(season: Season, game: str, winner: int, replay: str | None) -> entries.DuelEnded:
    return replace(matches.duel_result(season, game, winner, replay), how="walkover")


def after_draw(season: Season, match: DueMatch, void: entries.MatchVoided, seed: str) -> entries.AnyEntry:
    """A drawn duel is played again once."""
    if "drawn" not in voids(season, match):
        return void
    winner = _by_lot(season, seed, match.title, match.players)
    return replace(matches.duel_result(season, void.game, winner, void.replay), how="lot")


def with_candidate(
    season: Season, result: entries.MainMatchEnded, away: Collection[int], seed: str
) -> entries.AnyEntry:
    """A Main Match's result with Candidates who can be paired. It is void if it cannot stand with any."""
    absent = tuple(player for player in season.living if player in away)
    tokens = tuple(player for player in result.tokens if player not in absent)
    garnets = tuple((player, min(change, 0) if player in absent else change) for player, change in result.garnets)
    candidates = absent or result.candidates
    if not candidates:
        tokenless = [player for player in season.living if player not in tokens]
        candidates = (_by_lot(season, seed, "candidate", tokenless or season.living),)
    for named in (candidates, candidates[:-1]):
        standing = replace(
            result,
            tokens=tuple(player for player in tokens if player not in named),
            candidates=named,
            garnets=garnets,
            why_candidates="away" if absent else "" if result.candidates else "lot",
        )
        if named and _can_stand(season, standing):
            return standing
    return entries.MatchVoided(result.game, "left with a result that cannot stand", result.replay)


def _can_stand(season: Season, result: entries.MainMatchEnded) -> bool:
    try:
        rules.after(season, result, 0)
    except RulesError:
        return False
    return True


def _by_lot(season: Progress, seed: str, what: str, players: Iterable[int]) -> int:
    return min(players, key=lambda player: lot(seed, f"{season.episode_number} {what} {player}"))
