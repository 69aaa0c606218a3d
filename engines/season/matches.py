"""Between a season and the games: the table that a match is played at, and what its outcome posts.

What a result pays is decided here, once, and stored in its entry. So a change here alters no past season.
"""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from engines.core.catalogue import games
from engines.core.contests import DuelGame, MainMatchGame, Standings
from engines.core.errors import RulesError
from engines.core.game import AnyGame
from engines.core.items import Holding
from engines.core.text import counted
from engines.core.view import ABANDONED, Outcome
from engines.season import entries, rules
from engines.season.progress import DueMatch, Progress
from engines.season.state import Season


def games_for(season: Progress) -> tuple[AnyGame, ...]:
    """What the match that is due may be. Those made for the part come first, and the first is the usual one."""
    if season.stage != "main-match":
        return tuple(sorted((game for game in games().values() if 2 in game.seat_counts), key=_most_seats))
    roomy = [game for game in games().values() if _most_seats(game) >= max(3, len(season.living))]
    return tuple(sorted(roomy, key=lambda game: not isinstance(game, MainMatchGame)))


def guest_counts(season: Progress, game: AnyGame, script_seats: range | None = None) -> range:
    """How many guests the match that is due may have. Raises RulesError if a script's seats do not fit it."""
    players = len(season.living) if season.stage == "main-match" else 2
    if script_seats and (players > script_seats[-1] or (season.stage != "main-match" and players < script_seats[0])):
        counts = " to ".join(map(str, sorted({script_seats[0], script_seats[-1]})))
        raise RulesError(f"This script is for {counts} players, and this match has {players}.")
    if season.stage != "main-match":
        return range(1)
    if script_seats:
        return range(max(0, script_seats[0] - players), script_seats[-1] - players + 1)
    needed = max(0, game.seat_counts[0] - players)
    takes_more = isinstance(game, MainMatchGame) and game.takes_guests
    return range(needed, (_most_seats(game) - players if takes_more else needed) + 1)


def fixed_options(season: Season, guests: int, game: AnyGame, script_seats: range | None = None) -> dict[str, object]:
    """The options that the season decides. Its players have the first seats, in order, and guests the rest."""
    if guests not in (counts := guest_counts(season, game, script_seats)):
        allowed = f"{counts[0]} to {counts[-1]} guests" if len(counts) > 1 else counted(counts[0], "guest")
        title = "this script" if script_seats else game.title
        raise RulesError(f"This match of {title} can have {'no guests' if counts == range(1) else allowed}.")
    if season.stage == "main-match" and isinstance(game, MainMatchGame):
        brought = rules.brought_to(season, rules.due_match(season))
        return game.main_match_options(brought, guests, season.has_private_balances)
    if season.stage != "main-match" and isinstance(game, DuelGame):
        return game.duel_options()
    return {}


def result_of(
    season: Season, match: DueMatch, game: AnyGame, title: str, outcome: Outcome, names: Sequence[str], replay: str
) -> entries.AnyEntry:
    """The entry that an open match posts when it has finished. `names` is by seat."""
    players, is_main = match.players, season.stage == "main-match"
    if outcome.reason == ABANDONED.reason:
        return entries.MatchVoided(title, "abandoned", replay, match.candidate)
    if is_main and isinstance(game, MainMatchGame):
        standings = game.standings(outcome)
    elif is_main and outcome.winners:
        standings = Standings(outcome.winners, (), season.brought)
    elif len(outcome.winners) == 1:
        return duel_result(season, title, players[outcome.winners[0]], replay)
    else:
        return entries.MatchVoided(title, "drawn", replay, match.candidate)

    living = {seat: player for seat, player in enumerate(players) if player in season.living}
    result = entries.MainMatchEnded(
        title,
        tuple(living[seat] for seat in standings.tokens if seat in living),
        tuple(living[seat] for seat in standings.candidates if seat in living),
        tuple((player, standings.garnets[seat] - season.brought[seat]) for seat, player in living.items()),
        tuple(names[seat] for seat in standings.tokens if seat >= len(players)),
        replay,
    )
    try:
        rules.after(season, result, 0)
    except RulesError:
        # Its Candidates cannot all be paired. The match is over all the same, and the host can amend its result.
        return replace(result, candidates=())
    return result


def with_items(
    season: Season, match: DueMatch, entry: entries.AnyEntry, changes: Iterable[Holding], away: Collection[int] = ()
) -> entries.AnyEntry:
    """A result with what its match did to items, which is given by seat. Guests and those `away` gain none."""
    if not isinstance(entry, entries.MainMatchEnded | entries.DuelEnded):
        return entry
    living = {seat: player for seat, player in enumerate(match.players) if player in season.living}
    by_player = [replace(each, holder=living[each.holder]) for each in changes if each.holder in living]
    return replace(entry, items=tuple(each for each in by_player if each.count < 0 or each.holder not in away))


def duel_result(season: Season, title: str, winner: int, replay: str | None = None) -> entries.DuelEnded:
    """The result of the winner's Death Match, or of the game of the final. `rules.after` checks the entry."""
    if season.stage == "final":
        champion = season.final_wins(winner) + 1 >= season.format.final_wins
        return entries.DuelEnded(title, winner, replay, prize=0, forfeit=0, champion=champion)
    played = next((match.players for match in season.due_matches if winner in match.players), ())
    forfeit = sum(season.balances[player] for player in played if player != winner)
    inherited = forfeit if season.format.losers_garnets == "to-winner" else 0
    return entries.DuelEnded(title, winner, replay, season.format.death_match_prize, forfeit, False, inherited)


def _most_seats(game: AnyGame) -> int:
    return game.seat_counts[-1]
