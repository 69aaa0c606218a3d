"""A table as JSON, in the shape of `schemas.TableAnswer`."""

from app.rooms.export import rfc3339
from app.rooms.table import Table
from app.runtime.broadcast import Format
from engines.core.view import encode


def table_json(table: Table, **more: object) -> bytes:
    room, people, role, play = table.room, table.people, table.role, table.play
    seats = [
        {"name": place.name or None, "bot": place.bot, "ready": place.ready, "player": place.person}
        for place in people.places
    ]
    return encode(
        {
            "game": room.game.key,
            "status": room.status,
            "options": room.options,
            "seats": seats,
            "seat": role.seat,
            "is_host": role.is_host,
            "turn": play.turn,
            "awaited": play.awaited,
            "paused": play.paused,
            "deadline": None if play.deadline is None else rfc3339(play.deadline),
            "starts_at": None if room.starts_at is None else rfc3339(room.starts_at),
            "nights": room.nights,
            "commitment": room.commitment,
            "view": play.view,
        }
        | ({"fault": play.script_fault} if play.script_fault else {})
        | more
    )


class JsonTables(Format):
    def draw(self, view: Table) -> str:
        return table_json(view).decode()
