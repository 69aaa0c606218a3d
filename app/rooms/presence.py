"""Who is in a room now. None of this is stored."""

from collections import Counter

from app.storage.clock import Clock

GONE_AFTER = 120
"""Seconds away after which a seat may be given to another, and a host is succeeded."""
POLLING_WITHIN = 15


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.now()
        self._sockets: Counter[str] = Counter()
        self._last_seen: dict[str, float] = {}
        self.connections = 0
        self.spectators = 0
        self.noticed_gone: set[str] = set()
        """Who had gone when last swept. Pages show this: a fresh reading could ride on a secret action's frame."""

    def arrive(self, person: str | None) -> None:
        self.connections += 1
        if person:
            self._sockets[person] += 1
            self.noticed_gone.discard(person)

    def depart(self, person: str | None) -> None:
        self.connections -= 1
        if person:
            self._sockets[person] -= 1
            if not self._sockets[person]:
                del self._sockets[person]
            self.seen(person)

    def seen(self, person: str) -> None:
        """Notes a sign of life from someone who may have no socket, such as a program that polls."""
        self._last_seen[person] = self._clock.now()

    def sockets_of(self, person: str) -> int:
        return self._sockets[person]

    def is_here(self, person: str | None) -> bool:
        return person in self._sockets

    def is_attending(self, person: str) -> bool:
        """They are here, or asked about the room a moment ago, as a program that polls does."""
        seen = self._last_seen.get(person)
        return self.is_here(person) or (seen is not None and self._clock.now() - seen < POLLING_WITHIN)

    def was_seen_lately(self, person: str) -> bool:
        """Not the opposite of `is_gone`: just after a room has loaded, neither is known of someone who is away."""
        return self.is_here(person) or (person in self._last_seen and not self.is_gone(person))

    def is_gone(self, person: str) -> bool:
        return not self.is_here(person) and self._clock.now() - self._last_seen.get(person, self._since) >= GONE_AFTER
