"""Who is in a season's lounge, who has ever been, and the invitations to it.

Invited viewers, admitted players and hosts who have entered are all viewers. The season's story tells of none of them.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.seasons import events
from app.seasons.links import Links

ANY_VIEWER = "any viewer"
"""Stands for the id of each viewer who neither hosts nor has a place, so that they are all one audience."""


class Lounge(Struct, frozen=True):
    exists: bool = False
    viewers: frozenset[str] = frozenset()
    """Every id of those who are in it now."""
    seen_by: Mapping[str, frozenset[str]] = {}
    """For each id of those who have ever been in it, all the ids of that person."""
    links: Links = Links()
    invited: Mapping[str, str] = {}
    """The host's note on each link that has not been taken back, used or not, by its hash."""
    admitted: Mapping[int, str] = {}
    """The players whom a host has admitted and not removed, by place."""

    def admits(self, person: str | None) -> bool:
        return person in self.viewers or person == ANY_VIEWER

    def after(self, event: events.SeasonEvent) -> "Lounge":
        match event:
            case events.ViewerInvited(link_hash, recipe, note):
                links = self.links.added(None, link_hash, recipe)
                return replace(self, links=links, invited={**self.invited, link_hash: note})
            case events.ViewerEntered(person, link_hash=str(link_hash)):
                return replace(self._with(person), links=self.links.used(link_hash, person))
            case events.ViewerEntered(person, place=int(place)):
                return replace(self._with(person), admitted={**self.admitted, place: person})
            case events.ViewerEntered(person):
                return self._with(person)
            case events.ViewerRemoved(link_hash=str(link_hash)):
                invited = {other: note for other, note in self.invited.items() if other != link_hash}
                return replace(self._without(self.links.by_hash[link_hash].used_by), invited=invited)
            case events.ViewerRemoved(place=int(place)):
                admitted = {other: person for other, person in self.admitted.items() if other != place}
                return replace(self._without(self.admitted[place]), admitted=admitted)
            case events.ViewerDeleted(person):
                return self._without(person)
            case events.ViewerIdsJoined(ids):
                viewers = self.viewers if self.viewers.isdisjoint(ids) else self.viewers.union(ids)
                return replace(self, viewers=viewers, seen_by={**self.seen_by, **dict.fromkeys(ids, frozenset(ids))})
            case events.CoHostDropped(person) | events.PersonDeleted(person):
                return replace(self._without(person), links=self.links.revoked(person))
            case events.LinksRevoked(person):
                return replace(self, links=self.links.revoked(person))
            case events.HostingMoved(old, new):
                return replace(self, links=self.links.credited(old, new))
        return self

    def _with(self, person: str) -> "Lounge":
        ids = self.seen_by.get(person, frozenset([person]))
        return replace(self, viewers=self.viewers | ids, seen_by={**self.seen_by, person: ids})

    def _without(self, person: str | None) -> "Lounge":
        return replace(self, viewers=self.viewers.difference(self.seen_by.get(person or "", ())))
