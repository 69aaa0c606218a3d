"""How each event changes a room: the one path for live play and for loading a log."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from app.rooms import events
from app.rooms.state import Message, Rematch, RoomState, Seat, StoryLine, bot_name
from engines.core.catalogue import find_game
from engines.core.chance import Drawn
from engines.core.match import Abandon, Act, Entry, Match, Timeout
from engines.core.text import counted, listed
from engines.core.view import PUBLIC

FORMER_PLAYER = "Former player"


def opened(code: str, event: events.Opened) -> RoomState:
    game = find_game(event.game)
    return RoomState(
        code=code,
        watch_code=event.watch_code,
        game=game,
        options=game.read_options(event.options, event.seats),
        seats=(Seat(),) * event.seats,
        host=event.host,
        public=event.public,
        starts_itself=event.starts_itself,
    )


def after(room: RoomState, event: events.Event, now: float, names: Mapping[str, str]) -> RoomState:
    """The room after `event`, at the clock reading `now`. `names` has the name of anyone who is newly met."""
    if text := notice(room, event):
        room = replace(room, story=(*room.story, StoryLine(text)))
    match event:
        case events.Played() | events.TimedOut() | events.Ended():
            return _entered(room, event, now)
        case events.Met(person):
            name = _unused(names.get(person, FORMER_PLAYER), room)
            return replace(room, names={**room.names, person: name})
        case events.Configured(seats, options):
            return _configured(room, seats, options)
        case events.Listed(public):
            return replace(room, public=public)
        case events.Locked(locked):
            return replace(room, locked=locked)
        case events.Sat(seat, person, bot, ready):
            return room.with_seat(seat, Seat(person, bot, ready or bot is not None))
        case events.Stood(seat):
            return room.with_seat(seat, Seat())
        case events.Readied(seat, ready):
            return room.with_seat(seat, replace(room.seats[seat], ready=ready))
        case events.HostChanged(person):
            return replace(room, host=person)
        case events.Started(seed, chance):
            return _started(room, seed, chance, now)
        case events.Paused():
            return replace(room, paused_at=now)
        case events.Resumed():
            assert room.paused_at is not None
            return replace(_delayed(room, now - room.paused_at), paused_at=None)
        case events.TimeAdded(seconds):
            return _delayed(room, seconds)
        case events.Left(seat):
            return room.with_seat(seat, replace(room.seats[seat], left=True))
        case events.SeatOffered(seat, link_hash):
            return room.with_seat(seat, replace(room.seats[seat], link_hash=link_hash))
        case events.SeatTaken(seat, person, bot):
            room = room.with_seat(seat, Seat(person, bot, ready=True, owner=room.seats[seat].owner))
            return replace(room, players={**room.players, person: seat}) if person else room
        case events.Said(person, channel, said):
            return replace(room, messages=(*room.messages, Message(person, channel, said, room.seat_of(person))))
        case events.RematchOpened(person, code, watch_code):
            return replace(room, rematch=Rematch(person, code, watch_code))
    raise ValueError(f"{type(event).__name__} cannot follow the opening of a room")


def notice(room: RoomState, event: events.Event) -> str | None:
    """What everyone is told of `event`, which is about to happen. No power of a host is used unseen."""
    who = room.spoken
    match event:
        case events.Played():
            return None
        case events.Stood(seat, removed=True) if room.seats[seat].person:
            return f"{who(room.host)} removed {who(seat)} from their seat."
        case events.HostChanged(person, handed_over=True):
            return f"{who(room.host)} made {who(person)} the host."
        case events.HostChanged(person):
            return f"{who(room.host)} has gone, so {who(person)} is now the host."
        case events.Paused():
            return f"{who(room.host)} paused the match."
        case events.Resumed():
            return f"{who(room.host)} resumed the match."
        case events.TimeAdded(seconds):
            return f"{who(room.host)} added {counted(seconds, 'second')} to the clock."
        case events.Ended():
            return f"{who(room.host)} ended the match."
        case events.TimedOut(forced=True):
            return f"{who(room.host)} forced the move of {listed([who(seat) for seat in room.awaited])}."
        case events.Left(seat):
            return f"{who(seat)} left their seat."
        case events.SeatOffered(seat):
            return f"{who(room.host)} invited a substitute for {who(seat)}."
        case events.SeatTaken(seat, None, bot):
            return f"{who(room.host)} gave the seat of {who(seat)} to {bot_name(seat)} ({bot})."
        case events.SeatTaken(seat, str(person)) if person in (room.seats[seat].owner, room.seats[seat].person):
            return f"{who(person)} is back in their seat."
        case events.SeatTaken(seat, str(person)):
            return f"{who(person)} took over the seat of {who(seat)}."
        case events.RematchOpened(person):
            return f"{who(person)} asked for a rematch."
    return None


def entry_of(room: RoomState, event: events.Event) -> tuple[Entry, tuple[Drawn, ...]] | None:
    """The event as the engine knows it, with its chance. None if it is no part of the game."""
    match event:
        case events.Played(seat, action, chance):
            return Act(seat, room.game.read_action(action)), chance
        case events.TimedOut(chance):
            return Timeout(), chance
        case events.Ended():
            return Abandon(), ()
    return None


def _entered(room: RoomState, event: events.Event, now: float) -> RoomState:
    found = entry_of(room, event)
    assert found is not None
    assert room.match is not None
    entry, chance = found
    if isinstance(entry, Timeout):
        for number in room.match.turn.awaited:
            room = room.with_seat(number, replace(room.seats[number], missed_clock=True))
    elif isinstance(entry, Act) and not entry.action.secret:
        # Moving shows that a player is here. A secret action must not, or these marks would give it away.
        seat = room.seats[entry.seat]
        if seat.person and (seat.left or seat.missed_clock or seat.link_hash):
            room = room.with_seat(entry.seat, replace(seat, left=False, missed_clock=False, link_hash=None))
    assert room.match is not None
    return _with_match(room, room.match.replayed(entry, chance), now)


def _started(room: RoomState, seed: str, chance: tuple[Drawn, ...], now: float) -> RoomState:
    room = replace(
        room,
        seed=seed,
        seats=tuple(replace(seat, owner=seat.person) for seat in room.seats),
        players={seat.person: number for number, seat in enumerate(room.seats) if seat.person},
    )
    return _with_match(room, Match.restart(room.game, room.options, len(room.seats), chance), now)


def _with_match(room: RoomState, match: Match, now: float) -> RoomState:
    if match.outcome is not None:
        room = replace(room, deadline=None, paused_at=None)
    elif room.match is None or room.match.turn.number != match.turn.number:
        seconds = room.options.turn_seconds
        room = replace(room, deadline=None if seconds is None else now + seconds)
    history = match.view(PUBLIC).history
    if len(history) == room.told:
        return replace(room, match=match)
    names = [room.spoken(seat) for seat in range(match.seats)]
    lines = [StoryLine(room.game.tell(event, names), event) for event in history[room.told :]]
    return replace(room, match=match, told=len(history), story=(*room.story, *lines))


def _configured(room: RoomState, size: int, options: object) -> RoomState:
    seats = list(room.seats) + [Seat()] * (size - len(room.seats))
    while len(seats) > size:
        del seats[max(number for number, seat in enumerate(seats) if not seat.filled)]
    return replace(
        room,
        options=room.game.read_options(options, size),
        seats=tuple(replace(seat, ready=seat.bot is not None) for seat in seats),
    )


def _delayed(room: RoomState, seconds: float) -> RoomState:
    return room if room.deadline is None else replace(room, deadline=room.deadline + seconds)


def _unused(name: str, room: RoomState) -> str:
    """`name`, numbered if someone here has it already, so that nobody can pass for another."""
    taken = {other.casefold() for other in (*room.names.values(), *map(bot_name, range(room.game.seat_counts[-1])))}
    return next(option for n in count(1) if (option := name if n == 1 else f"{name} ({n})").casefold() not in taken)
