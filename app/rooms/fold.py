"""How each event changes a room: the one path for live play and for loading a log."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.rooms import events, naming
from app.rooms.notices import notice
from app.rooms.state import Message, Rematch, RoomState, Seat, StoryLine
from engines.core.catalogue import find_game
from engines.core.chance import Drawn
from engines.core.match import Abandon, Act, Entry, Match, Timeout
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
        booking=event.booking,
    )


def after(room: RoomState, event: events.Event, now: float, names: Mapping[str, str]) -> RoomState:
    """The room after `event`, at the clock reading `now`. `names` has the name of anyone who is newly met."""
    if text := notice(room, event):
        room = replace(room, story=(*room.story, StoryLine(text)))
    match event:
        case events.Played() | events.TimedOut() | events.Ended():
            return _entered(room, event, now)
        case events.Met(person):
            name = naming.unused(names.get(person, FORMER_PLAYER), room.names.values(), room.game)
            erased = room.erased if person in names else room.erased | {person}
            return replace(room, names={**room.names, person: name}, erased=erased)
        case events.Configured(seats, options):
            return _configured(room, seats, options)
        case events.Listed(public):
            return replace(room, public=public)
        case events.Locked(locked):
            return replace(room, locked=locked)
        case events.OwnPicksAllowed(allowed):
            return replace(room, own_picks=allowed)
        case events.Coached(on):
            return replace(room, coached=on)
        case events.SeatLent(seat, bot):
            lender = room.seats[seat]
            return room.with_seat(seat, Seat(bot=bot, ready=True, owner=lender.owner, lent_by=lender.person))
        case events.Sat(seat, person, bot, ready):
            return room.with_seat(seat, Seat(person, bot, ready or bot is not None))
        case events.Cast(seat, person, name):
            return naming.as_cast(_undismissed(room, person).with_seat(seat, Seat(person)), person, name)
        case events.Dismissed(seat):
            claimant = room.claimant(seat)
            assert claimant is not None
            room = replace(room, dismissed={**room.dismissed, claimant: seat})
            return room.with_seat(seat, replace(room.seats[seat], owner=None) if room.match else Seat())
        case events.Reinstated(person):
            seat = room.dismissed[person]
            return _undismissed(room, person).with_seat(seat, replace(room.seats[seat], owner=person))
        case events.Stood(seat):
            return room.with_seat(seat, Seat())
        case events.Readied(seat, ready):
            return room.with_seat(seat, replace(room.seats[seat], ready=ready))
        case events.HostChanged(person, handed_over):
            return replace(room, host=person, handed_over=handed_over)
        case events.HostTookOver(person):
            return replace(room, host=person, handed_over=False)
        case events.CalledOff():
            return replace(room, called_off=True, starts_itself=False)
        case events.WebhookSet(url):
            return replace(room, webhook=url)
        case events.Started(seed, chance):
            return _started(room, seed, chance, now)
        case events.Paused():
            return replace(room, paused_at=now)
        case events.Resumed():
            assert room.paused_at is not None
            rest = now - room.paused_at
            return replace(
                room, deadline=_later(room.deadline, rest), force_at=_later(room.force_at, rest), paused_at=None
            )
        case events.TimeAdded(seconds):
            return replace(room, deadline=_later(room.deadline, seconds))
        case events.Warned(warning):
            return replace(room, force_at=None if warning is None else now + warning)
        case events.Left(seat):
            return room.with_seat(seat, replace(room.seats[seat], left=True))
        case events.SeatOffered(seat, link_hash):
            return room.with_seat(seat, replace(room.seats[seat], link_hash=link_hash))
        case events.SeatTaken(seat, person, bot):
            if person != room.seats[seat].person:
                room = _wandered(room, seat, None)
            room = room.with_seat(seat, Seat(person, bot, ready=True, owner=room.seats[seat].owner))
            return replace(room, players={**room.players, person: seat}) if person else room
        case events.Said(person) if person in room.erased:
            return room
        case events.Said():
            return replace(room, messages=(*room.messages, _message(room, event)))
        case events.Wandered(seat, side_room):
            return _wandered(room, seat, side_room)
        case events.Muted(person, muted):
            return replace(room, muted=room.muted | {person} if muted else room.muted - {person})
        case events.DealerSet(on):
            return replace(room, dealers=(room.host,) if on else (), commentator_links=frozenset())
        case events.CommentatorInvited(link_hash):
            return replace(room, commentator_links=room.commentator_links | {link_hash})
        case events.CommentatorJoined(person, link_hash):
            return replace(
                room, dealers=(*room.dealers, person), commentator_links=room.commentator_links - {link_hash}
            )
        case events.RematchOpened(person, code, watch_code):
            return replace(room, rematch=Rematch(person, code, watch_code))
    raise ValueError(f"{type(event).__name__} cannot follow the opening of a room")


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
    if isinstance(event, events.TimedOut) and not event.forced:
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
        room = replace(room, deadline=None, force_at=None, paused_at=None)
    elif room.match is None or room.match.turn.number != match.turn.number:
        seconds = room.options.turn_seconds
        room = replace(room, deadline=None if seconds is None else now + seconds, force_at=None)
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


def _undismissed(room: RoomState, person: str) -> RoomState:
    return replace(room, dismissed={other: seat for other, seat in room.dismissed.items() if other != person})


def _later(reading: float | None, seconds: float) -> float | None:
    return None if reading is None else reading + seconds


def _wandered(room: RoomState, seat: int, side_room: int | None) -> RoomState:
    others = {other: where for other, where in room.side_rooms.items() if other != seat}
    return replace(room, side_rooms=others if side_room is None else {**others, seat: side_room})


def _message(room: RoomState, said: events.Said) -> Message:
    seat = room.seat_of(said.person)
    if said.channel == "side-room" and seat is not None:
        hearers = [other for other, where in room.side_rooms.items() if where == room.side_rooms[seat]]
        where = room.game.side_rooms(room.options)[room.side_rooms[seat]]
    elif said.to is not None and seat is not None:
        hearers, where = [seat, said.to], room.name_at(said.to)
    else:
        return Message(said.person, said.channel, said.text, seat)
    # By person and not by seat, so that a substitute inherits nothing that was said in private.
    readers = frozenset(person for hearer in hearers if (person := room.seats[hearer].person))
    return Message(said.person, said.channel, said.text, seat, readers, where)
