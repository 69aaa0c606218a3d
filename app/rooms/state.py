"""A room at one moment, in a part for each job. It holds secrets: people are shown a `Table` built from it."""

from typing import Literal

from msgspec import Struct

from app.rooms.access import Access
from app.rooms.hosting import Hosting
from app.rooms.naming import People
from app.rooms.nights import SLOW_CLOCK, Nights
from app.rooms.play import Play
from app.rooms.seating import Seat, Seating
from app.rooms.setup import Setup
from app.rooms.talk import Talk
from engines.core.dealing import needs_dealer
from engines.core.game import AnyGame, DealtSideRoom
from engines.core.length import length_of
from engines.core.scripts import ScriptStatus
from engines.core.text import isolated

Status = Literal["lobby", "playing", "finished"]


class RoomState(Struct, frozen=True):
    setup: Setup
    seating: Seating
    hosting: Hosting
    people: People = People()
    talk: Talk = Talk()
    play: Play = Play()

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats

    @property
    def host(self) -> str:
        return self.hosting.host

    @property
    def status(self) -> Status:
        match = self.play.match
        return "lobby" if match is None else "playing" if match.outcome is None else "finished"

    @property
    def script_status(self) -> ScriptStatus | None:
        """None unless a match is being played that began with a script as its dealer."""
        script = self.play.match.script if self.play.match else None
        return script.status if script else None

    @property
    def script_is_dealing(self) -> bool:
        """Whether a script's round or wait is open, and not paused."""
        return self.script_status == "running" and self.play.paused_at is None

    @property
    def can_be_forced(self) -> bool:
        """A script's turn can be even if nobody is awaited, since it has no dealer to close it."""
        return bool(self.play.awaited) or self.script_is_dealing

    @property
    def cannot_go_on_without_dealer(self) -> bool:
        return self.is_dealt_by_hand or needs_dealer(self.game, self.setup.options)

    @property
    def is_dealt_by_hand(self) -> bool:
        """Whether the match needs a person to make its dealer's moves."""
        if self.script_status:
            return self.script_status == "by-hand"
        return needs_dealer(self.game, self.setup.options)

    @property
    def is_over(self) -> bool:
        return self.setup.called_off or self.status == "finished"

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.filled and number >= self.setup.reserved]

    @property
    def clock(self) -> int | None:
        """The length of this turn's clock, or before the start, of the usual one."""
        if (timing := self.play.timing) and timing.scheduled:
            return timing.scheduled
        return self.play.match.seconds if self.play.match else self.setup.options.turn_seconds

    @property
    def nights(self) -> Nights | None:
        """The nightly hours, if this turn's clock is slow enough to keep them."""
        return self.setup.nights if (self.clock or 0) >= SLOW_CLOCK else None

    @property
    def starts_quickly(self) -> bool:
        """Whether the first turn's clock is too short for someone who is not there."""
        length = length_of(self.game, self.setup.options)
        first = length.clocks[0] if length else self.setup.options.turn_seconds
        return first is not None and first < SLOW_CLOCK and not needs_dealer(self.game, self.setup.options)

    @property
    def due(self) -> float | None:
        """The clock reading at which the turn times out, or the match starts by its schedule."""
        return self.play.due if self.play.match else self.setup.start_reading

    @property
    def title(self) -> str:
        return self.game.title_of(self.setup.options)

    @property
    def is_practice(self) -> bool:
        """One person against bots, with nobody else ever in a seat."""
        return len(self.seating.players) == 1

    def access(self, person: str | None) -> Access:
        """What the room's season lets them see and do. A room with no season restricts nobody."""
        return self.hosting.roster.access(person)

    def takes_part(self, person: str | None) -> bool:
        """Whether they host or hold a seat."""
        return person is not None and (person == self.host or any(seat.holder == person for seat in self.seats))

    def seat_of(self, person: str | None) -> int | None:
        if person is not None:
            for number, seat in enumerate(self.seating.seats):
                if seat.person == person:
                    return number
        return None

    def dealt_side_rooms(self, person: str | None) -> tuple[DealtSideRoom, ...]:
        """The side rooms in which a dealer or a script has put their seat. These are secret from everyone else.

        Whoever deals by hand is in them all.
        """
        match = self.play.match
        if match is None or not (side_rooms := self.game.dealt_side_rooms(match.state)):
            return ()
        if person in self.side_room_dealers:
            return tuple(side_rooms)
        seat = self.seat_of(person)
        return tuple(each for each in side_rooms if seat in each.seats)

    @property
    def side_room_dealers(self) -> tuple[str, ...]:
        """Who reads and writes in every dealt side room, besides its members. Nobody does while a script deals."""
        if not (self.hosting.dealers and self.is_dealt_by_hand):
            return ()
        return tuple(filter(self.hosting.may_deal, self.hosting.dealers))

    def name_at(self, number: int) -> str:
        return self.people.name_for(number, self.seats[number])

    def spoken(self, who: str | int) -> str:
        """The name of a person or a seat, fit to stand in a sentence."""
        return isolated(self.name_at(who) if isinstance(who, int) else self.people.names[who])
