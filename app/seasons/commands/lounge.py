"""The ways into a season's lounge and out of it, and the checks that keep it apart from those who are playing."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from app.refusals import Conflict, Forbidden, Invalid
from app.runtime.commands import Sender
from app.seasons import events
from app.seasons.commands.base import Command, HostCommand
from app.seasons.commands.people import MakesLinks
from app.seasons.events import SeasonEvent
from app.seasons.invitations import STILL_PLAYING, invitation
from app.seasons.state import SeasonState, is_private
from app.seasons.viewers import admission_id, may_be_admitted
from app.tokens import token_hash
from engines.core.text import isolated, listed, tidied

MOST_VIEWER_LINKS = 300
"""For each host."""
NOTE_LENGTH = 40


class InviteViewer(MakesLinks, verb="invite-viewer"):
    purpose: ClassVar[str] = "viewer"
    note: Annotated[str, tidied(NOTE_LENGTH)] = Field("", description="Whom it is for. Only the hosts read it.")

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        _check_has_lounge(state)
        makers = [link.recipe.maker for link in state.lounge.links.by_hash.values() if link.recipe]
        if makers.count(host.person) >= MOST_VIEWER_LINKS:
            raise Conflict(f"You have invited {MOST_VIEWER_LINKS} viewers, which is the most for one host.")
        return [events.ViewerInvited(*self.made(host), self.note)]


class BecomeViewer(Command, verb="become-viewer"):
    """The caller can never again have a place or a seat in the season."""

    token: str = Field(description="The last part of a viewer's link.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        is_needed = invitation(state, "viewer", self.token, sender.known()).is_needed()
        return [events.ViewerEntered(sender.known(), link_hash=token_hash(self.token))] if is_needed else []


class AdmitViewer(HostCommand, verb="admit-viewer"):
    """Lets an eliminated player into the lounge. No correction can then bring them back."""

    player: int

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        _check_has_lounge(state)
        if not may_be_admitted(state, self.player):
            raise Invalid("Until there is a champion, only a player who has been eliminated can be admitted.")
        person = state.people[self.player]
        # A host who is still playing must not learn from the answer whether they are in already.
        return [events.ViewerEntered(person, place=self.player)]


class EnterLounge(HostCommand, verb="enter-lounge"):
    """A host who is not playing becomes a viewer, and can never again have a place or a seat in the season."""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        _check_has_lounge(state)
        if state.access(host.person).is_competing:
            raise Forbidden(STILL_PLAYING)
        return [] if state.lounge.admits(host.person) else [events.ViewerEntered(host.known())]


class RemoveViewer(HostCommand, verb="remove-viewer"):
    """Takes back a link or an admission, and puts out whoever came in by it. They still cannot play."""

    viewer: str = Field(description="An `id` from the season's `viewers`.")

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        lounge = state.lounge
        if self.viewer in lounge.invited:
            return [events.ViewerRemoved(link_hash=self.viewer)]
        return [events.ViewerRemoved(place=place) for place in lounge.admitted if admission_id(place) == self.viewer]


class ForgetViewer(Command):
    """The server's word that a viewer has deleted their identity."""

    person: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [events.ViewerDeleted(self.person)] if self.person in state.lounge.viewers else []


class UniteViewer(Command):
    """The server's word that these are all the ids of someone who has been in the lounge. None may go on playing."""

    ids: frozenset[str]

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        ids = sorted(self.ids)
        forfeits = [events.PlaceForfeited(id) for id in ids if state.access(id).is_competing]
        return [*forfeits, events.ViewerIdsJoined(tuple(ids))]


def check_kept_apart(before: SeasonState, state: SeasonState, logged: Sequence[SeasonEvent], sender: Sender) -> None:
    """Raises a Refusal if a command would let anything out of the lounge. Every command that logs is checked."""
    reaches_players = any(isinstance(event, events.Entered) or not is_private(state, event) for event in logged)
    if reaches_players and before.access(sender.person).is_silenced:
        raise Forbidden("You have been in the lounge, so you cannot change what the players see until the season ends.")
    back = [state.cast_names[person] for person in state.lounge.seen_by if state.access(person).is_competing]
    if back:
        names = listed([isolated(name) for name in back])
        raise Conflict(f"That would bring {names} back into play, and nobody who has been in the lounge can play.")


def _check_has_lounge(state: SeasonState) -> None:
    if not state.lounge.exists:
        raise Conflict("This season has no lounge. Only a new season can be given one.")
