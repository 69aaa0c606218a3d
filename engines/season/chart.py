"""The progress chart: how each player fared in each episode."""

from typing import Literal, NamedTuple

from engines.core.text import isolated
from engines.season.progress import Episode, Exit, Progress

Mark = Literal["token", "spare", "safe", "at-risk", "survived", "out", "quit", "expelled", ""]


class ChartRow(NamedTuple):
    player: int
    marks: tuple[Mark, ...]
    """By episode, and empty once the player has gone. A removal can be in an episode that has no result yet."""
    final_wins: int | None
    earlier_names: tuple[str, ...]
    """Others who had the place for some of these results."""
    exit: Exit | None


def chart(season: Progress) -> list[ChartRow]:
    """The champion first, then the living, then the others from the last to go out."""
    living = sorted(season.living, key=lambda player: player != season.champion)
    in_final, exits = season.stage in ("final", "over"), {each.player: each for each in season.exits}
    rows = []
    for player in (*living, *reversed(exits)):
        gone, marks = exits.get(player), [_mark(episode, player) for episode in season.episodes]
        if gone:
            last: Mark = "out" if gone.how == "eliminated" else gone.how
            marks = [*marks[: gone.episode - 1], last]
            marks += [""] * (len(season.episodes) - len(marks))
        wins = season.final_wins(player) if in_final and gone is None else None
        held = dict.fromkeys(match.result.names[player] for match in season.matches if match.result)
        earlier = tuple(isolated(name) for name in held if name != season.cast[player].name)
        rows.append(ChartRow(player, tuple(marks), wins, earlier, gone))
    return rows


def _mark(episode: Episode, player: int) -> Mark:
    own = [each for each in episode.death_matches if player in each.players and not each.cancelled]
    if own or player in episode.to_pick:
        return "survived" if own and own[0].result else "at-risk"
    if episode.spare and player == episode.spare.holder:
        return "spare"
    return "token" if player in episode.tokens else "safe"
