"""A table as JSON, in the shape of `schemas.TableAnswer`."""

from app.live.screen import Rendered
from app.rooms.export import rfc3339
from app.rooms.table import Table
from engines.core.view import encode


def table_json(table: Table) -> bytes:
    deadline = table.deadline
    return encode(
        {
            "game": table.game.key,
            "status": table.status,
            "options": table.options,
            "seats": [{"name": place.name or None, "bot": place.bot, "ready": place.ready} for place in table.places],
            "seat": table.seat,
            "is_host": table.is_host,
            "turn": table.turn,
            "awaited": table.awaited,
            "paused": table.paused,
            "deadline": None if deadline is None else rfc3339(deadline),
            "commitment": table.commitment,
            "view": table.view,
        }
    )


class JsonPicture:
    """Sends the whole table whenever it differs from the last one sent."""

    def __init__(self, _: Rendered) -> None:
        self._sent = ""

    def update(self, table: Table) -> str:
        before, self._sent = self._sent, table_json(table).decode()
        return "" if before == self._sent else self._sent

    def everything(self) -> str:
        return self._sent
