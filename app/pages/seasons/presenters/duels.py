"""The list of duels, and the bans and the draw of a duel that is due."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.core.presets import is_own
from engines.core.text import counted, isolated, listed
from engines.season.progress import DuelDraw, DueMatch


class ListedDuel(Struct, frozen=True):
    key: str
    title: str
    rules: str | None
    """The address of its page in the catalogue."""
    status: str
    """Empty if it could be drawn."""
    is_out: bool


class Draw(Struct, frozen=True):
    """A duel's draw, while its match has not been opened."""

    key: str
    """It tells the forms' ids from those of other draws, and from their own before the viewer's latest ban."""
    prompt: str
    bans: list[str]
    """A sentence for each duellist who has made any."""
    commitment: str
    drawn: tuple[str, str] | None = None
    """The key and the title of the game."""
    choices: tuple[tuple[str, str], ...] = ()
    """The key and the title of each game that can still be banned."""
    may_ban: bool = False
    way_to_end: str = ""
    may_ban_for: tuple[int, ...] = ()
    until: float | None = None
    """When any bans that are left will go unused."""


def duel_list(view: SeasonView) -> list[ListedDuel]:
    if view.season.stage == "over":
        return []
    duels, statuses = view.duel_list, _statuses(view)
    fresh = duels.fresh(duels.titles)
    rows = []
    for game in duels.games:
        status = statuses.get(game.key, "" if game.key in fresh else "Spent")
        rules = None if is_own(game.key) else f"/games/{game.key.rpartition('/')[2]}"
        rows.append(ListedDuel(game.key, game.title, rules, status, status not in ("", "Drawn", "In play")))
    return rows


def draw(view: SeasonView, match: DueMatch) -> Draw | None:
    season, own, duels = view.season, view.role.place, view.duel_list
    found = duels.draw_of(match) if match in duels.unopened else None
    if found is None:
        return None
    left = found.bans_left(own) if own is not None and own in match.players else 0
    key, bans = f"{season.seeds_used if found.result else 'bans'}-{match.players[0]}-{left}", _bans(view, found)
    if result := found.result:
        prompt = f"The game is {isolated(result.title)}."
        return Draw(key, prompt, bans, result.commitment, (result.game, result.title))
    if left:
        prompt = f"Ban {'a game' if left == 1 else f'up to {left} games'}. Yours is drawn from the rest."
    else:
        prompt = f"Waiting for {listed([isolated(season.names[player]) for player in found.to_ban])} to ban."
    return Draw(
        key,
        prompt,
        bans,
        season.commitment,
        choices=tuple((game, duels.titles[game]) for game in duels.fresh(found.unbanned)),
        may_ban=bool(left),
        way_to_end="Ban nothing" if left == found.each else "Ban no more",
        may_ban_for=found.to_ban if view.role.hosts and own not in match.players else (),
        until=view.wait.until if view.wait and view.wait.what == "bans" else None,
    )


def summary(rows: list[ListedDuel]) -> str:
    left = sum(not row.status for row in rows)
    return counted(len(rows), "game") if left == len(rows) else f"{left} of {len(rows)} left"


def _statuses(view: SeasonView) -> dict[str, str]:
    """By key, what the duels that are due have done with a game."""
    duels = view.duel_list
    banned_by: dict[str, list[str]] = {}
    drawn = {}
    for match in view.season.due_matches:
        if found := duels.draw_of(match):
            for player, game in found.bans:
                banned_by.setdefault(game, []).append(isolated(view.season.names[player]))
            if found.result and match not in view.season.open:
                drawn[found.result.game] = "Drawn"
    banned = {game: f"Banned by {listed(names)}" for game, names in banned_by.items()}
    return banned | drawn | {game.key: "In play" for game in duels.games if game.title in duels.in_play}


def _bans(view: SeasonView, found: DuelDraw) -> list[str]:
    titles, sentences = view.duel_list.titles, []
    for player in found.players:
        games = [isolated(titles[game]) for by, game in found.bans if by == player and game in titles]
        if games:
            who = "You" if player == view.role.place else isolated(view.season.names[player])
            sentences.append(f"{who} banned {listed(games)}.")
    return sentences
