"""A season in plain words, and as the progress chart."""

from typing import Literal, NamedTuple

from engines.core.text import counted, isolated, listed
from engines.season import entries
from engines.season.state import TAKEN_BACK, Duel, Episode, PastMatch, Season

Mark = Literal["token", "safe", "at-risk", "survived", "out", ""]


class ChartRow(NamedTuple):
    player: int
    marks: tuple[Mark, ...]
    """By episode, and empty once the player has gone."""
    final_wins: int | None
    earlier_names: tuple[str, ...]
    """Others who had the place for some of these results."""


class MatchRow(NamedTuple):
    match: PastMatch
    summary: str


def chart(season: Season) -> list[ChartRow]:
    """The champion first, then the living, then the others from the last to go out."""
    living = sorted(season.living, key=lambda player: player != season.champion)
    in_final = season.stage in ("final", "over")
    rows = []
    for player in (*living, *reversed(season.eliminated)):
        marks: list[Mark] = []
        for episode in season.episodes:
            marks.append("" if "out" in marks else _mark(episode, player))
        wins = season.final_wins(player) if in_final and player in living else None
        held = dict.fromkeys(match.result.names[player] for match in season.matches if match.result)
        earlier = tuple(isolated(name) for name in held if name != season.cast[player].name)
        rows.append(ChartRow(player, tuple(marks), wins, earlier))
    return rows


def match_rows(season: Season) -> list[MatchRow]:
    """In the order that they ended. A result by hand that was taken back is only a slip, and is left out."""
    shown = (match for match in season.matches if match.replay or match.why_void != TAKEN_BACK)
    return [MatchRow(match, _summary(match, season)) for match in shown]


def tell(before: Season, entry: entries.AnyEntry, season: Season) -> str:
    """What `entry` did, in taking the season from `before` to `season`."""

    def who(player: int) -> str:
        return isolated(season.cast[player].name)

    match entry:
        case entries.Joined():
            return f"{who(len(before.cast))} joined the cast."
        case entries.Withdrew(player):
            return f"{who(player)} was taken off the cast."
        case entries.Renamed(player):
            return f"{who(player)} takes the place of {isolated(before.cast[player].name)}."
        case entries.Gave(giver, to, garnets):
            return f"{who(giver)} gave {who(to)} {counted(garnets, 'garnet')}."
        case entries.Adjusted(player, garnets, reason):
            if not before.garnets_held:
                return f"The host adjusted the garnets of {who(player)} by {garnets:+}: {isolated(reason)}"
            amount = counted(abs(garnets), "garnet")
            change = f"give {who(player)} {amount}" if garnets > 0 else f"take up to {amount} from {who(player)}"
            return f"Once the Main Match is over, the host will {change}: {isolated(reason)}"
        case entries.MatchBegan():
            return f"{season.due} is open, for {listed([who(player) for player in season.contenders])}."
        case entries.MatchVoided(_, why):
            return f"{season.due} was {why}, and will be played again.{_shortfalls(before, season)}"
        case entries.MainMatchEnded(game, tokens, candidate, _, prizes):
            opponent = season.episodes[-1].opponent
            prize = "a Token of Life" if len(tokens) == 1 else "Tokens of Life"
            return (
                f"{before.due} ({isolated(game)}): {prize} to {listed([*map(who, tokens)]) or 'no player'}."
                f" {who(candidate)} is the Elimination Candidate."
                + (f" The host owes a guest's prize to {listed([*map(isolated, prizes)])}." if prizes else "")
                + ("" if opponent is None else f" With nobody else to pick, the opponent is {who(opponent)}.")
                + _shortfalls(before, season)
            )
        case entries.Picked(opponent, by_host):
            candidate_name = who(season.episodes[-1].candidate)
            picker = f"For {candidate_name}, the host" if by_host else candidate_name
            return f"{picker} picked {who(opponent)} for the Death Match."
        case entries.DuelEnded(game, winner):
            won = f"{before.due} ({isolated(game)}): {who(winner)} wins"
            if before.stage == "death-match":
                return f"{won}, and {who(season.eliminated[-1])} is eliminated."
            return f"{won}, and is the champion!" if season.champion is not None else f"{won}."
        case entries.TakenBack(reason):
            return f"The host took back {before.checkpoints[-1].what}: {isolated(reason)}"


def _summary(match: PastMatch, season: Season) -> str:
    if (result := match.result) is None:
        return f"Did not count: {match.why_void}."
    names = [isolated(name) for name in result.names]
    if isinstance(result, Duel):
        is_death_match = any(episode.death_match == result for episode in season.episodes)
        return f"{names[result.winner]} {f'beat {names[result.loser]}' if is_death_match else 'won'}."
    holders, guests = [names[player] for player in result.tokens], [*map(isolated, result.guest_prizes)]
    return (
        (f"{'Token' if len(holders) == 1 else 'Tokens'} of Life: {listed(holders)}. " if holders else "")
        + f"{names[result.candidate]} was the Candidate."
        + (f" A guest\u2019s prize is due to {listed(guests)}." if guests else "")
    )


def _shortfalls(before: Season, season: Season) -> str:
    """Tells of each deduction that had waited, and then found too few garnets. Theirs are the ledger's last lines."""
    told = ""
    for waited, line in zip(before.waiting, season.ledger[len(season.ledger) - len(before.waiting) :], strict=True):
        if line.change != waited.garnets:
            had = f"only {counted(-line.change, 'garnet')}" if line.change else "no garnets"
            told += f" {isolated(line.name)} had {had} to lose, of the {-waited.garnets} that the host deducted."
    return told


def _mark(episode: Episode, player: int) -> Mark:
    if player in (episode.candidate, episode.opponent):
        duel = episode.death_match
        return "at-risk" if duel is None else "survived" if duel.winner == player else "out"
    return "token" if player in episode.tokens else "safe"
