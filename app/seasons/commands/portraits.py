"""Changing a portrait, and clearing an uploaded one."""

from collections.abc import Sequence

from msgspec.structs import replace
from pydantic import Field

from app.refusals import Forbidden, Invalid
from app.runtime.commands import Sender
from app.seasons import drawings
from app.seasons.commands.base import Command
from app.seasons.events import PortraitSet, SeasonEvent
from app.seasons.gallery import Portrait
from app.seasons.state import SeasonState


class SetPortrait(Command, verb="set-portrait"):
    """Changes the sender's own. Whatever is left out stays as it is."""

    skin: drawings.Skin | None = None
    hair: drawings.Hair | None = None
    hair_colour: drawings.HairColour | None = None
    expression: drawings.Expression | None = None
    beard: drawings.Beard | None = None
    glasses: drawings.Glasses | None = None
    extra: drawings.Extra | None = None
    top: drawings.Colour | None = None
    backdrop: drawings.Colour | None = None
    picture: str | None = Field(
        None, max_length=40, description="An upload's id, to show in place of the drawing. An empty one removes it."
    )

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        place = own_place(state, sender.known())
        before = state.gallery.at(place)
        drawing = replace(before.drawing, **self.model_dump(include=set(drawings.CHOICES), exclude_none=True))
        picture = before.picture if self.picture is None else self.picture or None
        if Portrait(drawing, picture) == before:
            return []
        if drawing != before.drawing and any(state.gallery.at(other).drawing == drawing for other in state.people):
            raise Invalid("Someone in the cast looks exactly like that. Change any one part.")
        return [PortraitSet(sender.known(), drawing, picture)]


class ClearPortrait(Command, verb="clear-portrait"):
    """A host or the player takes an uploaded portrait away, which leaves the player's drawing."""

    player: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if sender.known() not in state.hosts and state.place_of(sender.person) != self.player:
            raise Forbidden("Only the season's hosts can clear another player's portrait.")
        if not 0 <= self.player < len(state.season.cast):
            raise Invalid("There is no such player.")
        portrait = state.gallery.at(self.player)
        return [PortraitSet(state.people[self.player], portrait.drawing)] if portrait.picture else []


def own_place(state: SeasonState, person: str) -> int:
    """Returns the place whose portrait they may change. Raises Forbidden."""
    place, access = state.place_of(person), state.access(person)
    if place is None or not access.is_in_cast:
        raise Forbidden("Only a player in this season's cast has a portrait to change.")
    if not access.may_address_players:
        # A picture could say anything to those who are still playing.
        raise Forbidden("You are out, so your portrait stays as it is until the season has a champion.")
    return place
