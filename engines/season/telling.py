"""A season in plain words."""

from collections.abc import Iterable
from typing import NamedTuple

from engines.core.text import counted, isolated, listed
from engines.season import draw_telling, draws, entries, items, rules
from engines.season.progress import TAKEN_BACK, Duel, Episode, PastMatch, Progress, SpareToken
from engines.season.state import Season

_HOW_WON = {"play": "", "walkover": " by walkover", "lot": " by lot, after a second draw"}
_WHY_CANDIDATES = {"": "", "away": ", for being away", "lot": ", by lot"}
_NO_SPARE_TOKEN = "There is no spare Token."
_NO_BANS = "Duellists have no bans."


class Line(NamedTuple):
    text: str
    garnets_of: tuple[int, ...] = ()
    """While balances are private, only these players and the hosts read it. With none, everyone does."""
    secret_of: tuple[int, ...] = ()
    """Until there is a champion, only these players and the hosts who are not playing read it."""


class MatchRow(NamedTuple):
    match: PastMatch
    summary: str


def match_rows(season: Progress) -> list[MatchRow]:
    """In the order that they ended. A result by hand that was taken back is only a slip, and is left out."""
    shown = (match for match in season.matches if match.replay or match.why_void != TAKEN_BACK)
    return [MatchRow(match, _summary(match, season)) for match in shown]


def tell(before: Season, entry: entries.AnyEntry, season: Season) -> list[Line]:
    """What `entry` did, in taking the season from `before` to `season`."""
    match entry:
        case entries.Gave(giver, to, garnets):
            gift = f"{_who(season, [giver])} gave {_who(season, [to])} {counted(garnets, 'garnet')}."
            return [Line(gift, (giver, to))]
        case entries.Adjusted(player):
            return [Line(_adjusted(entry, _who(season, [player]), before.garnets_held), (player,))]
        case entries.DrawsCommitted():
            return []
        case entries.BansOpened() | entries.Banned() | entries.BansEnded() | entries.GameDrawn():
            return [*map(Line, draw_telling.tell(before, entry, season))]
        case entries.Granted() | entries.GaveItem() | entries.SpentItem():
            return _items_moved(before, entry)
    return [Line(_tell_all(before, entry, season)), *_shortfalls(before, season)]


def describe(format: entries.Format) -> list[str]:
    """A sentence for each setting, apart from the extra rules that are off."""
    return [sentence for sentence in _settings(format) if sentence not in (_NO_SPARE_TOKEN, _NO_BANS)]


def _settings(format: entries.Format) -> list[str]:
    bans = f"Each duellist may ban {counted(format.duel_bans, 'game')} before theirs is drawn."
    return [
        f"A Death Match pays {counted(format.death_match_prize, 'garnet')}.",
        f"Its loser\u2019s garnets {'vanish' if format.losers_garnets == 'vanish' else 'go to the winner'}.",
        f"The final takes {counted(format.final_wins, 'win')}.",
        f"Balances are {format.balances}{' until there is a champion' * (format.balances == 'private')}.",
        "A sole winner passes on a spare Token before anyone picks." if format.spare_token else _NO_SPARE_TOKEN,
        bans if format.duel_bans else _NO_BANS,
        _who_runs_it(format),
    ]


def describe_lists(season: Progress) -> list[str]:
    """A sentence for each list of games, for a season that runs itself."""
    sentences = []
    for name, duels in (("Main Matches", False), ("Duels", True)):
        titles = [game.title for game in draws.chosen_games(season, duels=duels)]
        if own := draws.own_keys(season, duels=duels):
            titles.append(f"{counted(len(own), 'game')} of the host\u2019s own")
        sentences.append(f"{name} are drawn from {listed(titles) or 'all that fit'}.")
    return sentences


def _who_runs_it(format: entries.Format) -> str:
    if not format.runs_itself:
        return "A host opens each match."
    if format.daily_at:
        return f"The season runs itself, with an episode each day at {format.daily_at}, {format.zone} time."
    return "The season runs itself, one match after another."


