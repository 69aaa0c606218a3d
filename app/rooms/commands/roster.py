"""Brings a season's room, past or open, in step with who has which place and role in the season."""

from collections.abc import Mapping, Sequence

from pydantic import InstanceOf

from app.chat.messages import Change
from app.rooms import events, secret_items
from app.rooms.access import Roster
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.substitutes import has_other_seat
from app.rooms.events import RoomEvent
from app.rooms.seating import Seat
from app.rooms.state import RoomState


class FollowRoster(Command):
    """Takes every seat, view, power and link from those who may no longer have it, and seats each place's holder.

    Only the server sends it. A second one with the same fields changes nothing.
    """

    roster: InstanceOf[Roster]
    hosts: tuple[str, ...]
    """The season's hosts, with the main one first. If it has none, this is its founder alone."""
    holders: tuple[str | None, ...]
    """Who has the place of each reserved seat. It is None for a place that is unclaimed or out."""
    cast_names: tuple[str, ...]
    """The name of each reserved seat's place."""
    names: dict[str, str]
    """The own names of the hosts and the holders, by id."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room = ask.room
        decided: list[RoomEvent] = [] if self.roster == room.hosting.roster else [events.RosterSet(self.roster)]
        decided += self._powers(room)
        if not room.is_over:
            for number in range(len(room.seats)):
                decided += self._leavers(room, number)
            for number, holder in enumerate(self.holders):
                if holder is not None:
                    decided += self._seating(room, number, holder)
        return decided

    def brings(self, decided: Sequence[RoomEvent | Change]) -> Mapping[str, str]:
        people: list[str] = []
        for event in decided:
            if isinstance(event, events.Cast | events.HostTookOver):
                people.append(event.person)
            elif isinstance(event, events.DealersChanged):
                people += event.people
        return {person: self.names[person] for person in people if person in self.names}

    def _powers(self, room: RoomState) -> list[RoomEvent]:
        """The events that take back the room, the dealer's view and unused links."""
        hosting, decided = room.hosting, list[RoomEvent]()
        # The host whom they chose and the links that they made may all be their own, under other names.
        has_lost_a_host = any(
            hosting.roster.access(person).may_host_room and not self.roster.access(person).may_host_room
            for person in hosting.all_hosts
        )
        keeps_room = room.host in self.hosts or (
            hosting.handed_over and not has_lost_a_host and room.host not in room.seating.dismissed
        )
        dealers = self._dealers(room, keeps_room)
        if not keeps_room:
            dealing_hosts = [person for person in dealers if person in self.hosts]
            decided.append(events.HostTookOver((*dealing_hosts, *self.hosts)[0]))
        if dealers != hosting.dealers:
            decided.append(events.DealersChanged(dealers))
        if has_lost_a_host and not room.is_over:
            decided += [events.OfferWithdrawn(number) for number, seat in enumerate(room.seats) if seat.is_offered]
        return decided

    def _dealers(self, room: RoomState, keeps_room: bool) -> tuple[str, ...]:
        """Who has the dealer's view from now on, with the dealer first."""
        dealers, dealer = room.hosting.dealers, room.hosting.dealer
        has_lost_dealer = not self._may_see_secrets(room, dealer) or (dealer == room.host and not keeps_room)
        if not has_lost_dealer:
            return tuple(person for person in dealers if self._may_see_secrets(room, person))
        # The commentators were the dealer's own guests.
        hosts = tuple(each for each in dealers if self.roster.access(each).hosts and self._may_see_secrets(room, each))
        return hosts if hosts or room.status == "lobby" else self._new_dealer(room)

    def _may_see_secrets(self, room: RoomState, person: str | None) -> bool:
        access = self.roster.access(person)
        return access.may_see_secrets and not secret_items.are_kept_from(room, access)

    def _new_dealer(self, room: RoomState) -> tuple[str, ...]:
        """A host who has not played here. One who is still competing deals only if the match cannot go on without."""
        hosts = sorted(self.hosts, key=lambda host: (self.roster.access(host).is_competing, host != room.host))
        is_needed = room.status == "playing" and room.cannot_go_on_without_dealer
        for host in hosts:
            access = self.roster.access(host)
            is_free = access.hosts and host not in room.seating.players and self._may_see_secrets(room, host)
            if is_free and (is_needed or not access.is_competing):
                return (host,)
        return ()

    def _leavers(self, room: RoomState, number: int) -> list[RoomEvent]:
        """The events that clear a seat of those who may not have it."""
        seat, claimant, decided = room.seats[number], room.seating.claimant(number), list[RoomEvent]()
        is_rightful = claimant == self.holders[number] if number < len(self.holders) else self._may_sit(claimant)
        if claimant is not None and not is_rightful:
            decided.append(events.Dismissed(number, unseated=room.status == "playing"))
        if room.status == "playing":
            if seat.holder not in (None, claimant) and not self._may_stand_in(room, number, seat.holder):
                decided.append(events.Unseated(number))
            elif self._has_void_offer(room, number, seat):
                decided.append(events.OfferWithdrawn(number))
        return decided

    def _may_sit(self, person: str | None) -> bool:
        return self.roster.access(person).may_sit

    def _may_stand_in(self, room: RoomState, number: int, person: str | None) -> bool:
        is_open = number not in self.roster.closed_seats
        return is_open and self._may_sit(person) and person not in room.seating.dismissed

    def _has_void_offer(self, room: RoomState, number: int, seat: Seat) -> bool:
        return seat.is_offered and not self._may_stand_in(room, number, seat.promised_to)

    def _seating(self, room: RoomState, number: int, holder: str) -> list[RoomEvent]:
        """The events that seat a place's holder, unless they have seen what that seat must not know."""
        if room.seating.claimant(number) == holder or room.hosting.has_seen_secrets(holder):
            return []
        cast = events.Cast(number, holder, self.cast_names[number])
        current = room.seat_of(holder)
        if room.status == "lobby":
            # Any other reserved seat of theirs has been emptied already, but a guest's has not.
            return [cast] if current is None or current < len(self.holders) else [events.Stood(current), cast]
        if has_other_seat(room, holder, number):
            return []
        return [cast] if current == number else [cast, events.SeatTaken(number, holder)]
