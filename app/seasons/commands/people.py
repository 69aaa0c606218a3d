"""Who is in a season: the cast, their places, and the co-host."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, Field

from app.discord import webhook_address
from app.people.directory import UNNAMED, checked_name
from app.refusals import Conflict, Forbidden, Invalid, NotFound
from app.runtime.commands import MakesLink, Opening, Sender
from app.seasons import events
from app.seasons.commands.base import Command, HostCommand
from app.seasons.events import Entered, Event
from app.seasons.state import SeasonState
from app.tokens import SPENT_LINK, derived_token, new_token, token_hash
from engines.core.text import Name, tidy
from engines.season import entries


class Found(Command, Opening):
    title: str
    garnets: int

    def first_event(self, sender: Sender) -> events.Founded:
        return events.Founded(self.title, sender.known(), new_token(), self.garnets)

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        return []


class Forget(Command):
    """The server's word that someone has deleted their identity."""

    person: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        return [events.PersonDeleted(self.person)]


class Join(Command, verb="join"):
    invite: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        check_invite(state, self.invite)
        if state.place_of(sender.known()) is not None:
            return []
        place = len(state.season.cast)
        return [
            Entered(entries.Joined(sender.name or UNNAMED, state.starting_garnets)),
            events.PlaceClaimed(place, sender.known()),
        ]


class RenewInvite(HostCommand, verb="renew-invite"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        return [events.InviteSet(new_token())]


class Newcomer(BaseModel):
    name: Name
    garnets: Annotated[int, Field(ge=0, le=999)] | None = None


class AddCast(HostCommand, MakesLink, verb="add-cast"):
    players: list[Newcomer]

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        logged: list[Event] = []
        for place, (player, token) in enumerate(zip(self.players, self._tokens(), strict=True), len(state.season.cast)):
            joined = entries.Joined(player.name, state.starting_garnets if player.garnets is None else player.garnets)
            logged += [Entered(joined), events.PlaceOffered(place, token_hash(token))]
        return logged

    def answer(self, state: SeasonState, logged: Sequence[Event], sender: Sender) -> dict[str, Any]:
        return {"garnets": [player.garnets for player in state.season.cast[-len(self.players) :]]}

    def links(self, under: str) -> dict[str, Any]:
        return {"claim_links": [f"{under}/claim/{token}" for token in self._tokens()]}

    def _tokens(self) -> list[str]:
        return [derived_token(self.token, str(number)) for number in range(len(self.players))]


class Claim(Command, verb="claim"):
    token: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        place = offered_place(state, self.token)
        if state.place_of(sender.known()) is not None:
            raise Forbidden("You already have a place in this season, so you cannot claim another.")
        return [events.PlaceClaimed(place, sender.known())]


class Replace(HostCommand, MakesLink, verb="replace"):
    """A new claim link for a place, under a new `name` if one is given."""

    purpose: ClassVar[str] = "claim"
    player: int
    name: str = ""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        if self.player not in state.season.living:
            raise Invalid("Only the place of a player who is still in the season can be given anew.")
        offered = events.PlaceOffered(self.player, token_hash(self.token))
        if tidy(self.name) in ("", state.season.cast[self.player].name):
            return [offered]
        return [offered, Entered(entries.Renamed(self.player, checked_name(self.name)))]


class Withdraw(HostCommand, verb="withdraw"):
    player: int

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        return [Entered(entries.Withdrew(self.player))]


class InviteCoHost(HostCommand, MakesLink, verb="invite-co-host"):
    purpose: ClassVar[str] = "co-host"

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        if state.co_host:
            raise Conflict("The season already has a co-host.")
        return [events.CoHostOffered(token_hash(self.token))]


class BecomeCoHost(Command, verb="become-co-host"):
    token: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        check_co_host_link(state, self.token)
        return [] if sender.known() == state.host else [events.CoHostSet(sender.known())]


class DropCoHost(HostCommand, verb="drop-co-host"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        return [events.CoHostSet()] if state.co_host else []


class BecomeHost(Command, verb="become-host"):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        if state.hosts or state.place_of(sender.known()) is None:
            raise Forbidden("Only a player can take over, and only a season that has no host left.")
        return [events.HostSet(sender.known())]


class SetWebhook(HostCommand, verb="webhook"):
    url: str = ""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        url = webhook_address(self.url)
        return [] if url == state.webhook else [events.WebhookSet(url)]


def check_invite(state: SeasonState, invite: str) -> None:
    if not secrets.compare_digest(token_hash(invite), token_hash(state.invite)):
        raise NotFound("That is not this season's invite link.")


def check_co_host_link(state: SeasonState, token: str) -> None:
    if token_hash(token) != state.co_host_link:
        raise NotFound(SPENT_LINK)


def offered_place(state: SeasonState, token: str) -> int:
    for place, link_hash in state.links.items():
        if link_hash == token_hash(token) and not state.season.cast[place].withdrawn:
            return place
    raise NotFound(SPENT_LINK)
