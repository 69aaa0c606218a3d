"""The lobby or the season that an author came to the studio from, and to which Host it leads back."""

from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends


class Origin(NamedTuple):
    """It only travels in links. Whether they host that room or season is checked when they use it."""

    room: str = ""
    season: str = ""
    basis: str = ""
    """The fingerprint of the room's game, as it was when they began to change it."""

    def link(self, path: str, **more: str) -> str:
        """Returns `path` with a query that keeps the origin."""
        query = urlencode({key: value for key, value in (self._asdict() | more).items() if value})
        return f"{path}?{query}" if query else path


async def _origin(room: str = "", season: str = "", basis: str = "") -> Origin:
    return Origin(room[:40], "" if room else season[:40], basis[:40] if room else "")


CameFrom = Annotated[Origin, Depends(_origin)]
