"""What a change to a room is worth telling its people."""

from collections.abc import Set

from app.notifications.notification import Changes, Due, Kind, Notification, Slot
from app.rooms import waiting
from app.rooms.nights import SLOW_CLOCK
from app.rooms.state import RoomState
from engines.core.dealing import GameWithDealerNews
from engines.core.game import DealtGame
from engines.core.text import isolated

SHORTEST_REMINDED = 300
"""A quicker clock would be over before a reminder had been read."""
LONGEST_NOTICE = 6 * 3600
NOTICE_OF_START = 900
PRIVATE_MESSAGE = "You have a private message"


def changes(before: RoomState, room: RoomState, now: float, listening: Set[str]) -> Changes:
    """Only for those who are `listening`, except that anyone may start to before a slow clock's reminder is due."""
    is_slow = max(before.clock or 0, room.clock or 0) >= SLOW_CLOCK or room.setup.timetabled or before.setup.timetabled
    if not is_slow and listening.isdisjoint(room.people.names):
        return {}
    turns, script_news = _turns(before, room, now), _script_news(before, room, now)
    # A failure's news takes the place of the calls that it ends, and gives way to those that a mend brings.
    found = turns | script_news if room.script_status == "failed" else script_news | turns
    found |= _schedule(before, room, now)
    found |= _reminders(before, room, now) | _messages(before, room, now) | _dealer_news(before, room, now)
    return {
        slot: due for slot, due in found.items() if slot.person in listening or (is_slow and slot.kind == "deadline")
    }


def _turns(before: RoomState, room: RoomState, now: float) -> Changes:
    code, waited, waits = room.setup.code, _called(before), _called(room)
    found: Changes = {
        Slot(code, person, kind): None for person in waited if person not in waits for kind in ("turn", "round")
    }
    if room.is_practice and room.clock is None and not room.setup.booking and not room.hosting.dealers:
        return found
    if before.status == "lobby" and room.status == "playing":
        started = Due(_notification(room, "The match has started"), now)
        found |= {Slot(code, person, "round"): None if person in waits else started for person in _expected(room)}
    for person in waits:
        if person not in waited or _turn(before) != _turn(room):
            kind, notification = _call(room, person)
            found[Slot(code, person, kind)] = Due(notification, now)
    return found


def _called(room: RoomState) -> list[str]:
    free = (room.seats[seat].person for seat in waiting.free_to_move(room))
    return [*waiting.people(room), *filter(None, free)]


def _call(room: RoomState, person: str) -> tuple[Kind, Notification]:
    if room.status == "lobby":
        if person == waiting.starter(room):
            return "round", _notification(room, "Everyone is ready for you to start")
        # The season's page shows that its match is open, and the last match's that there is a rematch.
        offered_at = room.setup.booking.season if room.setup.booking else room.setup.rematch_of
        return "round", _notification(room, "A match is waiting for you", room.due, offered_at)
    if person == waiting.dealer(room):
        return "turn", _notification(room, "The table is waiting for its dealer")
    is_asked_alone = room.script_status == "running" and len(room.play.awaited) == 1
    if isinstance(room.game, DealtGame) and not is_asked_alone:
        return "round", _notification(room, "A round is open", room.play.due)
    return "turn", _notification(room, "Your turn", room.play.due)


def _script_news(before: RoomState, room: RoomState, now: float) -> Changes:
    """Tells everyone that the script has failed, and then that the match goes on."""
    has_failed = room.script_status == "failed"
    if has_failed == (before.script_status == "failed"):
        return {}
    code, people = room.setup.code, _expected(room)
    found: Changes = {Slot(code, person, "round"): None for person in people}
    if has_failed:
        told = Due(_notification(room, "The script has failed, so the match is paused"), now)
        found |= {Slot(code, person, "round"): told for person in people - {room.host}}
        return found | {Slot(code, room.host, "turn"): Due(_notification(room, "Your script has failed"), now)}
    found[Slot(code, before.host, "turn")] = None
    if room.status == "playing":
        title = "The script is mended" if room.script_status == "running" else "The dealer carries on by hand"
        told = Due(_notification(room, title), now)
        found |= {Slot(code, person, "round"): told for person in people - {room.host, *_called(room)}}
    return found


