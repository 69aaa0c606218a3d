"""A season's room stores the names that its players have in the cast. This takes one of them out of its rows."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace
from sqlalchemy import func, select, update

from app.people.directory import FORMER_PLAYER
from app.rooms import events
from app.rooms.listing import Listing
from app.storage.database import Database
from app.storage.models import LOG, ROOM


async def scrub(database: Database, code: str, person: str) -> None:
    """For someone who has deleted their identity. The room reads the same before and after."""
    changes = []
    for seq, stored in await database.read(select(LOG.c.seq, LOG.c.event).where(LOG.c.key == code)):
        # One damaged line must not keep their name in the others.
        with suppress(ValueError):
            event = events.decode(stored)
            if isinstance(event, events.Cast | events.CastRenamed) and event.person == person:
                that_line = update(LOG).where(LOG.c.key == code, LOG.c.seq == seq)
                changes.append(that_line.values(event=_json(replace(event, name=FORMER_PLAYER))))
    for (listing,) in await database.read(select(ROOM.c.listing).where(ROOM.c.code == code)):
        if name := msgspec.json.decode(listing, type=Listing).cast.get(person):
            # Replaced in place, since the room may store a newer listing meanwhile.
            was, now = (f"{_json(person)}:{_json(each)}" for each in (name, FORMER_PLAYER))
            changes.append(
                update(ROOM).where(ROOM.c.code == code).values(listing=func.replace(ROOM.c.listing, was, now))
            )
    if changes:
        await database.write(*changes)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
