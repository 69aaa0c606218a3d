"""How each entry moves a season on."""

from msgspec.structs import replace

from engines.core.errors import RulesError
from engines.season import entries, first_release, ledger
from engines.season.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    TAKEN_BACK,
    Checkpoint,
    Duel,
    Episode,
    PastMatch,
    Player,
    Season,
    Stage,
)


def after(season: Season, entry: entries.AnyEntry, at: float) -> Season:
    """The season after `entry`, made at the time `at`. Raises RulesError."""
    match entry:
        case entries.Joined():
            return _join(season, entry, at)
        case entries.Withdrew(player):
            return _withdraw(season, player, at)
        case entries.Renamed(player, name):
            _check_name(season, name, but=player)
            return _with_player(season, player, replace(season.cast[player], name=name))
        case entries.Gave():
            return ledger.give(season, entry, at)
        case entries.Adjusted():
            return ledger.adjust(season, entry, at)
        case entries.MatchBegan():
            _check_due(season, "main-match", "death-match", "final")
            if season.playing:
                raise RulesError("That match has already been opened.")
            return replace(season, playing=True)
        case entries.MatchVoided(game, why, replay):
            if not season.playing:
                raise RulesError("No match is open.")
            return ledger.release(_ended(season, PastMatch(season.due, game, replay, why_void=why)), at)
        case entries.MainMatchEnded():
            return ledger.release(_undoable(season, _end_main_match(season, entry, at)), at)
        case entries.Picked(opponent):
            _check_due(season, "pick")
            if opponent not in season.possible_opponents:
                raise RulesError("The opponent must be another living player, without a Token of Life.")
            return _undoable(season, _with_opponent(season, opponent))
        case entries.DuelEnded():
            return _undoable(season, _end_duel(season, entry, at))
        case entries.TakenBack(reason):
            return _take_back(season, reason, at)


def _join(season: Season, joined: entries.Joined, at: float) -> Season:
    if season.has_started:
        raise RulesError("The season has started, so nobody new can join.")
    if len(season.living) == MOST_PLAYERS:
        raise RulesError(f"The cast is full: a season has at most {MOST_PLAYERS} players.")
    _check_name(season, joined.name)
    season = replace(season, cast=(*season.cast, Player(joined.name)))
    return ledger.write_line(season, len(season.cast) - 1, joined.garnets, "Starting garnets", at)


def _withdraw(season: Season, player: int, at: float) -> Season:
    if season.has_started or player not in season.living:
        raise RulesError("A player can be removed only before the season starts. After that, replace them.")
    season = ledger.post(season, player, -season.cast[player].garnets, "Left the cast", at)
    return _with_player(season, player, replace(season.cast[player], withdrawn=True))


def _end_main_match(season: Season, result: entries.MainMatchEnded, at: float) -> Season:
    _check_due(season, "main-match")
    named = (*result.tokens, result.candidate)
    if not {*named, *(player for player, _ in result.garnets)} <= {*season.living}:
        raise RulesError("A result can name only players who are still in the season.")
    if len({*named}) < len(named):
        raise RulesError("The Tokens of Life and the Elimination Candidate must all be different players.")
    title = season.due
    for player, change in result.garnets:
        season = ledger.post(season, player, change, title, at)
    episode = Episode(result.game, result.replay, result.tokens, result.candidate, result.guest_prizes, season.names)
    season = _ended(season, PastMatch(title, result.game, result.replay, episode))
    season = replace(season, episodes=(*season.episodes, episode))
    if (opponent := first_release.opponent(season, result)) is None:
        return season
    if opponent == result.candidate or opponent not in season.living:
        raise RulesError("The opponent must be another living player.")
    return _with_opponent(season, opponent)


def _end_duel(season: Season, result: entries.DuelEnded, at: float) -> Season:
    _check_due(season, "death-match", "final")
    if result.winner not in season.contenders:
        raise RulesError("The winner must be one of the two who played.")
    (loser,) = (player for player in season.contenders if player != result.winner)
    duel = Duel(result.game, result.winner, loser, result.replay, season.names)
    season = _ended(season, PastMatch(season.due, result.game, result.replay, duel))
    season = ledger.post(season, duel.winner, first_release.prize(season, result), f"Won the {season.due}", at)
    season = ledger.post(season, loser, -first_release.forfeit(season, result, loser), "Eliminated", at)
    if season.stage == "final":
        duel = replace(duel, won_season=first_release.makes_champion(season, result))
        return replace(season, final=(*season.final, duel))
    return _with_latest(season, replace(season.episodes[-1], death_match=duel))


def _ended(season: Season, match: PastMatch) -> Season:
    return replace(season, playing=False, matches=(*season.matches, match))


def _undoable(before: Season, season: Season) -> Season:
    match = len(before.matches) if len(season.matches) > len(before.matches) else None
    checkpoint = Checkpoint(before.due, before.episodes, before.final, season.ledger[len(before.ledger) :], match)
    return replace(season, checkpoints=(*season.checkpoints, checkpoint))


def _take_back(season: Season, reason: str, at: float) -> Season:
    if season.playing:
        raise RulesError("Call off the match that is open first.")
    if not season.checkpoints:
        raise RulesError("There is no result to take back.")
    if not reason:
        raise RulesError("Give a reason: everyone will see it.")
    checkpoint = season.checkpoints[-1]
    season = ledger.reverse(season, checkpoint.lines, f"Correction of {checkpoint.what}: {reason}", at)
    if (number := checkpoint.match) is not None:
        void = replace(season.matches[number], result=None, why_void=TAKEN_BACK)
        season = replace(season, matches=(*season.matches[:number], void, *season.matches[number + 1 :]))
    return replace(season, episodes=checkpoint.episodes, final=checkpoint.final, checkpoints=season.checkpoints[:-1])


def _check_due(season: Season, *stages: Stage) -> None:
    if season.stage not in stages:
        raise RulesError("That is not what comes next in the season.")
    if season.stage == "main-match" and len(season.living) < FEWEST_PLAYERS:
        raise RulesError(f"A season needs at least {FEWEST_PLAYERS} players.")


def _check_name(season: Season, name: str, but: int | None = None) -> None:
    for number, player in enumerate(season.cast):
        if number != but and not player.withdrawn and player.name.casefold() == name.casefold():
            raise RulesError(f"{player.name} is already in the cast.")


def _with_player(season: Season, number: int, player: Player) -> Season:
    return replace(season, cast=(*season.cast[:number], player, *season.cast[number + 1 :]))


def _with_opponent(season: Season, opponent: int) -> Season:
    return _with_latest(season, replace(season.episodes[-1], opponent=opponent, opponent_name=season.names[opponent]))


def _with_latest(season: Season, episode: Episode) -> Season:
    return replace(season, episodes=(*season.episodes[:-1], episode))
