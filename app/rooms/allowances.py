"""What each person may add to a room. Talk, moves and other commands are counted apart.

Together, the allowances of a match in play keep its record within what `/replay` takes back.
"""

from collections.abc import Sequence

from app.chat.allowances import HOSTS_TALK, TALK
from app.chat.messages import Change, Message
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.scripts import RefuseMend
from app.runtime.allowances import KB, Allowance, Spending, size_of_events, size_of_text
from app.runtime.commands import Charge

TABLE_BYTES = 6144 * KB
"""For the moves of all seats. Each player has an equal part of it."""
DEALER_BYTES = 4096 * KB
PLAYER_BYTES = 128 * KB
HOST_BYTES = 1024 * KB
LOBBY_FACTOR = 8
"""A lobby is no part of the record, and each change of a game file there stores all of it."""
SHORT_MOVE_BYTES = 768
"""A move up to this size is free if it takes the match on, since the rules bound how many of those there are."""
_DRAW_BYTES = 100
"""Each of a dealer's draws may be an item that is dealt, and so a line on their desk."""
_NO_MOVES = "You have sent as much as one player can in a match. You can still make short moves that are due."
_NO_DEALING = "You have sent as much as a dealer can in a match. You can still open short rounds, close and finish."
_NO_CHANGES = "You have made as many changes as one person can in this room. You can still talk and make your moves."


def charge_for(
    command: Command, ask: Ask, decided: Sequence[events.RoomEvent | Change], spent: Spending
) -> Charge | None:
    """Returns what the sender is charged for what their command comes to. Raises Conflict if they have too little."""
    if isinstance(command, RefuseMend):
        # The mend has been charged. It has since met the match's secrets, so nothing may keep it from the log.
        return None
    person, room = ask.sender.known(), ask.room
    is_host = person == room.host
    talk = HOSTS_TALK if is_host else TALK
    logged = [each for each in decided if isinstance(each, events.RoomEvent)]
    if not logged:
        size = sum(size_of_text(each.text) for each in decided if isinstance(each, Message))
        return spent.charge(person, talk, size) if size else None

    size = size_of_events(logged)
    if isinstance(logged[0], events.Wandered):
        return spent.charge(person, talk, size)
    if isinstance(logged[0], events.Played | events.DealerPlayed):
        if size <= SHORT_MOVE_BYTES and command.advances(ask):
            return None
        if isinstance(logged[0], events.DealerPlayed):
            size += _DRAW_BYTES * sum(len(each.chance) for each in logged if isinstance(each, events.DealerPlayed))
            return spent.charge(person, Allowance("dealing", DEALER_BYTES, _NO_DEALING), size)
        return spent.charge(person, Allowance("moves", TABLE_BYTES // len(room.seats), _NO_MOVES), size)

    if command.advances(ask) or (is_host and _keeps_order(command, logged[0])):
        return None
    most = HOST_BYTES if is_host else PLAYER_BYTES
    if room.status == "playing":
        return spent.charge(person, Allowance("changes", most, _NO_CHANGES), size)
    return spent.charge(person, Allowance("lobby", LOBBY_FACTOR * most, _NO_CHANGES), size)


def _keeps_order(command: Command, event: events.RoomEvent) -> bool:
    """Returns whether this is how a host deals with intruders, who must not be able to wear the host out."""
    match event:
        case events.Muted(muted=True) | events.Locked(locked=True):
            return True
    return command.verb in ("remove", "close")
