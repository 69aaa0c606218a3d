"""The routes and services of saved games."""

from app.games.house_game.studio.saved import editing, hosting, sharing, starting, versions
from app.games.house_game.studio.saved.pictures import SavedPictures, SharedPictures
from app.games.house_game.studio.saved.published import SharedGames
from app.games.house_game.studio.saved.shelf import StudioShelf
from app.games.house_game.studio.saved.store import SavedGames
from app.storage.database import Database

ROUTERS = (starting.router, editing.router, versions.router, sharing.router, hosting.router)


def services(database: Database) -> list[object]:
    games = SavedGames(database)
    return [games, SharedGames(database, games), StudioShelf(games), SavedPictures(), SharedPictures(games)]
