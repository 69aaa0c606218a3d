"""The dealer's view, for a host who does not play and for the commentators whom they invite."""

from collections.abc import Sequence
from typing import ClassVar

from app.refusals import Conflict, Forbidden, NotFound
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import MakesLink
from app.tokens import SPENT_LINK, token_hash

NOT_FOR_PLAYERS = "Nobody who has a seat in this match, or has had one, can have the dealer's view."


class Deal(Command, verb="deal"):
    """Turns the dealer's view on, or off for all who have it. In the lobby it has shown them nothing yet.

    During play, a host who has never had a seat in the match can turn it on once its script has failed.
    """

    on: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        host, room = ask.host(), ask.room
        if self.on and room.setup.waits and room.access(host).is_competing:
            raise Forbidden("You are still playing in this season, so you cannot have the dealer's view.")
        if self.on and room.status == "playing" and room.script_status in ("failed", "by-hand"):
            return _stepping_in(room)
        ask.during("lobby")
        if not room.game.has_dealer:
            raise Conflict(f"{room.game.title} has no dealer's view.")
        if self.on and room.seat_of(host) is not None:
            raise Forbidden(NOT_FOR_PLAYERS)
        return [] if bool(room.hosting.dealers) == self.on else [events.DealerSet(self.on)]


def may_step_in(room: RoomState) -> bool:
    """Whether the host is free to take the dealer's view of a match that has started."""
    return room.host not in room.seating.players and room.access(room.host).may_see_secrets


def _stepping_in(room: RoomState) -> list[RoomEvent]:
    if room.host in room.hosting.dealers:
        return []
    if not may_step_in(room):
        raise Forbidden(NOT_FOR_PLAYERS)
    return [events.CommentatorJoined(room.host, "") if room.hosting.dealers else events.DealerSet(True)]


class InviteCommentator(Command, MakesLink, verb="invite-commentator"):
    purpose: ClassVar[str] = "commentator"

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if ask.host() != ask.room.hosting.dealer:
            raise Forbidden("Only a host who has the dealer's view can invite a commentator.")
        if ask.room.status == "finished":
            raise Conflict("The match has ended.")
        return [events.CommentatorInvited(token_hash(self.token))]


class Commentate(Command, verb="commentate"):
    token: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person, room = ask.guest(), ask.room
        if room.hosting.spent_links.get(token_hash(self.token)) == person:
            return []
        check_commentator_link(room, self.token)
        if person in room.seating.players or room.seat_of(person) is not None:
            raise Forbidden(NOT_FOR_PLAYERS)
        if room.access(person).is_silenced:
            raise Forbidden("You have been in this season's lounge, so you cannot commentate in it.")
        if not room.access(person).may_see_secrets:
            raise Forbidden("You have lost your place or your role in this season, so you cannot commentate in it.")
        return [] if person in room.hosting.dealers else [events.CommentatorJoined(person, token_hash(self.token))]


def check_commentator_link(room: RoomState, token: str) -> None:
    if room.is_over or token_hash(token) not in room.hosting.commentator_links:
        raise NotFound(SPENT_LINK)
