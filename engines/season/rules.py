"""How each entry moves a season on."""

from typing import Literal

from msgspec.structs import replace

from engines.core.errors import NotDueError, RulesError
from engines.season import bans, entries, first_release, items, ledger, picks
from engines.season.progress import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    TAKEN_BACK,
    Duel,
    DueMatch,
    Episode,
    Exit,
    PastMatch,
    Player,
    SpareToken,
    Stage,
)
from engines.season.state import Checkpoint, Season


def after(season: Season, entry: entries.AnyEntry, at: float) -> Season:
    """The season after `entry`, made at the time `at`. Raises RulesError."""
    season = _after(season, entry, at)
    return season if season.garnets_held else ledger.release(replace(season, brought=()), at)


def due_match(season: Season, player: int | None = None) -> DueMatch:
    """The match that is due for `player`, or the only one."""
    _check_due(season, "main-match", "death-match", "final")
    found = [match for match in season.due_matches if player is None or player in match.players]
    if len(found) != 1:
        raise RulesError("Say whose Death Match it is." if found else "That player is in no match that is due.")
    return found[0]


def due_picker(season: Season, candidate: int | None) -> int:
    if season.stage == "token":
        raise NotDueError("The winner must pass on the spare Token before anyone picks.")
    _check_due(season, "pick")
    if candidate is None and len(season.to_pick) > 1:
        raise RulesError("Say which Candidate picks.")
    if candidate not in (None, *season.to_pick):
        raise NotDueError("That player has no pick to make.")
    return season.to_pick[0] if candidate is None else candidate


def brought_to(season: Season, match: DueMatch) -> tuple[int, ...]:
    """A table has room for only so many garnets. Any more stay in the ledger."""
    return tuple(min(season.balances[player], ledger.MOST_AT_ONCE) for player in match.players)


def amendment(season: Season, result: entries.MainMatchEnded) -> list[entries.AnyEntry]:
    """The entries that amend a result. Removals that followed it are made again, to act on the new one."""
    removals = season.latest_removals if season.amendable else ()
    undone = [entries.TakenBack("for a moment, to amend the result")] * len(removals)
    return [*undone, entries.Amended(result), *(each for each in removals if each.player not in result.eliminated)]


def _after(season: Season, entry: entries.AnyEntry, at: float) -> Season:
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
        case entries.Granted():
            return items.grant(season, entry, at)
        case entries.GaveItem():
            return items.give(season, entry, at)
        case entries.SpentItem():
            return items.spend(season, entry, at)
        case entries.FormatSet(format):
            if format.final_wins != season.format.final_wins and season.final_has_begun:
                raise NotDueError("The final has begun, so the wins that it takes are fixed.")
            return replace(season, format=format, draws=bans.after_format(season, format))
        case entries.MatchBegan(candidate):
            if (match := due_match(season, candidate)) in season.open:
                raise NotDueError("That match has already been opened.")
            return replace(season, open=(*season.open, match), brought=brought_to(season, match))
        case entries.MatchVoided(game, why, replay, candidate):
            if not season.open or (match := due_match(season, candidate)) not in season.open:
                raise NotDueError("No match is open.")
            return _ended(season, match, PastMatch(match.title, game, replay, why_void=why))
        case entries.MainMatchEnded():
            ended = items.post_changes(_end_main_match(season, entry, at), entry.items, season.due, at)
            return _undoable(season, items.forfeit(ended, at), season.due, replace(entry, items=()))
        case entries.Amended(result):
            return _amend(season, result, at)
        case entries.TokenPassed(to):
            return _undoable(season, _pass_token(season, to), f"the spare Token of episode {season.episode_number}")
        case entries.Picked(opponent, _, candidate):
            if opponent not in picks.possible_opponents(season, candidate := due_picker(season, candidate)):
                raise RulesError(
                    "The opponent must be another living player, without a Token of Life or a Death Match,"
                    " and every other Candidate must be left with someone to face."
                )
            what = season.due if len(season.episodes[-1].candidates) == 1 else f"the pick of {season.names[candidate]}"
            return _undoable(season, picks.settled(picks.paired(season, candidate, opponent)), what)
        case entries.DrawsCommitted(commitment):
            return replace(season, commitment=commitment, seeds_used=0)
        case entries.BansOpened():
            return bans.opened(season, due_match(season, entry.candidate), entry)
        case entries.Banned(player):
            return bans.banned(season, due_match(season, player), entry)
        case entries.BansEnded(player):
            return bans.ended(season, due_match(season, player), player)
        case entries.GameDrawn():
            return bans.drawn(season, due_match(season, entry.candidate), entry)
        case entries.DuelEnded():
            return _end_duel(season, entry, at)
        case entries.Removed():
            return _undoable(season, _remove(season, entry, at), f"the removal of {season.names[entry.player]}", entry)
        case entries.TakenBack(reason):
            return _take_back(season, reason, at)


