"""How each event changes a room: the one path for live play and for loading a log."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.rooms import events
from app.rooms.hosting import Hosting
from app.rooms.notices import notice
from app.rooms.seating import Seat, Seating
from app.rooms.setup import Setup
from app.rooms.state import RoomState
from engines.core.catalogue import find_game
from engines.core.chance import Drawn
from engines.core.match import Abandon, Act, Entry, Match, Timeout
from engines.core.view import PUBLIC, StoryLine


def opened(code: str, event: events.Event) -> RoomState:
    assert isinstance(event, events.Opened)
    game = find_game(event.game, event.rules)
    options = game.read_options(event.options, event.seats)
    setup = Setup(code, event.watch_code, game, options, event.public, event.starts_itself, event.booking)
    return RoomState(setup, Seating((Seat(),) * event.seats), Hosting(event.host))


def after(room: RoomState, event: events.Event, now: float, names: Mapping[str, str]) -> RoomState:
    """The room after `event`, at the clock reading `now`. `names` has the name of anyone who is newly met."""
    if text := notice(room, event):
        room = replace(room, play=replace(room.play, story=(*room.play.story, StoryLine(text))))
    if found := entry_of(room, event):
        return _entered(room, event, *found, now)
    room = RoomState(
        room.setup.after(event),
        room.seating.after(event),
        room.hosting.after(event),
        room.people.after(event, names, room.game),
        room.talk.after(event, room.seating),
        room.play.after(event, now),
    )
    if isinstance(event, events.Started):
        return _with_match(room, Match.restart(room.game, room.setup.options, len(room.seats), event.chance), now)
    return room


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


def _entered(room: RoomState, event: events.Event, entry: Entry, chance: tuple[Drawn, ...], now: float) -> RoomState:
    match = room.play.match
    assert match is not None
    if isinstance(entry, Act) and not entry.action.secret:
        # Moving shows that a player is here. A secret action must not, or these marks would give it away.
        seat = room.seats[entry.seat]
        if seat.person and (seat.left or seat.missed_clock or seat.link_hash):
            room = replace(
                room, seating=room.seating.changed(entry.seat, left=False, missed_clock=False, link_hash=None)
            )
    elif isinstance(event, events.TimedOut) and not event.forced:
        for number in match.turn.awaited:
            room = replace(room, seating=room.seating.changed(number, missed_clock=True))
    return _with_match(room, match.replayed(entry, chance), now)


def _with_match(room: RoomState, match: Match, now: float) -> RoomState:
    play, history = room.play.with_match(match, now), match.view(PUBLIC).history
    if len(history) != play.told:
        names = [room.spoken(seat) for seat in range(match.seats)]
        lines = [StoryLine(room.game.tell(event, names), event) for event in history[play.told :]]
        play = replace(play, told=len(history), story=(*play.story, *lines))
    return replace(room, play=play)
