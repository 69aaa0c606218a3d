"""Who is in a season: the cast, their places, and the co-host."""

import secrets
from collections.abc import Sequence
from typing import ClassVar

from app.players.directory import Person, checked_name
from app.refusals import Conflict, Forbidden, Invalid, NotFound
from app.seasons import events
from app.seasons.commands.base import Command, HostCommand
from app.seasons.events import Entered, Event
from app.seasons.state import SeasonState
from app.tokens import SPENT_LINK, MakesLink, new_token, token_hash
from app.webhooks.discord import webhook_address
from engines.core.text import tidy
from engines.season import entries


class Join(Command):
    invite: str

    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        check_invite(state, self.invite)
        if state.place_of(person.id) is not None:
            return []
        place = len(state.season.cast)
        return [Entered(entries.Joined(person.name, state.starting_garnets)), events.PlaceClaimed(place, person.id)]


class RenewInvite(HostCommand):
    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        return [events.InviteSet(new_token())]


class AddCast(HostCommand):
    """Each player comes with the token of their claim link."""

    players: list[tuple[str, int | None, str]]

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        logged: list[Event] = []
        for place, (name, garnets, token) in enumerate(self.players, len(state.season.cast)):
            joined = entries.Joined(name, state.starting_garnets if garnets is None else garnets)
            logged += [Entered(joined), events.PlaceOffered(place, token_hash(token))]
        return logged


class Claim(Command):
    token: str

    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        place = offered_place(state, self.token)
        if state.place_of(person.id) is not None:
            raise Forbidden("You already have a place in this season, so you cannot claim another.")
        return [events.PlaceClaimed(place, person.id)]


class Replace(HostCommand, MakesLink):
    """A new claim link for a place, under a new `name` if one is given."""

    purpose: ClassVar[str] = "claim"
    player: int
    name: str = ""

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        if self.player not in state.season.living:
            raise Invalid("Only the place of a player who is still in the season can be given anew.")
        offered = events.PlaceOffered(self.player, token_hash(self.token))
        if tidy(self.name) in ("", state.season.cast[self.player].name):
            return [offered]
        return [offered, Entered(entries.Renamed(self.player, checked_name(self.name)))]


class Withdraw(HostCommand):
    player: int

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        return [Entered(entries.Withdrew(self.player))]


class InviteCoHost(HostCommand, MakesLink):
    purpose: ClassVar[str] = "co-host"

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        if state.co_host:
            raise Conflict("The season already has a co-host.")
        return [events.CoHostOffered(token_hash(self.token))]


class BecomeCoHost(Command):
    token: str

    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        check_co_host_link(state, self.token)
        return [] if person.id == state.host else [events.CoHostSet(person.id)]


class DropCoHost(HostCommand):
    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        return [events.CoHostSet()] if state.co_host else []


class BecomeHost(Command):
    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        if state.hosts or state.place_of(person.id) is None:
            raise Forbidden("Only a player can take over, and only a season that has no host left.")
        return [events.HostSet(person.id)]


class SetWebhook(HostCommand):
    url: str = ""

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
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
