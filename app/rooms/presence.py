"""Who is in a room now. None of this is stored."""

from collections import Counter

from app.rooms.state import RoomState
from app.storage.clock import Clock

GONE_AFTER = 120
"""Seconds away after which a seat may be given to another, and a host is succeeded."""
POLLING_WITHIN = 15


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.now()
        self._sockets: Counter[str | None] = Counter()
        self._noted = self._sockets.copy()
        self._last_seen: dict[str, float] = {}
        self.version = 0
        """Goes up when a change is published."""
        self.noticed_gone: set[str] = set()
        """Who had gone when last swept. Pages show this: a fresh reading could ride on a secret action's frame."""

    def count(self, person: str | None, change: int) -> None:
        """Counts a socket in or out. Those of watch links and of the public have no `person`."""
        self._sockets[person] += change
        if not self._sockets[person]:
            del self._sockets[person]
        if person:
            self.noticed_gone.discard(person)
            self.seen(person)

    def note(self) -> None:
        """Fixes the counts that pages show, until the next time."""
        self._noted, self.version = self._sockets.copy(), self.version + 1

    def spectators(self, room: RoomState) -> int:
        taking_part = {room.host, *(seat.person for seat in room.seats if seat.person)}
        return self._noted.total() - sum(self._noted[person] for person in taking_part)

    def seen(self, person: str) -> None:
        """Notes a sign of life from someone who may have no socket, such as a program that polls."""
        self._last_seen[person] = self._clock.now()

    def is_here(self, person: str | None) -> bool:
        return person is not None and person in self._sockets

    def is_attending(self, person: str) -> bool:
        """They are here, or asked about the room a moment ago, as a program that polls does."""
        seen = self._last_seen.get(person)
        return self.is_here(person) or (seen is not None and self._clock.now() - seen < POLLING_WITHIN)

    def was_seen_lately(self, person: str) -> bool:
        """Not the opposite of `is_gone`: just after a room has loaded, neither is known of someone who is away."""
        return self.is_here(person) or (person in self._last_seen and not self.is_gone(person))

    def is_gone(self, person: str) -> bool:
        return not self.is_here(person) and self._clock.now() - self._last_seen.get(person, self._since) >= GONE_AFTER
