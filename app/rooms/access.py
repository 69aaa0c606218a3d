"""What someone may still see or do in a season and its rooms. Every such check asks an `Access`.

A season works out each person's from its log, and gives each of its rooms, past or open, a `Roster` of them.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Place = Literal["none", "living", "eliminated", "removed"]
"""Someone is `removed` if they quit, or were expelled or replaced."""
KEPT_UNTIL_A_CHAMPION = "You have been in the lounge, so what you wrote outside it stays until there is a champion."


class Access(Struct, frozen=True, omit_defaults=True):
    """A stored format. Its defaults, which restrict nothing, are everyone's in a room that has no season."""

    place: Place = "none"
    hosts: bool = False
    was_dropped: bool = False
    """They have hosted the season, and no longer do."""
    season_is_on: bool = False
    """It has no champion yet."""
    has_seen_lounge: bool = False
    """They are in the season's lounge, or have ever been."""

    @property
    def is_in_cast(self) -> bool:
        """Whether they have a player's conversations."""
        return self.place in ("living", "eliminated")

    @property
    def is_competing(self) -> bool:
        """Whether they must be kept from whatever spectators and the eliminated say."""
        return self.season_is_on and self.place == "living"

    @property
    def may_address_players(self) -> bool:
        """Whether they may write to those who are competing. A guest also may, while they have a seat in play."""
        return not self.season_is_on or self.hosts or self.place == "living"

    @property
    def is_silenced(self) -> bool:
        """Whether they may write only in the lounge, since anyone outside it may yet come to play."""
        return self.has_seen_lounge and self.season_is_on and not self.hosts

    @property
    def may_sit(self) -> bool:
        """Whether they may have a seat in an open match, as a guest or a substitute too."""
        return self.place in ("none", "living") and not self.has_seen_lounge

    @property
    def may_see_secrets(self) -> bool:
        """Whether they may have the dealer's view."""
        return self.hosts or not (self.was_dropped or self.place == "removed" or self.has_seen_lounge)

    @property
    def may_host_room(self) -> bool:
        """Whether a room may be handed over to them."""
        return self.hosts or (self.may_sit and not self.was_dropped)


class Roster(Struct, frozen=True, omit_defaults=True):
    """A stored format: what a room knows of the people in its season."""

    people: Mapping[str, Access] = {}
    """All who have had a place, hosted or been in the lounge, by id."""
    others: Access = Access()
    closed_seats: frozenset[int] = frozenset()
    """The seats whose places have left the season, which only a bot may play."""
    portraits: int = 0
    """Goes up whenever a portrait in the season changes, so that the room's pages fetch them again."""

    def access(self, person: str | None) -> Access:
        return self.people.get(person or "", self.others)
