"""Before the match: seats, options, ready marks and the start."""

import secrets
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.absence import holding_up
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.picks import bringing_pick
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import Sender
from engines.core.chance import SeededChance
from engines.core.dealing import needs_dealer
from engines.core.errors import OptionsError
from engines.core.match import Match
from engines.core.text import counted, listed_briefly
from engines.core.view import as_json


class Sit(Command, verb="sit"):
    """Takes `seat`, or the lowest free one. Someone who is seated already moves, or stays where they are."""

    seat: int | None = None
    ready: bool = False

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person = ask.would_be_player()
        ask.during("lobby")
        room, current = ask.room, ask.room.seat_of(person)
        if current is not None and self.seat in (None, current):
            return [events.Readied(current, True)] if self.ready and not room.seats[current].ready else []
        if person in room.seating.removed and person != room.host:
            raise Forbidden("The host removed you from this room, and has not let you back.")
        if room.setup.locked and current is None and person != room.host:
            raise Forbidden("The host has locked this room.")
        seat = _free_seat(ask, self.seat)
        stood = [] if current is None else [events.Stood(ask.unreserved(current))]
        return [*stood, *bringing_pick(room, person, seat), events.Sat(seat, person, ready=self.ready)]

    def answer(self, state: RoomState, logged: Sequence[RoomEvent], sender: Sender) -> dict[str, Any]:
        return {"seat": state.seat_of(sender.person)}


class Stand(Command, verb="stand"):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        seat = ask.own_seat(during="lobby")
        return [events.Stood(ask.unreserved(seat))]


class Ready(Command, verb="ready"):
    ready: bool = True

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        seat = ask.own_seat(during="lobby")
        return [] if ask.room.seats[seat].ready == self.ready else [events.Readied(seat, self.ready)]

    def advances(self, ask: Ask) -> bool:
        return self.ready


class AddBot(Command, verb="add-bot"):
    """Seats a bot at `seat` or the lowest free one, or with `fill`, at every free one."""

    bot: str
    seat: int | None = None
    fill: bool = False

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        bot = ask.bot(self.bot)
        first = _free_seat(ask, self.seat)
        return [events.Sat(number, bot=bot) for number in (ask.room.free_seats if self.fill else [first])]

    def answer(self, state: RoomState, logged: Sequence[RoomEvent], sender: Sender) -> dict[str, Any]:
        return {"seat": next(event.seat for event in logged if isinstance(event, events.Sat))}


class Remove(Command, verb="remove"):
    """Empties the seat of a `player`, given by id, or a `seat`."""

    player: str | None = None
    seat: int | None = None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        if (self.player is None) == (self.seat is None):
            raise Invalid("Name either a player or a seat to remove.")
        seat = ask.room.seat_of(self.player) if self.seat is None else self.seat
        if seat is None:
            raise Invalid("That player has no seat here.")
        return [events.Stood(ask.unreserved(seat), removed=True)] if ask.seat(seat).filled else []


class LetBack(Command, verb="let-back"):
    """Lets someone who was removed sit again."""

    player: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        return [events.Barred(self.player, False)] if self.player in ask.room.seating.removed else []


