"""The routes and stores of the whole lab."""

from app.games.ring_doctors.lab import routes as runs
from app.games.ring_doctors.workshop import preview_routes
from app.games.ring_doctors.workshop import routes as tools
from app.games.ring_doctors.workshop.previews import PreviewStore
from app.games.ring_doctors.workshop.solved import SolvedStore
from app.storage.database import Database

ROUTERS = (tools.router, runs.router, preview_routes.router)


def services(database: Database) -> list[object]:
    return [SolvedStore(database), PreviewStore(database)]