def _join(season: Season, joined: entries.Joined, at: float) -> Season:
    if season.has_started:
        raise RulesError("The season has started, so nobody new can join.")
    if len(season.living) + len(season.exits) >= MOST_PLAYERS:
        raise RulesError(f"The cast is full: a season has at most {MOST_PLAYERS} players.")
    _check_name(season, joined.name)
    season = replace(season, cast=(*season.cast, Player(joined.name)), balances=(*season.balances, 0))
    return ledger.write_line(season, len(season.cast) - 1, joined.garnets, "Starting garnets", at)


def _withdraw(season: Season, player: int, at: float) -> Season:
    if season.has_started or player not in season.living:
        raise RulesError("A player can be taken off the cast only before the season starts. After that, expel them.")
    if season.stage == "final":
        raise RulesError("That would leave one player. Take back the latest removal first.")
    season = ledger.empty(season, player, "Left the cast", at)
    return items.forfeit(_with_player(season, player, replace(season.cast[player], withdrawn=True)), at)


def _end_main_match(season: Season, result: entries.MainMatchEnded, at: float) -> Season:
    _check_due(season, "main-match")
    match, candidates = due_match(season), first_release.candidates(result)
    named, paid = (*result.tokens, *candidates, *result.eliminated), [player for player, _ in result.garnets]
    if not {*named, *paid} <= {*season.living}:
        raise RulesError("A result can name only players who are still in the season.")
    if len({*named}) < len(named):
        raise RulesError("Token holders, Elimination Candidates and the eliminated must all be different players.")
    if len(season.living) - len(result.eliminated) - bool(candidates) < 2:
        raise RulesError("That would leave fewer than two players for the final.")
    for player, change in result.garnets:
        season = ledger.post(season, player, change, match.title, at)
    for player in result.eliminated:
        season = ledger.empty(season, player, "Eliminated", at)
    exits = (*season.exits, *(Exit(out, season.names[out], season.episode_number) for out in result.eliminated))
    decided = result.tokens, candidates, result.eliminated, result.guest_prizes
    episode = Episode(result.game, result.replay, *decided, season.names, to_pick=candidates)
    season = _ended(season, match, PastMatch(match.title, result.game, result.replay, episode))
    season = replace(season, episodes=(*season.episodes, episode), exits=exits)
    if not picks.can_all_be_paired(season):
        raise RulesError("The Elimination Candidates cannot all be paired: one would have nobody to face.")
    return picks.settled(season)


def _amend(season: Season, result: entries.MainMatchEnded, at: float) -> Season:
    """The ledger gets only the differences, so gifts that were made meanwhile need not stand in the way."""
    if season.amendable is None or season.latest_removals:
        if season.episodes and season.episodes[-1].spare and not season.episodes[-1].death_matches:
            raise NotDueError("Take back the spare Token first, and then amend the result.")
        raise NotDueError("A Main Match's result can be amended only until the first pick or the next match.")
    old = season.checkpoints[-1]
    assert old.match is not None
    balances = list(season.balances)
    for line in old.lines:
        balances[line.player] -= line.change
    # Garnets that have been given away since are lent, so that only the final balances are checked.
    lent = [0 if player in result.eliminated else max(0, -had) for player, had in enumerate(balances)]
    before = replace(_restored(season), balances=tuple(map(sum, zip(balances, lent, strict=True))))
    amended = _end_main_match(before, result, at)
    wanted = [had - loan for had, loan in zip(amended.balances, lent, strict=True)]
    books = season
    for player, had in enumerate(season.balances):
        books = ledger.post(books, player, wanted[player] - had, f"{old.what}, amended", at)
    books = items.after_amendment(replace(books, exits=amended.exits), old.lines, f"{old.what}, amended", at)
    matches = (*season.matches[: old.match], amended.matches[-1], *season.matches[old.match + 1 :])
    checkpoint = replace(old, lines=old.lines + books.ledger[len(season.ledger) :], entry=result)
    checkpoints = (*amended.checkpoints, checkpoint)
    amended = replace(amended, balances=books.balances, ledger=books.ledger, items=books.items)
    return replace(amended, matches=matches, checkpoints=checkpoints)


def _pass_token(season: Season, to: int) -> Season:
    if season.stage != "token":
        raise NotDueError("There is no spare Token to pass on now.")
    if to not in season.spare_token_takers:
        raise RulesError("The spare Token must go to another living player, who is not an Elimination Candidate.")
    spare = SpareToken(to, season.names[to])
    return picks.settled(picks.with_latest(season, replace(season.episodes[-1], spare=spare)))


