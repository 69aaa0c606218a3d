from app.games.ring_doctors.fighters.form import BLANK_CARD, fields_of
from tests.support.pages import location


def typed(**changes):
    """The editor's form."""
    return fields_of(BLANK_CARD) | {"name": "Zoë"} | changes


async def make(person, **changes):
    """The path of a new card."""
    return location(await person.post("/fighters/new", **typed(**changes)))


async def exported(person, path):
    return (await person.get(f"{path}.json")).json()
