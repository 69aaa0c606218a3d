"""What an invite, claim, co-host or viewer's link does for whoever opens it, and why if it does nothing."""

import secrets
from typing import Literal, NamedTuple

from app.refusals import Forbidden, Invalid, NotFound, Refusal
from app.seasons.state import SeasonState
from app.tokens import token_hash
from engines.core.text import isolated
from engines.season.progress import MOST_PLAYERS

Kind = Literal["join", "claim", "co-host", "viewer"]
STILL_PLAYING = "You are still playing in this season, so you cannot enter its lounge."
_FROM_LOUNGE = "You have been in this season's lounge, so you cannot take a place in it."
_UNKNOWN = "That is not a link of this season. Check that you copied all of it, or ask the host for it again."
_REVOKED = "Whoever made this link can no longer host the season. Ask a host for a new one."
_RENEWED = "The host has replaced this link with a new one. Ask them for it."


class Invitation(NamedTuple):
    place: int | None = None
    """The place that it offers."""
    is_theirs: bool = False
    """They already have what it gives."""
    refusal: Refusal | None = None
    is_nameless: bool = False
    """The place has no name, and takes that of whoever claims it."""

    def is_needed(self) -> bool:
        """Raises its refusal, if it has one."""
        if self.refusal:
            raise self.refusal
        return not self.is_theirs


def invitation(state: SeasonState, kind: Kind, token: str, person: str | None) -> Invitation:
    if state.shut:
        return Invitation(refusal=Forbidden("An operator has closed this season."))
    return {"join": _to_join, "claim": _to_claim, "co-host": _to_co_host, "viewer": _to_view}[kind](
        state, token, person
    )


def _to_join(state: SeasonState, token: str, person: str | None) -> Invitation:
    is_current = secrets.compare_digest(token_hash(token), token_hash(state.invite))
    if not is_current and token not in state.old_invites:
        return Invitation(refusal=NotFound(_UNKNOWN))
    if state.place_of(person) is not None:
        return Invitation(is_theirs=True)
    if state.access(person).has_seen_lounge:
        return Invitation(refusal=Forbidden(_FROM_LOUNGE))
    if state.season.has_started:
        return Invitation(refusal=Invalid("The season has started, so nobody new can join. You can still follow it."))
    if not is_current:
        return Invitation(refusal=NotFound(_RENEWED))
    if len(state.season.living) + len(state.season.exits) >= MOST_PLAYERS:
        return Invitation(refusal=Invalid(f"The cast is full, with {MOST_PLAYERS} players. You can still follow it."))
    return Invitation()


def _to_claim(state: SeasonState, token: str, person: str | None) -> Invitation:
    if (link := state.links.find(token)) is None or link.place is None:
        return Invitation(refusal=NotFound(_UNKNOWN))
    own, player = state.place_of(person), state.season.cast[link.place]
    if own == link.place or (own is not None and link.used_by == person):
        return Invitation(is_theirs=True)
    if state.access(person).has_seen_lounge:
        return Invitation(refusal=Forbidden(_FROM_LOUNGE))
    if player.withdrawn:
        why = f"The host took {isolated(player.name)} off the cast, so this link no longer gives a place."
    elif link.is_open and link.is_revoked:
        why = _REVOKED
    elif link.is_open and own is None:
        return Invitation(link.place, is_nameless=state.is_nameless(link.place))
    elif link.is_open:
        why = f"You already have a place in this season. This link is for {isolated(player.name)}."
        return Invitation(refusal=Forbidden(why))
    elif link.used_by is None:
        why = _RENEWED
    elif link.used_by == person:
        why = "The host has taken this place back, to give it anew. If it should be yours, ask them for its new link."
    else:
        why = "This link has been used to claim its place. If that was not you, ask the host for a new one."
    return Invitation(refusal=NotFound(why))


def _to_co_host(state: SeasonState, token: str, person: str | None) -> Invitation:
    if (link := state.links.find(token)) is None or link.place is not None:
        return Invitation(refusal=NotFound(_UNKNOWN))
    if state.access(person).is_silenced:
        why = "You have been in this season's lounge, so you cannot host it until it has a champion."
        return Invitation(refusal=Forbidden(why))
    if link.is_open and not link.is_revoked:
        return Invitation()
    if person in state.hosts:
        return Invitation(is_theirs=True)
    if link.used_by is None:
        why = "This link has been withdrawn or replaced. Ask the host for a new one."
    elif link.used_by == person:
        why = "You are no longer a co-host of this season. A host can invite you again."
    else:
        why = "This link has been used to become co-host. If that was not you, tell the host."
    return Invitation(refusal=NotFound(why))


def _to_view(state: SeasonState, token: str, person: str | None) -> Invitation:
    if (link := state.lounge.links.find(token)) is None:
        return Invitation(refusal=NotFound(_UNKNOWN))
    # First, so that a player cannot tell whether the link has been used.
    if state.access(person).is_competing:
        return Invitation(refusal=Forbidden(STILL_PLAYING))
    if state.lounge.admits(person):
        return Invitation(is_theirs=True)
    if token_hash(token) not in state.lounge.invited or (person and link.used_by == person):
        why = "A host has taken back this invitation to the lounge."
    elif not link.is_open:
        why = "This link has been used to enter the lounge. If that was not you, tell the host."
    elif link.is_revoked:
        why = _REVOKED
    else:
        return Invitation()
    return Invitation(refusal=NotFound(why))
