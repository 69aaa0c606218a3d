"""A room's public story as its state holds it: events, and the ids of who was where. `narrator.py` words it."""

from collections.abc import Mapping

from msgspec import Struct

from app.rooms import events
from app.rooms.hosting import Hosting
from app.rooms.seating import Seat, Seating
from engines.core.view import Event

Announced = (
    events.Barred
    | events.CalledOff
    | events.ClockSet
    | events.Coached
    | events.CommentatorInvited
    | events.CommentatorJoined
    | events.DeadlineScheduled
    | events.DealersChanged
    | events.DealerSet
    | events.Delisted
    | events.Dismissed
    | events.Ended
    | events.HostChanged
    | events.HostReturned
    | events.HostTookOver
    | events.Left
    | events.Muted
    | events.NightsSet
    | events.OfferWithdrawn
    | events.Paused
    | events.Postponed
    | events.PrivateTalkSet
    | events.Reinstated
    | events.RematchOpened
    | events.Resumed
    | events.SeatLent
    | events.SeatOffered
    | events.SeatPromised
    | events.SeatTaken
    | events.Shut
    | events.SignInLinkIssued
    | events.StartMissed
    | events.StartScheduled
    | events.Stood
    | events.TimeAdded
    | events.TimedOut
    | events.Unseated
    | events.VisibilitySet
    | events.Warned
    | events.WebhookSet
)
"""The kinds of event that everyone in a room may be told of. No power of a host is used unseen."""


class Notice(Struct, frozen=True):
    """Something that happened around the game, with how the room stood just before."""

    event: Announced
    seating: Seating
    hosting: Hosting
    awaited: tuple[int, ...]


class Moves(Struct, frozen=True):
    """What one entry added to the match's public history, with who had each seat."""

    events: tuple[Event, ...]
    seats: tuple[Seat, ...]
    waiting: Mapping[int, Seat]
    """By number: how a seat was held when a move was left waiting in it, if it has changed hands since."""
    is_forced: bool
    is_last: bool
