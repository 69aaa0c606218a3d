"""What everyone in a room is told of the things that happen around the game."""

from msgspec.structs import replace

from app.formats.times import in_utc
from app.rooms import events
from app.rooms.naming import bot_name
from app.rooms.seating import Seating
from app.rooms.state import RoomState
from app.rooms.story import Announced, Notice
from app.rooms.webhooks import refusal_notice
from engines.core.durations import duration
from engines.core.text import counted, listed
from engines.core.view import StoryLine

_WHY_MISSED = {"empty-seat": "a seat was empty", "no-dealer": "it had no dealer", "outage": "the server was down"}
_WHY_GIVEN_UP = {
    "missed": "Too few came in time, so the match was not played.",
    "unclaimed": "A place in the season has no player, so the match was not played.",
    "deserted": "Everyone has stopped moving, so the match does not count.",
    "failed": "The script has failed, so the match does not count.",
}


def notice_of(room: RoomState, event: events.RoomEvent) -> Notice | None:
    """What the story keeps of `event`, which is about to happen. None if nobody is told of it."""
    if isinstance(event, events.Played) or not (isinstance(event, Announced) and _is_news(room, event)):
        return None
    notice = Notice(event, room.host, room.seats, room.seating.started, room.play.awaited)
    match event:
        case events.DealersChanged():
            return replace(notice, dealers=room.hosting.dealers)
        case events.SeatTaken(seat, person) if person in room.seating.players:
            return replace(notice, is_return=person in (room.seats[seat].owner, room.seats[seat].holder))
    return notice


def _is_news(room: RoomState, event: Announced) -> bool:
    match event:
        case events.CalledOff() | events.Ended():
            return not (room.setup.shut or room.setup.given_up)
        case events.Stood(seat, removed):
            return removed and room.seats[seat].person is not None
        case events.OfferWithdrawn(seat):
            return room.seats[seat].is_offered
        case events.VisibilitySet():
            return room.status != "lobby"
        case events.Barred():
            return not event.barred
        case events.TimedOut():
            return event.forced
        case events.ClockSet():
            return event.put_off
        case events.Paused():
            return not event.by_script
    return True


def line_of(notice: Notice, room: RoomState) -> StoryLine:
    """The notice in words, with the names that people have in `room`."""
    return StoryLine(_words(notice, room), moment=_moment_of(notice.event))


