"""Gets each change of a room to its connections, rendered once for each audience."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from app.live.connection import Connection
from app.live.screen import Rendered
from app.rooms.audience import Audience
from app.rooms.room import Room
from app.rooms.table import Table

log = logging.getLogger(__name__)

PRESENCE_DELAY = 0.25
"""Arrivals and departures are published together, or a crowd coming in would cost its size squared."""


class Picture(Protocol):
    """A room in one format, as one audience last saw it."""

    def update(self, table: Table) -> str: ...

    def everything(self) -> str: ...


Format = Callable[[Rendered], Picture]


class _Group:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.connections: set[Connection] = set()


class Broadcast:
    """A listener on one room."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._groups: dict[tuple[Format, Audience], _Group] = {}
        self._keys: dict[Connection, tuple[Format, Audience]] = {}
        self._rendered: Rendered = {}
        self._roles = room.state.roles
        self._presence_due = False

    @property
    def connections(self) -> list[Connection]:
        return list(self._keys)

    def add(self, connection: Connection, format: Format) -> None:
        self._room.presence.arrive(_present_as(connection))
        self._place(connection, format)
        self._presence_changed()

    def remove(self, connection: Connection) -> None:
        self._room.presence.depart(_present_as(connection))
        self._unplace(connection)
        self._presence_changed()

    def __call__(self) -> None:
        room = self._room
        if room.closed:
            for connection in self._keys:
                connection.close()
            return
        moved = []
        if (roles := room.state.roles) != self._roles:
            self._roles = roles
            moved = [(each, key[0]) for each, key in self._keys.items() if self._audience(each) != key[1]]
            for connection, _ in moved:
                self._unplace(connection)
            self._count_spectators()
        for (_, audience), group in list(self._groups.items()):
            try:
                if frame := group.picture.update(room.table(audience)):
                    for connection in group.connections:
                        connection.send(frame)
            except Exception:
                log.exception("A room could not be rendered")
                # Its picture is half drawn, so whoever connects next must get a new one.
                for connection in list(group.connections):
                    self._unplace(connection)
                    connection.close()
        for connection, format in moved:
            self._place(connection, format)

    def _audience(self, connection: Connection) -> Audience:
        return self._room.audience(connection.person, connection.invited)

    def _place(self, connection: Connection, format: Format) -> None:
        key = (format, self._audience(connection))
        if key not in self._groups:
            picture = format(self._rendered)
            picture.update(self._room.table(key[1]))
            self._groups[key] = _Group(picture)
        group = self._groups[key]
        group.connections.add(connection)
        self._keys[connection] = key
        connection.everything = group.picture.everything
        connection.send(group.picture.everything())

    def _unplace(self, connection: Connection) -> None:
        if key := self._keys.pop(connection, None):
            self._groups[key].connections.remove(connection)
            if not self._groups[key].connections:
                del self._groups[key]

    def _presence_changed(self) -> None:
        if not self._presence_due:
            self._presence_due = True
            asyncio.get_running_loop().call_later(PRESENCE_DELAY, self._publish_presence)

    def _publish_presence(self) -> None:
        self._presence_due = False
        self._count_spectators()
        self._room.publish()

    def _count_spectators(self) -> None:
        presence, state = self._room.presence, self._room.state
        taking_part = {state.host, *(seat.person for seat in state.seats if seat.person)}
        presence.spectators = presence.connections - sum(map(presence.sockets_of, taking_part))


class Broadcasts:
    """The broadcast of every room that has a connection."""

    def __init__(self) -> None:
        self._of: dict[Room, Broadcast] = {}

    @contextmanager
    def joined(self, room: Room, connection: Connection, format: Format) -> Iterator[None]:
        """Sends `connection` the whole room, and then its changes."""
        if room not in self._of:
            self._of[room] = Broadcast(room)
            room.listeners.append(self._of[room])
        broadcast = self._of[room]
        try:
            broadcast.add(connection, format)
            if room.closed:
                connection.close()
            yield
        finally:
            broadcast.remove(connection)
            if not room.presence.connections:
                room.listeners.remove(self._of.pop(room))

    def disconnect(self, person_id: str) -> None:
        """Closes a person's sockets. Those that may still be theirs connect again."""
        for broadcast in self._of.values():
            for connection in broadcast.connections:
                if connection.person and connection.person.id == person_id:
                    connection.close()


def _present_as(connection: Connection) -> str | None:
    return connection.person.id if connection.person and connection.invited else None
