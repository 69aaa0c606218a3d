"""During play: leaving a seat, giving it to a substitute or a bot, and reclaiming it."""

from collections.abc import Sequence
from typing import ClassVar

from app.refusals import Conflict, Forbidden, NotFound
from app.rooms import events
from app.rooms.absence import is_gone, is_vacated, patience, successor
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import MakesLink
from app.tokens import SPENT_LINK, token_hash
from engines.core.view import PUBLIC


class Leave(Command, verb="leave"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        seat = ask.own_seat(during="playing")
        if ask.room.seats[seat].left:
            return []
        heir = successor(ask.room, ask.presence) if ask.sender.person == ask.room.host else None
        return [events.Left(seat), events.HostChanged(heir)] if heir else [events.Left(seat)]


class Reclaim(Command, verb="reclaim"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person = ask.guest()
        ask.during("playing")
        number = ask.room.seating.players.get(person)
        if number is None or person not in ((seat := ask.room.seats[number]).owner, seat.holder):
            raise Forbidden("You have no seat to take back.")
        settled = seat.person == person and not (seat.left or seat.missed_clock or seat.is_offered)
        return [] if settled else [events.SeatTaken(number, person)]

    def advances(self, ask: Ask) -> bool:
        return True


class Lend(Command, verb="lend"):
    """Hands one's own seat to a bot."""

    bot: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        seat = ask.own_seat(during="playing")
        if not ask.room.game.has_autopilot:
            raise Conflict(f"A bot cannot play for you in {ask.room.game.title}.")
        return [events.SeatLent(seat, ask.bot(self.bot))]


class GiveToBot(Command, verb="give-to-bot"):
    """A bot tells nobody what it sees, so it may take a seat in the middle of a secret move."""

    seat: int
    bot: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        _check_can_give(ask, self.seat)
        bot = ask.bot(self.bot)
        return [] if ask.room.seats[self.seat].bot == bot else [events.SeatTaken(self.seat, bot=bot, keeps_offer=True)]


class OfferSeat(Command, MakesLink, verb="offer-seat"):
    purpose: ClassVar[str] = "substitute"
    seat: int

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        _check_can_give(ask, self.seat)
        if self.seat in ask.room.hosting.roster.closed_seats:
            raise Conflict("That seat's place has left the season, so only a bot can play it.")
        return [events.SeatOffered(self.seat, token_hash(self.token))]


class TakeOfferedSeat(Command, verb="substitute"):
    token: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person, room = ask.would_be_player(), ask.room
        if room.seating.spent_links.get(token_hash(self.token)) == person:
            return []
        number = offered_seat(room, self.token)
        seat = room.seats[number]
        if has_other_seat(room, person, number):
            raise Forbidden("You have had another seat in this match, so you cannot take this one.")
        if person not in (seat.owner, seat.person):
            is_back = seat.person and ask.presence.was_seen_after(seat.person, ask.now - patience(room))
            if is_back and not (seat.left or seat.missed_clock or seat.person in room.people.locked_out):
                raise Conflict(f"{room.spoken(number)} has come back, so the seat is still theirs.")
        return [hand_over(room, number, person)]


def hand_over(room: RoomState, number: int, person: str) -> RoomEvent:
    """Gives a seat to `person` now, or promises it to them if they would see someone else's secret move in it.

    Someone who is locked out will never finish that move, so their seat does not wait for it.
    """
    seat = room.seats[number]
    if (
        person in (seat.owner, seat.holder)
        or seat.person in room.people.locked_out
        or not _may_hold_secret(room, number)
    ):
        return events.SeatTaken(number, person)
    return events.SeatPromised(number, person)


def due_hand_overs(room: RoomState) -> list[RoomEvent]:
    """Seats the substitutes whose wait is over. A room logs these with the move that ends it, before a bot can act."""
    return [
        events.SeatTaken(number, seat.promised_to)
        for number, seat in enumerate(room.seating.seats)
        if seat.promised_to and room.status == "playing" and not _may_hold_secret(room, number)
    ]


def has_other_seat(room: RoomState, person: str, number: int) -> bool:
    """Whether `person` has had, or is waiting for, a seat other than this one."""
    other = room.seating.players.get(person, number)
    if other == number:
        return False
    return person not in room.seating.yet_to_sit or room.seats[other].promised_to == person


def offered_seat(room: RoomState, token: str) -> int:
    """The seat that a substitute's link is for. Raises NotFound."""
    hashes = [seat.link_hash for seat in room.seats]
    if room.status != "playing" or token_hash(token) not in hashes:
        raise NotFound(SPENT_LINK)
    return hashes.index(token_hash(token))


def _check_can_give(ask: Ask, number: int) -> None:
    ask.host(during="playing")
    if not is_vacated(ask.room, ask.seat(number), lambda person: is_gone(ask.room, ask.presence, person)):
        cause = "missed a clock" if ask.room.clock else "been away for long enough"
        raise Conflict(f"{ask.room.spoken(number)} has not left or {cause}.")


def _may_hold_secret(room: RoomState, number: int) -> bool:
    assert room.play.match is not None
    return room.game.may_hold_secret(room.play.match.view(PUBLIC), number)