def _schedule(before: RoomState, room: RoomState, now: float) -> Changes:
    if room.setup.waits:
        # The call to get ready has said when its wait ends.
        return {}
    if room.status != "lobby" or room.setup.called_off or room.setup.starts_at == before.setup.starts_at:
        return {}
    people = _expected(room)
    if room.due is None and before.due is not None and before.due <= now:
        title = "Your match could not start"
    else:
        title = "The scheduled start is cancelled" if room.due is None else "Your match has been scheduled"
        people.remove(room.host)
    told = Due(_notification(room, title, room.due), now)
    return {Slot(room.setup.code, person, "round"): told for person in people}


def _reminders(before: RoomState, room: RoomState, now: float) -> Changes:
    code, reminded, reminds = room.setup.code, _on_the_clock(before), _on_the_clock(room)
    found: Changes = {Slot(code, person, "deadline"): None for person in reminded if person not in reminds}
    was, when, due = _reminder_clock(before), _reminder_clock(room), room.due
    if due != before.due:
        if room.play.will_be_forced or (when is not None and was is not None and when < now <= was):
            when = now
        elif when is None:
            return {Slot(code, person, "deadline"): None for person in reminded}
    if when is not None and when >= now:
        title = "Your match starts soon" if room.status == "lobby" else "Your time is running out"
        reminder = Due(_notification(room, title, due), when)
        fresh = (person for person in reminds if due != before.due or person not in reminded)
        found |= {Slot(code, person, "deadline"): reminder for person in fresh}
    return found


def _on_the_clock(room: RoomState) -> list[str]:
    if room.due is None:
        return []
    return [*_expected(room)] if room.status == "lobby" else _called(room)


def _expected(room: RoomState) -> set[str]:
    """At the start."""
    return {room.host, *(seat.person for seat in room.seats if seat.person)}


def _reminder_clock(room: RoomState) -> float | None:
    """When a quarter of the turn's time is left. That leaves out the nights, so it never falls in one."""
    timing, due = room.play.timing, room.due
    if due is None or room.status == "lobby":
        return due and due - NOTICE_OF_START
    if (seconds := (timing and timing.scheduled) or room.clock or 0) < SHORTEST_REMINDED:
        return None
    when = due - min(seconds / 4, LONGEST_NOTICE)
    for start, end in reversed(timing.rests if timing else ()):
        if when < end:
            when -= end - start
    return when


def _messages(before: RoomState, room: RoomState, now: float) -> Changes:
    said = [posted.message for posted in room.talk.chat.posted[len(before.talk.chat.posted) :]]
    readers = {reader for message in said for reader in message.readers or () if reader != message.author}
    return {
        Slot(room.setup.code, reader, "message"): Due(_notification(room, PRIVATE_MESSAGE), now) for reader in readers
    }


def _dealer_news(before: RoomState, room: RoomState, now: float) -> Changes:
    """A note is told in the words of any private message, and only to whoever has its seat."""
    earlier, match = before.play.match, room.play.match
    has_dealer = room.hosting.dealers or before.script_status
    if not (has_dealer and earlier and match and isinstance(room.game, GameWithDealerNews)):
        return {}
    news = room.game.dealer_news(earlier.state, match.state)
    found: Changes = {}
    for number, seat in enumerate(room.seats):
        # A script announces something in nearly every round, whose own call is enough.
        if seat.person and news.announced and "running" not in (before.script_status, room.script_status):
            announcement = _notification(room, "The dealer has made an announcement")
            found[Slot(room.setup.code, seat.person, "announcement")] = Due(announcement, now)
        if seat.person and number in news.told:
            found[Slot(room.setup.code, seat.person, "message")] = Due(_notification(room, PRIVATE_MESSAGE), now)
    for dealer in filter(room.hosting.may_deal, room.hosting.dealers) if news.to_dealer else ():
        found[Slot(room.setup.code, dealer, "message")] = Due(_notification(room, "A player has sent you a move"), now)
    return found


def _turn(room: RoomState) -> int | None:
    return room.play.match.turn.number if room.play.match else None


def _notification(room: RoomState, title: str, deadline: float | None = None, also: str | None = None) -> Notification:
    parts = [isolated(room.title)]
    if booking := room.setup.booking:
        parts.append(isolated(booking.title))
    if len(room.seats) == 2 and all(seat.filled for seat in room.seats):
        parts.append(f"{room.spoken(0)} v {room.spoken(1)}")
    return Notification(title, " · ".join(parts), f"/r/{room.setup.code}", room.setup.code, deadline, also)
