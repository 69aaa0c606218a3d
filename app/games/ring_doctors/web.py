"""The pages that Ring Doctors adds: its cards, and the fight lab."""

from app.games.ring_doctors.d20 import routes as d20
from app.games.ring_doctors.fighters import routes as fighters
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab import routes as lab
from app.games.ring_doctors.lab.runs import Lab
from app.storage.database import Database

ROUTERS = (fighters.router, lab.router, d20.router)


def services(database: Database) -> list[object]:
    return [CardStore(database), Lab()]
