"""Who runs a room: its host, and those with the dealer's view."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.rooms import events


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

    @property
    def dealer(self) -> str | None:
        return self.dealers[0] if self.dealers else None

    def may_deal(self, person: str | None) -> bool:
        """The dealer makes a dealer's moves. So can a host with the dealer's view, in case the dealer has gone."""
        return person in self.dealers and person in (self.dealer, self.host)

    def after(self, event: events.Event) -> "Hosting":
        links = self.commentator_links
        match event:
            case events.HostChanged(person, handed_over):
                return replace(self, host=person, handed_over=handed_over)
            case events.HostTookOver(person):
                return replace(self, host=person, handed_over=False)
            case events.HostReturned():
                return replace(self, host=self.creator, handed_over=False)
            case events.DealerSet(on, dealer):
                return replace(self, dealers=(dealer or self.host,) if on else (), commentator_links=frozenset())
            case events.CommentatorInvited(link_hash):
                return replace(self, commentator_links=links | {link_hash})
            case events.CommentatorJoined(person, link_hash):
                dealers, spent = (*self.dealers, person), {**self.spent_links, link_hash: person}
                return replace(self, dealers=dealers, commentator_links=links - {link_hash}, spent_links=spent)
        return self
