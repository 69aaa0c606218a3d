"""Who is in a season: the cast, their places, and the co-hosts."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.chat.messages import Change
from app.people.directory import UNNAMED, checked_name
from app.people.lookalikes import look_alike
from app.refusals import Forbidden, Invalid
from app.rooms.webhooks import webhook_address
from app.runtime.commands import MakesLink, Opening, RepeatId, Sender
from app.seasons import conversations, events
from app.seasons.commands.base import Command, HostCommand, Reason
from app.seasons.commands.format import FormatChanges
from app.seasons.events import Entered, SeasonEvent
from app.seasons.invitations import invitation
from app.seasons.links import Recipe
from app.seasons.state import SeasonState
from app.tokens import new_token, token_hash
from engines.core.text import Name, isolated, tidy
from engines.season import entries
from engines.season.progress import MOST_PLAYERS

TITLE_LENGTH = 60


def _checked_title(typed: str) -> str:
    if not 1 <= len(title := tidy(typed)) <= TITLE_LENGTH:
        raise ValueError(f"give the season a title of up to {TITLE_LENGTH} characters")
    return title


class Found(Command, Opening):
    title: Annotated[str, AfterValidator(_checked_title)]
    garnets: int = Field(6, ge=0, le=999)
    format: FormatChanges = FormatChanges()
    hosts_read_private: bool = Field(False, description="Whether the hosts read private talk. It cannot be changed.")
    lounge: bool = Field(False, description="Whether invited viewers read the confessionals. It cannot be changed.")

    def first_event(self, sender: Sender) -> events.Founded:
        return events.Founded(
            self.title, sender.known(), new_token(), self.garnets, self.hosts_read_private, self.lounge
        )

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return self.format.events_for(state)


class Forget(Command):
    """The server's word that someone has deleted their identity."""

    person: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [events.PersonDeleted(self.person)]


class Unite(Command):
    """The server's word that some ids are one person's. If they have just one place, their hosting moves to it."""

    ids: frozenset[str]

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        placed = [id for id in self.ids if state.place_of(id) is not None]
        if len(placed) != 1:
            return []
        return [events.HostingMoved(host, placed[0]) for host in state.hosts if host in self.ids - {*placed}]


class Join(Command, verb="join"):
    invite: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if not invitation(state, "join", self.invite, sender.known()).is_needed():
            return []
        _check_unlike(sender.name or UNNAMED, _names(state))
        place = len(state.season.cast)
        return [
            Entered(entries.Joined(sender.name or UNNAMED, state.starting_garnets)),
            events.PlaceClaimed(place, sender.known()),
        ]


