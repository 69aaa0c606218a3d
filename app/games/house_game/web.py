"""The routes that the House Game adds."""

from app.games.house_game import desk, editor
from app.storage.database import Database

ROUTERS = (desk.router, editor.router)


def services(database: Database) -> list[object]:
    return []
