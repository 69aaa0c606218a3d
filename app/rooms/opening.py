"""The ways a room comes to be: a lobby, a match against bots, or a rematch."""

from collections.abc import Sequence
from contextlib import suppress

from app.locks import Locks
from app.players.directory import Directory, Person
from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import codes, events
from app.rooms.commands.base import known_bot
from app.rooms.commands.hosting import OfferRematch
from app.rooms.commands.lobby import Sit
from app.rooms.fold import FORMER_PLAYER
from app.rooms.registry import Rooms
from app.rooms.room import Room
from engines.core.catalogue import find_game
from engines.core.errors import RulesError
from engines.core.view import as_json

_REMATCHING = Locks()


def plan(
    game_key: str, host: str, options: object = None, seats: int | None = None, *, starts_itself: bool = False
) -> events.Opened:
    """The first event of an unlisted room. Raises Invalid."""
    try:
        game = find_game(game_key)
        seats = game.default_seats if seats is None else seats
        checked = game.read_options({} if options is None else options, seats)
    except RulesError as error:
        raise Invalid(str(error)) from None
    watch_code = codes.new_code(codes.WATCH_CODE_LENGTH)
    return events.Opened(watch_code, game.key, seats, as_json(checked), host, starts_itself=starts_itself)


async def open_lobby(rooms: Rooms, host: Person, opening: events.Opened, *, seated: bool) -> Room:
    return await rooms.open(opening, [events.Sat(0, host.id)] if seated else [], {host.id: host.name})


async def open_practice(rooms: Rooms, person: Person, game_key: str, bot: str) -> Room:
    """A match that has already started, with bots in the other seats and no clock to hurry a learner."""
    opening = plan(game_key, person.id, {"turn_seconds": None}, starts_itself=True)
    known_bot(find_game(game_key), bot)
    seats = [events.Sat(0, person.id, ready=True), *(events.Sat(seat, bot=bot) for seat in range(1, opening.seats))]
    return await rooms.open(opening, seats, {person.id: person.name})


async def join_rematch(rooms: Rooms, directory: Directory, room: Room, person: Person) -> Room:
    """Opens the rematch if nobody has, and marks `person` ready in it. It starts when everyone is."""
    if room.state.status != "finished":
        raise Conflict("The match has not ended yet.")
    if not room.table_for(person, invited=True).can_rematch:
        raise Forbidden("Only the players and the host can ask for a rematch.")
    async with _REMATCHING[room]:
        if room.state.rematch:
            rematch = await rooms.find(room.state.rematch.code)
        else:
            rematch = await _open_rematch(rooms, directory, room)
            await room.submit(OfferRematch(code=rematch.state.code, watch_code=rematch.state.watch_code), person)
    if rematch.state.status == "lobby" and rematch.state.seat_of(person.id) is not None:
        # After a double click, the first of the two may have started the match by now.
        with suppress(Conflict):
            await rematch.submit(Sit(ready=True), person)
    return rematch


async def _open_rematch(rooms: Rooms, directory: Directory, room: Room) -> Room:
    old = room.state
    opening = plan(old.game.key, old.host, as_json(old.options), len(old.seats), starts_itself=True)
    setup: Sequence[events.Event] = [
        *([events.Listed(True)] if old.public else []),
        *([events.OwnPicksAllowed(True)] if old.own_picks else []),
        *(
            events.Sat(number, seat.holder, None if seat.holder else seat.bot)
            for number, seat in enumerate(old.seats)
            if not seat.left
        ),
    ]
    people = [old.host, *(seat.holder for seat in old.seats if seat.holder)]
    names = await directory.names(people)
    return await rooms.open(opening, setup, {person: names.get(person, FORMER_PLAYER) for person in people})
