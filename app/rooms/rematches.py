"""A finished room only names its rematch. Whoever joins it opens it if need be, so a crash between loses nothing."""

from contextlib import suppress

from app.people.directory import Directory
from app.refusals import Conflict
from app.rooms import events, queries
from app.rooms.commands.lobby import Sit
from app.rooms.commands.opening import OpenPlanned, Rematch, plan
from app.rooms.registry import Rooms
from app.rooms.room import Room
from app.runtime.commands import SERVER, Reply, Sender, digest
from engines.core.view import as_json


async def join_rematch(rooms: Rooms, directory: Directory, code: str, sender: Sender, command: Rematch) -> Reply:
    reply = await rooms.send(code, sender, command)
    opening, setup, people = await rooms.view(code, SERVER, _planned)
    rematch, names = reply.answer["code"], await directory.names_or_former(people)
    # It may be open already, and after a double click it may have started.
    with suppress(Conflict):
        await rooms.send(rematch, SERVER, OpenPlanned(opening=opening, setup=setup, names=names))
    with suppress(Conflict):
        if (await rooms.view(rematch, sender, queries.table)).role.seat is not None:
            await rooms.send(rematch, sender, Sit(ready=True, id=command.id and digest("rematch", command.id)))
    return reply


def _planned(room: Room, sender: Sender) -> tuple[events.Opened, list[events.Event], list[str]]:
    old, setup = room.state, room.state.setup
    assert setup.rematch is not None
    same = {"watch_code": setup.rematch.watch_code, "public": setup.public, "starts_itself": True}
    opening = plan(old.game.key, old.host, as_json(setup.options), len(old.seats), **same)
    seats = [
        events.Sat(number, seat.holder, None if seat.holder else seat.bot)
        for number, seat in enumerate(old.seats)
        if not seat.left
    ]
    people = [old.host, *(seat.holder for seat in old.seats if seat.holder)]
    return opening, [events.OwnPicksAllowed(setup.own_picks), *seats], people
