"""The rules of a duel's draw: its bans open, each duellist bans, and a game is drawn from those that are left."""

from msgspec.structs import replace

from engines.core.errors import NotDueError, RulesError
from engines.season import entries, seed_chain
from engines.season.draws import NOT_SPENT
from engines.season.progress import DrawnGame, DuelDraw, DuelId, DueMatch, Progress
from engines.season.state import Season


def duel_id(season: Progress, match: DueMatch) -> DuelId:
    """It stays the same when a match is called off or taken back, so neither gets a host another draw."""
    return DuelId(season.episode_number, len(season.final), frozenset(match.players), len(spent_tries(season, match)))


def spent_tries(season: Progress, match: DueMatch) -> list[str]:
    """The titles of the games with which this match was tried, and which it gives up for another, as after a tie."""
    voids = (past for past in season.matches if past.title == match.title and past.result is None)
    return [past.game for past in voids if past.why_void not in NOT_SPENT]


def latest(season: Progress, match: DueMatch) -> DuelDraw | None:
    """The latest draw of a match that is due, whether or not it has been made."""
    if season.stage == "main-match":
        return None
    id = duel_id(season, match)
    return next((draw for draw in reversed(season.draws) if draw.duel == id), None)


def under_way(season: Progress, match: DueMatch) -> DuelDraw:
    """Returns the draw whose bans are open. Raises NotDueError."""
    draw = latest(season, match)
    if draw is None or draw.result or match in season.open:
        raise NotDueError("The bans of that match are over." if draw else "That match has no bans.")
    return draw


def opened(season: Season, match: DueMatch, entry: entries.BansOpened) -> Season:
    if season.stage == "main-match" or match in season.open:
        raise NotDueError("Only a duel that has not been opened has a draw.")
    if not 0 <= 2 * entry.each < len(entry.games):
        raise RulesError("The bans must leave a game to draw.")
    id = duel_id(season, match)
    others = (draw for draw in season.draws if draw.result or draw.duel != id)
    return replace(season, draws=(*others, DuelDraw(id, match.title, match.players, entry.games, entry.each)))


def banned(season: Season, match: DueMatch, entry: entries.Banned) -> Season:
    draw = under_way(season, match)
    if entry.player not in draw.to_ban:
        raise NotDueError("That duellist has no bans left.")
    if entry.game not in draw.games:
        raise NotDueError("That game is spent, so it cannot be drawn and needs no ban.")
    if entry.game not in draw.unbanned:
        raise NotDueError("That game has just been banned, so this ban is not used up. Choose another.")
    return _with(season, draw, replace(draw, bans=(*draw.bans, (entry.player, entry.game))))


def ended(season: Season, match: DueMatch, player: int) -> Season:
    draw = under_way(season, match)
    if player not in draw.to_ban:
        raise NotDueError("That duellist has no bans left.")
    return _with(season, draw, replace(draw, done=(*draw.done, player)))


def drawn(season: Season, match: DueMatch, entry: entries.GameDrawn) -> Season:
    draw, number = under_way(season, match), season.seeds_used + 1
    left = tuple(game for game in draw.unbanned if game not in entry.taken)
    if draw.to_ban or not left:
        raise NotDueError("A game is drawn after the bans, from those that are left.")
    if seed_chain.hashed(entry.seed, number) != season.commitment:
        raise RulesError("That is not the seed that the season is committed to.")
    result = DrawnGame(season.commitment, number, entry.seed, left, seed_chain.drawn_by(entry.seed, left), entry.title)
    others = (each for each in season.draws if each is not draw)
    return replace(season, draws=(*others, replace(draw, result=result)), seeds_used=number)


def after_format(season: Season, format: entries.Format) -> tuple[DuelDraw, ...]:
    """Bans that are open start again if the list, or the number of bans, has changed under them."""
    if (format.duels, format.duel_bans) == (season.format.duels, season.format.duel_bans):
        return season.draws
    return tuple(draw for draw in season.draws if draw.result)


def _with(season: Season, old: DuelDraw, new: DuelDraw) -> Season:
    return replace(season, draws=tuple(new if draw is old else draw for draw in season.draws))