def _words(notice: Notice, room: RoomState) -> str:
    seating = Seating(notice.seats, notice.has_started)
    who = replace(room, seating=seating).spoken
    host = who(notice.host)
    match notice.event:
        case events.Delisted():
            return "An operator unlisted this room."
        case events.Shut():
            return "An operator closed this room."
        case events.SignInLinkIssued(person):
            return f"An operator made a new sign-in link for {who(person)}. Whoever has it can play as them."
        case events.Stood(seat):
            return f"{host} removed {who(seat)} from their seat."
        case events.Dismissed(seat) if seat >= room.setup.reserved:
            return f"The season no longer lets {who(seating.claimant(seat) or seat)} play as a guest."
        case events.Dismissed(seat, unseated):
            dismissed = f"{who(seating.claimant(seat) or seat)} no longer has a place in the season."
            return (
                f"{dismissed} This match still counts for that place."
                if seating.started and not unseated
                else dismissed
            )
        case events.Unseated(seat):
            return f"The season no longer lets {who(seat)} play in this seat."
        case events.OfferWithdrawn(seat):
            return f"The invitation of a substitute for {who(seat)} has ended."
        case events.DealersChanged(people):
            lost = listed([who(person) for person in notice.dealers if person not in people])
            told = f"The season has taken the dealer's view from {lost}."
            is_handed_on = people and people[:1] != notice.dealers[:1]
            return f"{told} {who(people[0])} is now the dealer." if is_handed_on else told
        case events.PrivateTalkSet(is_open):
            return f"{host} {'opened' if is_open else 'closed'} private talk."
        case events.Reinstated(person):
            return f"{who(person)} has their place in the season again."
        case events.HostChanged(person, handed_over=True):
            return f"{host} made {who(person)} the host."
        case events.HostChanged(person):
            return f"{host} has gone, so {who(person)} is now the host."
        case events.VisibilitySet(public):
            return f"{host} made the room {'public' if public else 'unlisted'}."
        case events.HostTookOver(person):
            return f"{who(person)}, who hosts the season, has taken over as host."
        case events.HostReturned():
            return f"{who(room.hosting.creator)}, who made this room, is its host again."
        case events.Barred(person):
            return f"{host} let {who(person)} back in."
        case events.Postponed(seats):
            return f"The match waits for {listed([who(seat) for seat in seats])} to come back."
        case events.CalledOff():
            return f"{host} {'called this match off' if room.setup.booking else 'closed this room'}."
        case events.Ended(called_off=True):
            return f"{host} called this match off."
        case events.WebhookSet(refusal=str(why)):
            return refusal_notice(why)
        case events.WebhookSet(url):
            return f"Posting this room's public events to Discord is {'on' if url else 'off'}."
        case events.Paused():
            return f"{host} paused the match."
        case events.Resumed(lapsed=True):
            return "The pause has lasted as long as the season allows, so the match goes on."
        case events.GivenUp("forfeited", away):
            return f"{who(away[0])} is away, and loses by walkover."
        case events.GivenUp(why):
            return _WHY_GIVEN_UP[why]
        case events.StartedWithout(seats):
            return f"The match starts without {listed([who(seat) for seat in seats])}, who can still join in."
        case events.Resumed():
            return f"{host} resumed the match."
        case events.TimeAdded(seconds):
            return f"{host} added {duration(seconds)} to the clock."
        case events.Ended():
            return f"{host} ended the match."
        case events.TimedOut() if not notice.awaited:
            return f"{host} ended the round."
        case events.TimedOut():
            return f"{host} forced the move of {listed([who(seat) for seat in notice.awaited])}."
        case events.Warned(seconds):
            if seconds is None:
                return f"{host} withdrew the warning."
            if not notice.awaited:
                return f"{host} will end the round in {counted(seconds, 'second')}."
            slow = listed([who(seat) for seat in notice.awaited])
            return f"{host} will force the move of {slow} in {counted(seconds, 'second')}."
        case events.Muted(person, muted):
            return f"{host} {'muted' if muted else 'unmuted'} {who(person)}."
        case events.DealerSet(on, dealer):
            return f"{who(dealer or notice.host)} turned the dealer's view {'on' if on else 'off'}."
        case events.CommentatorInvited():
            return f"{host} invited a commentator."
        case events.CommentatorJoined(person):
            return f"{who(person)} joined as a commentator, with the dealer's view."
        case events.Coached(on):
            return f"The coach is {'on' if on else 'off'}."
        case events.SeatLent(seat, bot):
            return f"{who(seat)} handed their seat to the {bot} bot."
        case events.Left(seat):
            return f"{who(seat)} left their seat."
        case events.SeatOffered(seat):
            return f"{host} invited a substitute for {who(seat)}."
        case events.SeatPromised(seat, person):
            return f"{who(person)} will take over the seat of {who(seat)} after this turn."
        case events.SeatTaken(seat, person, bot):
            if person is None:
                return f"{host} gave the seat of {who(seat)} to {bot_name(seat)} ({bot})."
            if notice.is_return:
                return f"{who(person)} is back in their seat."
            return f"{who(person)} took over the seat of {who(seat)}."
        case events.RematchOpened(person):
            return f"{who(person)} asked for a rematch."
        case events.StartScheduled(float(at)):
            return f"{host} scheduled the start for {in_utc(at)}."
        case events.StartScheduled():
            return f"{host} cancelled the scheduled start."
        case events.StartMissed(why, absent):
            reason = _WHY_MISSED.get(why) or f"{listed([who(seat) for seat in absent])} had not come"
            return f"The match did not start as scheduled, since {reason}."
        case events.DeadlineScheduled(person, float(at)):
            return f"{who(person)} set the deadline to {in_utc(at)}."
        case events.DeadlineScheduled(person):
            return f"{who(person)} cancelled the scheduled deadline."
        case events.ClockSet(deadline, offset):
            return f"The server was down, so the deadline is now {in_utc(deadline + offset)}."
        case events.NightsSet(nights, by_season):
            setter = "The season" if by_season else host
            return f"{setter} set nightly hours {nights}." if nights else f"{setter} removed the nightly hours."


def _moment_of(event: events.RoomEvent) -> float | None:
    """The time that the event's notice names."""
    if isinstance(event, events.ClockSet):
        return event.deadline + event.offset
    return event.at if isinstance(event, events.StartScheduled | events.DeadlineScheduled) else None
