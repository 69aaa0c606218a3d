"""A duel's bans and its draw, in plain words."""

from engines.core.text import counted, isolated, listed
from engines.season import entries
from engines.season.progress import DuelDraw, Progress

DrawEntry = entries.BansOpened | entries.Banned | entries.BansEnded | entries.GameDrawn


def tell(before: Progress, entry: DrawEntry, season: Progress) -> list[str]:
    def who(*players: int) -> str:
        return listed([isolated(season.names[player]) for player in players])

    match entry:
        case entries.BansOpened(games, each):
            draw = season.draws[-1]
            if each:
                return [f"{draw.title}: {who(*draw.players)} may each ban {each} of {counted(len(games), 'game')}."]
            return [f"{draw.title}: too few games are left for bans."] if season.format.duel_bans else []
        case entries.Banned(player, _, title, by_host):
            return [f"{f'For {who(player)}, the host' if by_host else who(player)} banned {isolated(title)}."]
        case entries.BansEnded(player, "host"):
            return [f"The host ended the bans of {who(player)}."]
        case entries.BansEnded(player, "time"):
            return [f"{who(player)} ran out of time to ban."]
        case entries.BansEnded(player):
            return [f"{who(player)} has finished banning."]
        case entries.GameDrawn():
            return [_drawn(before, season.draws[-1])]


def _drawn(before: Progress, draw: DuelDraw) -> str:
    result = draw.result
    assert result is not None
    how = f"was drawn from {len(result.left)} games" if len(result.left) > 1 else "is the only game left"
    told = f"{draw.title}: {isolated(result.title)} {how}."
    replaced = [each.result for each in before.draws if each.result and _is_same_occasion(each, draw)]
    return f"{told} This is a new draw, in place of {isolated(replaced[-1].title)}." if replaced else told


def _is_same_occasion(earlier: DuelDraw, draw: DuelDraw) -> bool:
    """Whether one of these duellists has had a draw already for this episode, or this game of the final."""
    was, now = earlier.duel, draw.duel
    return (was.episode, was.final_games) == (now.episode, now.final_games) and bool(was.players & now.players)