def _tell_all(before: Season, entry: entries.AnyEntry, season: Season) -> str:
    def who(*players: int) -> str:
        return _who(season, players)

    match entry:
        case entries.Joined():
            return f"{who(len(before.cast))} joined the cast."
        case entries.Withdrew(player):
            return f"{who(player)} was taken off the cast."
        case entries.Renamed(player):
            return f"{who(player)} takes the place of {_who(before, [player])}."
        case entries.FormatSet():
            old, new = ([*_settings(each.format), *describe_lists(each)] for each in (before, season))
            changes = [now for was, now in zip(old, new, strict=True) if now != was]
            return f"The host changed the format. {' '.join(changes)}"
        case entries.MatchBegan():
            return f"{season.open[-1].title} is open, for {who(*season.open[-1].players)}."
        case entries.MatchVoided(_, why):
            return f"{season.matches[-1].title} was {why}, and will be played again."
        case entries.MainMatchEnded(game):
            return f"{before.due} ({isolated(game)}): {_main_match(season, entry.why_candidates)}"
        case entries.Amended():
            return f"The host amended {before.checkpoints[-1].what}: {_main_match(season)}"
        case entries.TokenPassed(to, by_host, by_lot):
            name = who(*season.episodes[-1].tokens)
            passed = f"{f'For {name}, the host' if by_host else name} passed the spare Token of Life to {who(to)}."
            if by_lot:
                passed = f"{name} did not pass on the spare Token of Life in time, so it goes to {who(to)} by lot."
            return passed + _given(season, 0)
        case entries.Picked(opponent, by_host, candidate):
            name = who(rules.due_picker(before, candidate))
            picked = f"{f'For {name}, the host' if by_host else name} picked {who(opponent)} for the Death Match."
            if entry.by_lot:
                picked = f"{name} did not pick in time, so {who(opponent)} was drawn by lot for the Death Match."
            return picked + _given(season, len(before.episodes[-1].death_matches) + 1)
        case entries.DuelEnded(game, winner):
            won = f"{season.matches[-1].title} ({isolated(game)}): {who(winner)} wins{_HOW_WON[entry.how]}"
            if before.stage == "death-match":
                return f"{won}, and {who(season.eliminated[-1])} is eliminated."
            return f"{won}, and is the champion!" if season.champion is not None else f"{won}."
        case entries.Removed(player, reason, quit):
            how = f"{who(player)} quit" if quit else f"The host expelled {who(player)}"
            return f"{how}: {isolated(reason.removesuffix('.'))}.{_after_removal(before, season)}"
        case entries.TakenBack(reason):
            return f"The host took back {before.checkpoints[-1].what}: {isolated(reason)}"
    raise ValueError(f"{type(entry).__name__} is not told to everyone")


def _adjusted(entry: entries.Adjusted, name: str, waits: bool) -> str:
    if not waits:
        return f"The host adjusted the garnets of {name} by {entry.garnets:+}: {isolated(entry.reason)}"
    amount = counted(abs(entry.garnets), "garnet")
    change = f"give {name} {amount}" if entry.garnets > 0 else f"take up to {amount} from {name}"
    return f"Once the Main Match is over, the host will {change}: {isolated(entry.reason)}"


def _items_moved(before: Season, entry: entries.ItemEntry) -> list[Line]:
    holder = entry.giver if isinstance(entry, entries.GaveItem) else entry.player
    name, knowers = _who(before, [holder]), [holder]
    # A host who is playing must not learn from a name's spelling that a rival has that item already.
    is_as_typed = entry.secret and isinstance(entry, entries.Granted)
    item = entry.item if is_as_typed else items.spelled(before, holder, entry.item, entry.secret)
    amount = items.amount(item, abs(entry.count))
    match entry:
        case entries.Granted():
            text = f"The host granted {name} {amount}" if entry.count > 0 else f"The host took {amount} from {name}"
            knowers += [] if entry.by is None else [entry.by]
        case entries.GaveItem():
            text = f"{name} gave {_who(before, [entry.to])} {amount}"
            knowers.append(entry.to)
        case entries.SpentItem():
            text = f"{name} spent {amount}"
    lines = [Line(f"{text}, in secret.", secret_of=tuple(knowers)) if entry.secret else Line(f"{text}.")]
    if isinstance(entry, entries.SpentItem) and entry.note:
        lines.append(Line(f"{name} added, for the hosts: {isolated(entry.note)}", secret_of=(holder,)))
    return lines


def _main_match(season: Season, why_candidates: str = "") -> str:
    episode = season.episodes[-1]
    prize = "a Token of Life" if len(episode.tokens) == 1 else "Tokens of Life"
    role = "is the Elimination Candidate" if len(episode.candidates) == 1 else "are Elimination Candidates"
    role += _WHY_CANDIDATES[why_candidates]
    out, guests = episode.eliminated, listed([*map(isolated, episode.guest_prizes)])
    return (
        f"{prize} to {_who(season, episode.tokens) or 'no player'}."
        + (f" {_who(season, out)} {'is' if len(out) == 1 else 'are'} eliminated." if out else "")
        + (f" {_who(season, episode.candidates)} {role}." if episode.candidates else " There is no Death Match.")
        + (f" The host owes a guest's prize to {guests}." if guests else "")
        + _spare_token(season)
        + _given(season, 0)
    )


