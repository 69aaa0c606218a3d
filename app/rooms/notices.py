"""What everyone in a room is told of the things that happen around the game."""

from app.formats.times import in_utc
from app.rooms import events
from app.rooms.naming import bot_name
from app.rooms.state import RoomState
from app.rooms.webhooks import refusal_notice
from engines.core.durations import duration
from engines.core.text import counted, listed

_WHY_MISSED = {"empty-seat": "a seat was empty", "no-dealer": "it had no dealer", "outage": "the server was down"}


def notice(room: RoomState, event: events.RoomEvent) -> str | None:
    """What everyone is told of `event`, which is about to happen. No power of a host is used unseen."""
    who = room.spoken
    match event:
        case events.Played():
            return None
        case events.Delisted():
            return "An operator unlisted this room."
        case events.Shut():
            return "An operator closed this room."
        case events.CalledOff() | events.Ended() if room.setup.shut:
            return None
        case events.SignInLinkIssued(person):
            return f"An operator made a new sign-in link for {who(person)}. Whoever has it can play as them."
        case events.Stood(seat, removed=True) if room.seats[seat].person:
            return f"{who(room.host)} removed {who(seat)} from their seat."
        case events.Dismissed(seat, unseated):
            dismissed = f"{who(room.seating.claimant(seat) or seat)} no longer has a place in the season."
            return (
                f"{dismissed} This match still counts for that place."
                if room.play.match and not unseated
                else dismissed
            )
        case events.Unseated(seat):
            return f"The season no longer lets {who(seat)} play in this seat."
        case events.OfferWithdrawn(seat) if room.seats[seat].is_offered:
            return f"The invitation of a substitute for {who(seat)} has ended."
        case events.DealersChanged(people):
            return _of_dealers(room, people)
        case events.PrivateTalkSet(is_open):
            return f"{who(room.host)} {'opened' if is_open else 'closed'} private talk."
        case events.Reinstated(person):
            return f"{who(person)} has their place in the season again."
        case events.HostChanged(person, handed_over=True):
            return f"{who(room.host)} made {who(person)} the host."
        case events.HostChanged(person):
            return f"{who(room.host)} has gone, so {who(person)} is now the host."
        case events.VisibilitySet(public) if room.status != "lobby":
            return f"{who(room.host)} made the room {'public' if public else 'unlisted'}."
        case events.HostTookOver(person):
            return f"{who(person)}, who hosts the season, has taken over as host."
        case events.HostReturned():
            return f"{who(room.hosting.creator)}, who made this room, is its host again."
        case events.Barred(person, barred=False):
            return f"{who(room.host)} let {who(person)} back in."
        case events.Postponed(seats):
            return f"The match waits for {listed([who(seat) for seat in seats])} to come back."
        case events.CalledOff():
            return f"{who(room.host)} {'called this match off' if room.setup.booking else 'closed this room'}."
        case events.Ended(called_off=True):
            return f"{who(room.host)} called this match off."
        case events.WebhookSet(refusal=str(why)):
            return refusal_notice(why)
        case events.WebhookSet(url):
            return f"Posting this room's public events to Discord is {'on' if url else 'off'}."
        case events.Paused():
            return f"{who(room.host)} paused the match."
        case events.Resumed():
            return f"{who(room.host)} resumed the match."
        case events.TimeAdded(seconds):
            return f"{who(room.host)} added {duration(seconds)} to the clock."
        case events.Ended():
            return f"{who(room.host)} ended the match."
        case events.TimedOut(forced=True):
            return f"{who(room.host)} forced the move of {listed([who(seat) for seat in room.play.awaited])}."
        case events.Warned(None):
            return f"{who(room.host)} withdrew the warning."
        case events.Warned(int(seconds)):
            slow = listed([who(seat) for seat in room.play.awaited])
            return f"{who(room.host)} will force the move of {slow} in {counted(seconds, 'second')}."
        case events.Muted(person, muted):
            return f"{who(room.host)} {'muted' if muted else 'unmuted'} {who(person)}."
        case events.DealerSet(on, dealer):
            return f"{who(dealer or room.host)} turned the dealer's view {'on' if on else 'off'}."
        case events.CommentatorInvited():
            return f"{who(room.host)} invited a commentator."
        case events.CommentatorJoined(person):
            return f"{who(person)} joined as a commentator, with the dealer's view."
        case events.Coached(on):
            return f"The coach is {'on' if on else 'off'}."
        case events.SeatLent(seat, bot):
            return f"{who(seat)} handed their seat to the {bot} bot."
        case events.Left(seat):
            return f"{who(seat)} left their seat."
        case events.SeatOffered(seat):
            return f"{who(room.host)} invited a substitute for {who(seat)}."
        case events.SeatPromised(seat, person):
            return f"{who(person)} will take over the seat of {who(seat)} after this turn."
        case events.SeatTaken(seat, None, bot):
            return f"{who(room.host)} gave the seat of {who(seat)} to {bot_name(seat)} ({bot})."
        case events.SeatTaken(seat, str(person)) if _is_back(room, seat, person):
            return f"{who(person)} is back in their seat."
        case events.SeatTaken(seat, str(person)):
            return f"{who(person)} took over the seat of {who(seat)}."
        case events.RematchOpened(person):
            return f"{who(person)} asked for a rematch."
        case events.StartScheduled(float(at)):
            return f"{who(room.host)} scheduled the start for {in_utc(at)}."
        case events.StartScheduled():
            return f"{who(room.host)} cancelled the scheduled start."
        case events.StartMissed(why, absent):
            reason = _WHY_MISSED.get(why) or f"{listed([who(seat) for seat in absent])} had not come"
            return f"The match did not start as scheduled, since {reason}."
        case events.DeadlineScheduled(person, float(at)):
            return f"{who(person)} set the deadline to {in_utc(at)}."
        case events.DeadlineScheduled(person):
            return f"{who(person)} cancelled the scheduled deadline."
        case events.ClockSet(deadline, offset, put_off=True):
            return f"The server was down, so the deadline is now {in_utc(deadline + offset)}."
        case events.NightsSet(nights, by_season):
            setter = "The season" if by_season else who(room.host)
            return f"{setter} set nightly hours {nights}." if nights else f"{setter} removed the nightly hours."
    return None


def _is_back(room: RoomState, seat: int, person: str) -> bool:
    return person in (room.seats[seat].owner, room.seats[seat].holder) and person in room.seating.players


def _of_dealers(room: RoomState, people: tuple[str, ...]) -> str:
    lost = listed([room.spoken(person) for person in room.hosting.dealers if person not in people])
    told = f"The season has taken the dealer's view from {lost}."
    if people and people[0] != room.hosting.dealer:
        return f"{told} {room.spoken(people[0])} is now the dealer."
    return told


def moment_of(event: events.RoomEvent) -> float | None:
    """The time that its notice names."""
    if isinstance(event, events.ClockSet):
        return event.deadline + event.offset
    return event.at if isinstance(event, events.StartScheduled | events.DeadlineScheduled) else None