def _end_duel(before: Season, result: entries.DuelEnded, at: float) -> Season:
    _check_due(before, "death-match", "final")
    if not any(result.winner in match.players for match in before.due_matches):
        raise RulesError("The winner must be one of the two who played.")
    match = due_match(before, result.winner)
    (loser,) = (player for player in match.players if player != result.winner)
    duel = Duel(result.game, result.winner, loser, result.replay, before.names, how=result.how)
    season = _ended(before, match, PastMatch(match.title, result.game, result.replay, duel))
    season = items.post_changes(season, result.items, match.title, at)
    season = ledger.post(season, duel.winner, first_release.prize(season, result), f"Won the {match.title}", at)
    season = ledger.post(season, loser, -first_release.forfeit(season, result, loser), "Eliminated", at)
    season = ledger.post(season, duel.winner, result.inherited, f"The garnets of {season.names[loser]}", at)
    if season.stage == "final":
        duel = replace(duel, won_season=first_release.makes_champion(season, result))
        return _undoable(before, replace(season, final=(*season.final, duel)), match.title)
    episode, gone = season.episodes[-1], Exit(loser, season.names[loser], season.episode_number)
    played = [
        replace(each, result=duel) if each.is_due and loser in each.players else each for each in episode.death_matches
    ]
    season = picks.with_latest(season, replace(episode, death_matches=tuple(played)))
    return _undoable(before, items.forfeit(replace(season, exits=(*season.exits, gone)), at), match.title)


def _remove(season: Season, removal: entries.Removed, at: float) -> Season:
    player = removal.player
    if season.stage == "over":
        raise NotDueError("The season is over.")
    if player not in season.living:
        raise RulesError("Only a player who is still in the season can quit or be expelled.")
    if len(season.living) + len(season.exits) < FEWEST_PLAYERS:
        raise NotDueError("The season has no cast yet. Until it starts, a host can take a player off the list.")
    if not removal.reason:
        raise RulesError("Give a reason: everyone will see it.")
    how: Literal["quit", "expelled"] = "quit" if removal.quit else "expelled"
    gone = Exit(player, season.names[player], season.episode_number, how, removal.reason)
    season = replace(ledger.empty(season, player, how.capitalize(), at), exits=(*season.exits, gone))
    season = items.forfeit(season, at)
    if season.episodes and not (episode := season.episodes[-1]).is_over:
        # The last two play the final, whatever they were due to play.
        spared = season.eliminated if len(season.living) > 2 else range(len(season.cast))
        to_pick = tuple(each for each in episode.to_pick if each not in spared)
        matches = tuple(
            replace(each, cancelled=True) if each.is_due and {*each.players} & {*spared} else each
            for each in episode.death_matches
        )
        season = picks.settled(picks.with_latest(season, replace(episode, to_pick=to_pick, death_matches=matches)))
    return replace(season, open=_still_due(season))


def _take_back(season: Season, reason: str, at: float) -> Season:
    if not season.checkpoints:
        raise NotDueError("There is no result to take back.")
    if _still_due(_restored(season)) != season.open:
        raise NotDueError("Call off the match that is open first.")
    if not reason:
        raise RulesError("Give a reason: everyone will see it.")
    checkpoint = season.checkpoints[-1]
    season = _restored(ledger.reverse(season, checkpoint.lines, f"Correction of {checkpoint.what}: {reason}", at))
    if (number := checkpoint.match) is None:
        return season
    void = replace(season.matches[number], result=None, why_void=TAKEN_BACK)
    return replace(season, matches=(*season.matches[:number], void, *season.matches[number + 1 :]))


def _still_due(season: Season) -> tuple[DueMatch, ...]:
    """The open matches that can go on as things now stand: those that have everyone who should be in them."""
    due = replace(season, open=()).due_matches
    return tuple(
        match
        for match in season.open
        if any(each.title == match.title and {*each.players} <= {*match.players} for each in due)
    )


def _ended(season: Season, match: DueMatch, past: PastMatch) -> Season:
    return replace(season, open=tuple(each for each in season.open if each != match), matches=(*season.matches, past))


def _undoable(
    before: Season, season: Season, what: str, entry: entries.MainMatchEnded | entries.Removed | None = None
) -> Season:
    match = len(before.matches) if len(season.matches) > len(before.matches) else None
    lines = season.ledger[len(before.ledger) :]
    checkpoint = Checkpoint(what, before.episodes, before.final, before.exits, lines, match, entry)
    return replace(season, checkpoints=(*season.checkpoints, checkpoint))


def _restored(season: Season) -> Season:
    *earlier, last = season.checkpoints
    return replace(season, episodes=last.episodes, final=last.final, exits=last.exits, checkpoints=tuple(earlier))


def _check_due(season: Season, *stages: Stage) -> None:
    if season.stage not in stages:
        raise NotDueError("That is not what comes next in the season.")
    if season.stage == "main-match" and len(season.living) < FEWEST_PLAYERS:
        raise NotDueError(f"A season needs at least {FEWEST_PLAYERS} players.")


def _check_name(season: Season, name: str, but: int | None = None) -> None:
    for number, player in enumerate(season.cast):
        if number != but and not player.withdrawn and player.name.casefold() == name.casefold():
            raise RulesError(f"{player.name} is already in the cast.")


def _with_player(season: Season, number: int, player: Player) -> Season:
    return replace(season, cast=(*season.cast[:number], player, *season.cast[number + 1 :]))
