"""Which of the host's tools can be used now."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.season import draws
from engines.season.progress import FEWEST_PLAYERS


class GameList(Struct, frozen=True):
    setting: str
    label: str
    games: list[tuple[str, str, bool]]
    """The key and the label of each game that it could have, and whether it does."""


class Tools(Struct, frozen=True):
    tasks: list[str]
    """The groups that have a tool to offer, with the likeliest first."""
    may_record_main_match: bool
    duelists: list[int]
    """The players of the duels whose result can be recorded by hand."""
    amendable_players: list[int]
    may_remove: bool
    balances_stay_public: bool
    pace: str
    game_lists: list[GameList]


def tools(view: SeasonView) -> Tools | None:
    if not view.role.hosts:
        return None
    season, is_main = view.season, view.season.stage == "main-match"
    free = [match for match in season.due_matches if match not in season.open or match in view.lobbies]
    unopened, format = [player for match in free for player in match.players], season.format
    played = season.living + season.episodes[-1].eliminated + season.removed_since if season.amendable else ()
    may_record_main_match, duelists = is_main and len(unopened) >= FEWEST_PLAYERS, [] if is_main else unopened
    tasks = ["players", "format", "hosting"]
    if may_record_main_match or duelists or season.amendable or season.last_step:
        tasks.insert(0 if season.has_started else len(tasks), "results")
    return Tools(
        tasks,
        may_record_main_match=may_record_main_match,
        duelists=duelists,
        amendable_players=sorted(played),
        may_remove=season.has_started and season.stage != "over",
        balances_stay_public=season.garnets_held and season.format.balances == "public",
        pace="host" if not format.runs_itself else "daily" if format.daily_at else "tonight",
        game_lists=_game_lists(view),
    )


def _game_lists(view: SeasonView) -> list[GameList]:
    """Only a season that runs itself draws its Main Matches."""
    season, lists = view.season, []
    main = [("main_matches", "Main Matches", False)] if season.format.runs_itself else []
    for setting, label, duels in (*main, ("duels", "Duels", True)):
        chosen, games = draws.chosen_games(season, duels=duels), []
        for game in sorted(draws.all_games(duels=duels), key=lambda game: game.title):
            seats = "" if duels else f", for {game.seats[0]} to {game.seats[-1]}"
            games.append((game.key, game.title + seats, game in chosen))
        for key in filter(view.own_games.__contains__, draws.own_keys(season, duels=duels)):
            games.append((key, view.own_games[key] or "Another host\u2019s own game", True))
        lists.append(GameList(setting, label, games))
    return lists