class Close(Command, verb="close"):
    """Gives up a room whose match has not started."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        if ask.room.setup.booking:
            raise Conflict("This match belongs to a season. Call it off on the season's page.")
        if ask.room.setup.called_off:
            return []
        ask.during("lobby")
        return [events.CalledOff()]


class List(Command, verb="list"):
    public: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host()
        if self.public and ask.room.setup.delisted:
            raise Forbidden("An operator unlisted this room, so it cannot be listed again.")
        return [] if ask.room.setup.public == self.public else [events.VisibilitySet(self.public)]


class Lock(Command, verb="lock"):
    locked: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        return [] if ask.room.setup.locked == self.locked else [events.Locked(self.locked)]


class Start(Command, verb="start"):
    """With `seats`, it leaves the free seats out, if that many are taken."""

    seats: int | None = None

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        room = ask.room
        fewer = None if self.seats in (None, len(room.seats)) else self._fewer_seats(room)
        if obstacle := why_not_start(room, leaving_seats_out=fewer is not None):
            raise Conflict(obstacle)
        away = holding_up(room, ask.presence, room.host) if room.setup.starts_itself and not room.setup.booking else ()
        if away:
            own = room.seat_of(room.host)
            return [events.Postponed(away)] if own is None else [events.Readied(own, True), events.Postponed(away)]
        if fewer is None:
            return starting(room)
        return [fewer, *starting(replace(room, setup=room.setup.after(fewer), seating=room.seating.after(fewer)))]

    def _fewer_seats(self, room: RoomState) -> events.Configured:
        taken = sum(seat.filled for seat in room.seats)
        if taken != self.seats:
            raise Conflict(f"It has not started, since the room now has {counted(taken, 'player')}.")
        if (fewer := fewer_seats(room)) is None:
            raise Conflict(f"These options do not suit {counted(taken, 'player')}. Change the number of seats first.")
        return fewer

    def advances(self, ask: Ask) -> bool:
        return True


def lacks_dealer(room: RoomState) -> bool:
    """If so, the host who starts the match becomes its dealer."""
    return not room.hosting.dealers and needs_dealer(room.game, room.setup.options)


def fewer_seats(room: RoomState) -> events.Configured | None:
    """The change that drops the free seats. None if the game needs them, or it would undo what the host has set."""
    game, seats = room.game, len(room.seats)
    taken = sum(seat.filled for seat in room.seats)
    if taken == seats or room.setup.booking:
        return None
    by_size = game.defaults_for(seats)
    kept = {key: value for key, value in as_json(room.setup.options).items() if key not in by_size}
    try:
        if game.read_options(kept, seats) != room.setup.options:
            return None
        return events.Configured(taken, as_json(game.read_options(kept, taken)))
    except OptionsError:
        return None


def why_not_start(room: RoomState, leaving_seats_out: bool = False) -> str | None:
    """What the host is waiting for. Starting the match says that the host is ready."""
    if not all(seat.filled for seat in room.seats[: room.setup.reserved]):
        dealing = (
            " Someone with the dealer's view can take its seat only once that is off." if room.hosting.dealers else ""
        )
        return f"Waiting for a place in the season to be claimed.{dealing}"
    if lacks_dealer(room) and room.seat_of(room.host) is not None:
        return (
            f"This game needs a dealer, who cannot play. {room.spoken(room.host)} must give up their seat, or hosting."
        )
    empty = sum(not seat.filled for seat in room.seats)
    if empty and not leaving_seats_out:
        return f"Waiting for {counted(empty, 'more player')}."
    if room.setup.booking:
        # A season cannot wait for ever on one player, so its host may start, and let the clock deal with them.
        return None
    unready = [
        room.spoken(seat.person) for seat in room.seats if seat.person and not seat.ready and seat.person != room.host
    ]
    return f"Waiting for {listed_briefly(unready)} to be ready." if unready else None


def new_seed() -> str:
    return secrets.token_hex(32)


def start(room: RoomState) -> events.Started:
    seed = new_seed()
    chance = SeededChance(seed)
    Match.start(room.game, room.setup.options, len(room.seats), chance)
    return events.Started(seed, tuple(chance.drawn))


def starting(room: RoomState) -> list[RoomEvent]:
    return [events.DealerSet(True), start(room)] if lacks_dealer(room) else [start(room)]


def _free_seat(ask: Ask, wanted: int | None) -> int:
    if wanted is not None:
        if ask.seat(wanted).filled:
            raise Conflict("That seat is taken.")
        return ask.unreserved(wanted)
    if not (free := ask.room.free_seats):
        raise Conflict("Every seat is taken.")
    return free[0]