def _spare_token(season: Season) -> str:
    """Tells of a sole winner's spare Token, or why they have none."""
    episode = season.episodes[-1]
    if season.stage == "token":
        return f" {_who(season, episode.tokens)} has a spare Token to pass on."
    if season.format.spare_token and len(episode.tokens) == 1 and episode.candidates and not episode.guest_prizes:
        return " Too few are left for a spare Token."
    return ""


def _given(season: Season, known: int) -> str:
    """Tells of a Death Match beyond the `known` ones, which nobody picked."""
    episode = season.episodes[-1]
    for match in episode.death_matches[known:]:
        whose = f" of {_who(season, [match.candidate])}" if len(episode.candidates) > 1 else ""
        return f" With nobody else to pick, the opponent{whose} is {_who(season, [match.opponent])}."
    return ""


def _after_removal(before: Season, season: Season) -> str:
    if season.champion is not None:
        return f" {_who(season, [season.champion])} is the champion!"
    if season.stage == "final":
        return f" {_who(season, season.living)} are left to play the final."
    if before.stage == "main-match":
        return ""
    was, now = before.episodes[-1].death_matches, season.episodes[-1].death_matches
    cancelled = (match for match, earlier in zip(now, was, strict=False) if match != earlier)
    told = "".join(f" The Death Match of {_who(season, match.players)} is cancelled." for match in cancelled)
    paired = {player for match in now for player in match.players}
    at_risk = {*season.episodes[-1].to_pick, *paired}
    spared = [player for player in before.episodes[-1].to_pick if player in season.living and player not in at_risk]
    return (
        told
        + (" The spare Token lapses." if before.stage == "token" != season.stage else "")
        + _given(season, len(was))
        + (f" {_who(season, spared)} has nobody to face, and is safe." if spared else "")
    )


def _summary(match: PastMatch, season: Progress) -> str:
    if (result := match.result) is None:
        return f"Did not count: {match.why_void}."
    names = [isolated(name) for name in result.names]
    if isinstance(result, Duel):
        is_death_match = any(each.result == result for episode in season.episodes for each in episode.death_matches)
        won = f"beat {names[result.loser]}" if is_death_match else "won"
        return f"{names[result.winner]} {won}{_HOW_WON[result.how]}."
    holders, candidates, out = (
        [names[player] for player in players] for players in (result.tokens, result.candidates, result.eliminated)
    )
    spare = _spare_of(result, season)
    sentences = [
        holders and f"{'Token' if len(holders) == 1 else 'Tokens'} of Life: {listed(holders)}.",
        spare and f"The spare went to {isolated(spare.name)}.",
        candidates and f"{listed(candidates)} {'was the Candidate' if len(candidates) == 1 else 'were Candidates'}.",
        out and f"Eliminated: {listed(out)}.",
        result.guest_prizes and f"A guest\u2019s prize is due to {listed([*map(isolated, result.guest_prizes)])}.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str)) or "Everyone was safe."


def _spare_of(result: Episode, season: Progress) -> SpareToken | None:
    """A match keeps its episode as it stood when the match ended, which is before any Token was passed on."""
    results = (match.result for match in season.matches if isinstance(match.result, Episode))
    return next(now.spare for then, now in zip(results, season.episodes, strict=True) if then is result)


def _shortfalls(before: Season, season: Season) -> list[Line]:
    """Tells of each deduction that had waited, and then found too few garnets. Theirs are the ledger's last lines."""
    released = [] if season.garnets_held else [each for each in before.waiting if each.player in season.living]
    told = []
    for waited, line in zip(released, season.ledger[len(season.ledger) - len(released) :], strict=True):
        if line.change != waited.garnets:
            had = f"only {counted(-line.change, 'garnet')}" if line.change else "no garnets"
            text = f"{isolated(line.name)} had {had} to lose, of the {-waited.garnets} that the host deducted."
            told.append(Line(text, (line.player,)))
    return told


def _who(season: Progress, players: Iterable[int]) -> str:
    return listed([isolated(season.cast[player].name) for player in players])
