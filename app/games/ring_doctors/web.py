"""The pages that Ring Doctors adds: its cards, and the fight lab."""

from app.games.ring_doctors.d20 import routes as d20
from app.games.ring_doctors.fighters import routes as fighters
from app.games.ring_doctors.fighters import sparring
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab import routes as runs
from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.published import PublishedCards, PublishedPreviews, PublishedResults
from app.games.ring_doctors.workshop import preview_routes
from app.games.ring_doctors.workshop import routes as tools
from app.games.ring_doctors.workshop.previews import PreviewStore
from app.games.ring_doctors.workshop.solved import SolvedStore
from app.storage.database import Database

ROUTERS = (fighters.router, sparring.router, d20.router, tools.router, runs.router, preview_routes.router)


def services(database: Database) -> list[object]:
    lab = Lab(database.nodes)
    published = PublishedCards(database), PublishedPreviews(database), PublishedResults(lab)
    return [CardStore(database), lab, SolvedStore(database), PreviewStore(database), *published]