class RenewInvite(HostCommand, verb="renew-invite"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return [events.InviteSet(new_token())]


class Newcomer(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: Name
    garnets: Annotated[int, Field(ge=0, le=999)] | None = None


class MakesLinks(HostCommand, MakesLink):
    """Its `token` is the secret that its links are derived from. The sender's session and the `id` give it again."""

    id: RepeatId = Field(default_factory=new_token)

    def made(self, host: Sender, number: int = 0) -> tuple[str, Recipe]:
        """What is stored of one of its links."""
        recipe = Recipe(self.id, number, host.person)
        return token_hash(recipe.token(self.token)), recipe

    def address(self, under: str, number: int = 0) -> str:
        return f"{under}/{self.purpose}/{Recipe(self.id, number).token(self.token)}"

    def links(self, under: str) -> dict[str, Any]:
        return {"link": self.address(under)}


class AddCast(MakesLinks, verb="add-cast"):
    purpose: ClassVar[str] = "claim"
    players: list[Newcomer]

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        if len(self.players) > MOST_PLAYERS:
            raise Invalid(f"A season has at most {MOST_PLAYERS} players.")
        logged: list[SeasonEvent] = []
        names = _names(state)
        for number, player in enumerate(self.players):
            _check_unlike(player.name, names)
            names.append(player.name)
            joined = entries.Joined(player.name, state.starting_garnets if player.garnets is None else player.garnets)
            logged += [Entered(joined), events.PlaceOffered(len(state.season.cast) + number, *self.made(host, number))]
        return logged

    def links(self, under: str) -> dict[str, Any]:
        return {"claim_links": [self.address(under, number) for number in range(len(self.players))]}


class AddLinks(MakesLinks):
    """A further link to each of `places` that is on offer, for a session that cannot show those already made."""

    places: list[int | None]

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        wanted = [place for place in state.on_offer if place in self.places]
        return [events.LinkAdded(place, *self.made(host, number)) for number, place in enumerate(wanted)]

    def links(self, under: str) -> dict[str, Any]:
        return {}


class Claim(Command, verb="claim"):
    token: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        offer = invitation(state, "claim", self.token, sender.known())
        if not offer.is_needed():
            return []
        assert offer.place is not None
        place, person = offer.place, sender.known()
        name = state.season.cast[place].name
        logged: list[SeasonEvent] = []
        if offer.is_nameless:
            name = sender.name or UNNAMED
            _check_unlike(name, _names(state, but=place))
            logged.append(Entered(entries.Renamed(place, name)))
        logged.append(events.PlaceClaimed(place, person))
        return [*logged, *conversations.newcomer_notices(state, place, person, name)]

    def answer(self, state: SeasonState, logged: Sequence[SeasonEvent], sender: Sender) -> dict[str, Any]:
        return {"player": state.place_of(sender.person)}


class Replace(MakesLinks, verb="replace"):
    """A new claim link for a place, under a new `name` if one is given."""

    purpose: ClassVar[str] = "claim"
    player: int
    name: str = ""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        if self.player not in state.season.living:
            raise Invalid("Only the place of a player who is still in the season can be given anew.")
        offered = events.PlaceOffered(self.player, *self.made(host))
        if tidy(self.name) in ("", state.season.cast[self.player].name):
            return [offered]
        _check_unlike(name := checked_name(self.name), _names(state, but=self.player))
        return [offered, Entered(entries.Renamed(self.player, name))]


class Withdraw(HostCommand, verb="withdraw"):
    player: int

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return [Entered(entries.Withdrew(self.player))]


class Remove(Command, verb="remove"):
    """A player quits. A host expels someone, or with `quit`, records that they quit."""

    player: int
    reason: Reason
    quit: bool = False

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        is_own = state.place_of(sender.known()) == self.player
        if not is_own and sender.person not in state.hosts:
            raise Forbidden("Only the season's hosts can remove another player.")
        return [Entered(entries.Removed(self.player, self.reason, self.quit or is_own))]


class InviteCoHost(MakesLinks, verb="invite-co-host"):
    purpose: ClassVar[str] = "co-host"

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return [events.LinkAdded(None, *self.made(host))]


class EndCoHostLinks(HostCommand, verb="end-co-host-links"):
    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return [events.CoHostLinksEnded()] if None in state.on_offer else []


class BecomeCoHost(Command, verb="become-co-host"):
    token: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        is_needed = invitation(state, "co-host", self.token, sender.known()).is_needed()
        added = events.CoHostAdded(sender.known(), sender.name or UNNAMED, token_hash(self.token))
        return [added] if is_needed and sender.person not in state.hosts else []


class DropCoHost(HostCommand, verb="drop-co-host"):
    """It also ends the unused claim links that they made, and all unused co-host links."""

    person: str

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        return [events.CoHostDropped(self.person)] if self.person in state.co_hosts else []


class BecomeHost(Command, verb="become-host"):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        if not state.may_take_over(sender.known()):
            raise Forbidden("Only a player who is still in can take over, and only a season that has no host left.")
        return [events.HostSet(sender.known())]


class SetWebhook(HostCommand, verb="webhook"):
    url: str = ""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        url = webhook_address(self.url)
        return [] if url == state.webhook else [events.WebhookSet(url)]


class DropWebhook(Command):
    """Discord has refused the address for good."""

    url: str
    why: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [events.WebhookSet(None, self.why)] if self.url == state.webhook else []


def _check_unlike(name: str, others: Iterable[str]) -> None:
    """Not one of the season's rules, which are applied again on loading: a stored cast may have such a pair."""
    if twin := next((other for other in others if look_alike(name, other)), None):
        also = "" if twin.casefold() == name.casefold() else f", and {isolated(name)} looks the same"
        raise Invalid(f"{isolated(twin)} is already in the cast{also}. Choose another name.")


def _names(state: SeasonState, but: int | None = None) -> list[str]:
    return [player.name for place, player in enumerate(state.season.cast) if place != but and not player.withdrawn]
