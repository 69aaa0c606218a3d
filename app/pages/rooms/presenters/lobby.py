"""What the lobby tells each viewer, and what it lets them do."""

from collections.abc import Iterator

from msgspec import Struct

from app.pages.widgets import Link, Tag
from app.rooms.absence import is_slow
from app.rooms.events import Booking, GivenUp
from app.rooms.host_prompt import Button, HostPrompt
from app.rooms.table import PeopleSection, Place, RoleSection, RoomSection
from engines.core.text import isolated, listed_briefly
from engines.core.view import DEALER


class Opener(Struct, frozen=True):
    """A button that opens a tab."""

    label: str
    tab: str


class NextStep(Struct, frozen=True):
    text: str
    buttons: tuple[Button, ...] = ()
    opener: Opener | None = None
    link: Link | None = None
    is_my_turn: bool = False
    sit_path: str | None = None
    """Where the form that takes a seat is sent, for someone who may."""
    asks_name: bool = False
    is_called_off: bool = False
    sequel: tuple[Booking, str] | None = None
    """The booking and the watch code by which the page asks its season what follows."""


class SeatRow(Struct, frozen=True):
    number: int
    name: str
    is_free: bool
    is_ready: bool
    tags: tuple[Tag, ...]
    button: Button | None
    button_detail: str
    """What a screen reader adds to the button's label."""
    may_make_host: bool


class FreeSeats(Struct, frozen=True):
    count: int
    bots: tuple[str, ...]
    fewer: int | None
    """The seat count that would leave them out, if that is offered."""


class Switch(Struct, frozen=True):
    id: str
    is_on: bool
    button: Button


class Access(Struct, frozen=True):
    switches: list[Switch]
    hints: list[str]
    is_slow: bool


def next_step(room: RoomSection, people: PeopleSection, role: RoleSection) -> NextStep:
    if room.called_off and room.booking:
        back = Link("Back to the season", f"/s/{room.booking.season}")
        sequel = room.booking, room.watch_code
        return NextStep(_why_not_played(room, people), link=back, is_called_off=True, sequel=sequel)
    if room.called_off:
        return NextStep("This room is closed.", link=Link("Home", "/"), is_called_off=True)
    if role.host_prompt:
        return _for_host(room, people, role.host_prompt)
    waiting = _waiting_for(room, people)
    if role.seat is None:
        return _without_seat(room, people, role, waiting)
    if people.places[role.seat].ready:
        return NextStep(waiting, (Button("Not ready", "ready", {"ready": False}, is_primary=False),))
    is_awaited = bool(room.booking or room.starts_itself or not room.starts_at)
    if _has_usual_pick(room, role.seat, len(people.places)):
        ready = Button("I am ready", "ready", {"ready": True}, is_primary=False)
        text = f"You have a seat. {room.game.pick_prompt}, or keep the usual one."
        return NextStep(text, (ready,), Opener(room.game.pick_prompt, "picks"), is_my_turn=is_awaited)
    ready = Button("I am ready", "ready", {"ready": True})
    return NextStep("You have a seat. Ready when you are.", (ready,), is_my_turn=is_awaited)


def seating(room: RoomSection, places: tuple[Place, ...], role: RoleSection) -> list[SeatRow]:
    return [] if room.called_off else [_seat_row(room, place, role) for place in places]


def free_seats(room: RoomSection, places: tuple[Place, ...], role: RoleSection) -> FreeSeats | None:
    """The host can fill them with bots, or play without them."""
    free = _count_free(room, places)
    if role.host_prompt is None or room.called_off or not free:
        return None
    taken = len(places) - free
    suits = taken in room.game.seat_counts_for(room.options)
    may_shrink = suits and not room.reserved and not role.host_prompt.leaves_seats_out
    return FreeSeats(free, tuple(room.game.bots), taken if may_shrink else None)


def access(room: RoomSection, dealers: tuple[str, ...], is_host: bool, seat: int | None) -> Access:
    switches = [
        Switch("public", room.public, Button("Public", "list", {"public": not room.public})),
        Switch("locked", room.locked, Button("Locked", "lock", {"locked": not room.locked})),
    ]
    hints = ["Listed on the home page." if room.public else "Unlisted: only people with a link can find it."]
    if room.locked:
        hints.append("Locked: nobody new can sit.")
    if is_host and room.game.has_dealer and not (room.booking and room.booking.waits):
        deal = Button("Dealer’s view", "deal", {"on": not dealers}, is_enabled=seat is None or bool(dealers))
        switches.append(Switch("deal", bool(dealers), deal))
        if seat is not None:
            hints.append("To see every secret as the dealer, stand up first.")
    hints.append("Changing an option clears every ready mark." if is_host else "The host sets the options.")
    return Access(switches if is_host else [], hints, is_slow(room.options.turn_seconds, room.gone_after))


