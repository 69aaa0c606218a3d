"""Who runs a room: its host, those with the dealer's view, and the season that decides who they may be."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.rooms import events
from app.rooms.access import Roster
from app.rooms.sealing import is_script_sealed, seals_a_script
from engines.core.game import Options


class Hosting(Struct, frozen=True):
    host: str
    creator: str
    handed_over: bool = False
    """The host was chosen by the host before them."""
    dealers: tuple[str, ...] = ()
    """Who has the dealer's view: the dealer, and then the commentators."""
    commentator_links: frozenset[str] = frozenset()
    spent_links: Mapping[str, str] = {}
    """Who used each commentator's link, by its hash."""
    earlier_hosts: frozenset[str] = frozenset()
    former_dealers: frozenset[str] = frozenset()
    """Those who have lost the dealer's view since the match started."""
    roster: Roster = Roster()
    sealer: str | None = None
    """Who put in the room's script, if it is sealed. Nobody else may read or unseal it in the lobby."""

    @property
    def all_hosts(self) -> frozenset[str]:
        """Everyone who has hosted the room."""
        return self.earlier_hosts | {self.host}

    @property
    def dealer(self) -> str | None:
        return self.dealers[0] if self.dealers else None

    def may_deal(self, person: str | None) -> bool:
        """The dealer makes a dealer's moves. So can a host with the dealer's view, in case the dealer has gone."""
        return person in self.dealers and person in (self.dealer, self.host)

    def has_seen_secrets(self, person: str | None) -> bool:
        """Whether they have the dealer's view, have had it during the match, or know its sealed script."""
        return person in self.dealers or person in self.former_dealers or (person is not None and person == self.sealer)

    def with_options(self, before: Options | None, options: Options) -> "Hosting":
        """Returns the hosting once its host has changed the room's options."""
        if not is_script_sealed(options):
            return replace(self, sealer=None)
        return replace(self, sealer=self.host) if seals_a_script(before, options) else self

    def after(self, event: events.RoomEvent, has_started: bool) -> "Hosting":
        links = self.commentator_links
        match event:
            case events.HostChanged(person, handed_over):
                return self._hosted_by(person, handed_over)
            case events.HostTookOver(person):
                return self._hosted_by(person, handed_over=False)
            case events.HostReturned():
                return self._hosted_by(self.creator, handed_over=False)
            case events.DealerSet(on, dealer):
                return replace(self, dealers=(dealer or self.host,) if on else (), commentator_links=frozenset())
            case events.CommentatorInvited(link_hash):
                return replace(self, commentator_links=links | {link_hash})
            case events.CommentatorLinksEnded():
                return replace(self, commentator_links=frozenset())
            case events.CommentatorJoined(person, link_hash):
                dealers, spent = (*self.dealers, person), {**self.spent_links, link_hash: person}
                return replace(self, dealers=dealers, commentator_links=links - {link_hash}, spent_links=spent)
            case events.DealersChanged(people):
                former = self.former_dealers.union(self.dealers).difference(people) if has_started else frozenset()
                return replace(self, dealers=people, former_dealers=former, commentator_links=frozenset())
            case events.RosterSet(roster):
                return replace(self, roster=roster)
        return self

    def _hosted_by(self, person: str, handed_over: bool) -> "Hosting":
        return replace(self, host=person, handed_over=handed_over, earlier_hosts=self.all_hosts)