def _for_host(room: RoomSection, people: PeopleSection, prompt: HostPrompt) -> NextStep:
    """While free seats are all that there is to see to, the host is asked to fill them."""
    is_stuck = not any(button.is_enabled for button in prompt.buttons)
    if is_stuck and _count_free(room, people.places) and not (room.locked or prompt.leaves_seats_out):
        return NextStep(prompt.text, opener=Opener("Invite friends", "invite"))
    return NextStep(prompt.text, prompt.buttons)


def _has_usual_pick(room: RoomSection, seat: int, seats: int) -> bool:
    option = room.game.seat_option
    if option is None:
        return False
    usual = room.game.read_options({}, seats)
    return bool(getattr(room.options, option)[seat] == getattr(usual, option)[seat])


def _why_not_played(room: RoomSection, people: PeopleSection) -> str:
    match room.given_up:
        case GivenUp("forfeited", (absent,)):
            return f"{isolated(people.names[absent])} did not come in time, and loses by walkover."
        case GivenUp("missed"):
            return "Too few came in time, so this match was not played."
    return "This match was called off."


def _waiting_for(room: RoomSection, people: PeopleSection) -> str:
    if room.booking and room.booking.waits and not people.obstacle:
        unready = [isolated(place.name) for place in people.places if not (place.ready or place.bot)]
        whom = f" Waiting for {listed_briefly(unready)}." if unready else ""
        return f"It starts when everyone is ready.{whom}"
    if room.starts_at and all(place.name for place in people.places):
        return "Waiting for the scheduled start."
    if people.obstacle:
        return people.obstacle
    if room.starts_itself and room.booking:
        return "It starts when both are ready."
    return f"Waiting for {people.host_name} to {'be ready' if room.starts_itself else 'start'}."


def _without_seat(room: RoomSection, people: PeopleSection, role: RoleSection, waiting: str) -> NextStep:
    if role.viewer == DEALER:
        return NextStep(f"You are a commentator. {waiting}")
    if role.was_removed:
        return NextStep("The host removed you, so you are watching. They can let you back.")
    free = _count_free(room, people.places)
    is_open = free and not room.locked
    if not role.invited:
        return NextStep(waiting, link=Link("Join instead", f"/r/{room.code}") if room.code and is_open else None)
    if is_open:
        invitation = f"{people.host_name} invites you to play."
        return NextStep(invitation, sit_path=f"/r/{room.code}/sit", asks_name=not role.named)
    if free:
        reason = "The room is locked"
    elif all(place.name for place in people.places):
        reason = "Every seat is taken"
    else:
        reason = "The empty seats are kept for the season’s players"
    return NextStep(f"{reason}, so you are watching. {waiting}")


def _count_free(room: RoomSection, places: tuple[Place, ...]) -> int:
    return sum(not place.name for place in places[room.reserved :])


def _seat_row(room: RoomSection, place: Place, role: RoleSection) -> SeatRow:
    is_reserved = place.number < room.reserved
    name = place.name or ("Kept for the season" if is_reserved else "Free seat")
    button, detail = (None, "") if is_reserved else _seat_button(place, role, room.reserved)
    tags = tuple(_seat_tags(room, place, place.number == role.seat))
    may_make_host = role.is_host and place.can_host and not is_reserved
    return SeatRow(place.number, name, not place.name, place.ready, tags, button, detail, may_make_host)


def _seat_button(place: Place, role: RoleSection, reserved: int) -> tuple[Button | None, str]:
    if place.number == role.seat:
        return Button("Stand up", "stand"), ""
    if place.name and role.is_host:
        return Button("Remove", "remove", {"seat": place.number}), f" {place.name}"
    may_sit = (role.is_host and role.viewer != DEALER) if role.seat is None else role.seat >= reserved
    if place.name or not may_sit:
        return None, ""
    label = "Sit here" if role.seat is None else "Move here"
    return Button(label, "sit", {"seat": place.number}), f": seat {place.number + 1}"


def _seat_tags(room: RoomSection, place: Place, is_own: bool) -> Iterator[Tag]:
    if is_own:
        yield Tag("You")
    if label := room.game.seat_label(room.options, place.number):
        yield Tag(label)
    if place.is_host:
        yield Tag("Host")
    if place.bot:
        yield Tag(place.bot.capitalize())
    elif place.ready:
        yield Tag("Ready", "good", "check")
    elif place.name and (not place.is_host or (room.booking and room.booking.waits)):
        yield Tag("Not ready")
    if place.name and place.whereabouts != "here" and not is_own:
        yield Tag("Away", "warn")


PRESENTERS = (next_step, seating, free_seats, access)
