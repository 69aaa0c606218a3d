"""What surrounds any game's board. None of these reads a field that changes with each move."""

from msgspec import Struct

from app.chat.feed import Destination
from app.pages.widgets import Link, Tag
from app.rooms.events import Booking
from app.rooms.host_prompt import Button
from app.rooms.nights import DAY
from app.rooms.table import Place, RoomSection
from engines.core.durations import duration
from engines.core.game import Options


class Afterwards(Struct, frozen=True):
    """What a finished match offers. With `posts`, its `next` is a form that asks for the rematch."""

    next: Link | None
    posts: bool
    rematch_in_play: str | None
    """The path of a rematch that is being played, to which table.js takes its players."""
    replay: str
    has_analysis: bool
    record_label: str
    sequel: tuple[Booking, str] | None


class PersonRow(Struct, frozen=True):
    number: int
    name: str
    tags: tuple[Tag, ...]


class SeatTools(Struct, frozen=True):
    number: int
    name: str
    substitute: str | None = None
    may_offer: bool = False
    may_give_to_bot: bool = False
    may_make_host: bool = False


class HostTools(Struct, frozen=True):
    seats: list[SeatTools]
    absence: str
    """What a player must have done, short of leaving, for their seat to be given away."""


def afterwards(room: RoomSection, can_rematch: bool, is_dealer: bool) -> Afterwards | None:
    if room.status != "finished":
        return None
    link, posts, in_play, rematch = None, False, None, room.rematch
    if room.booking:
        link = Link("Back to the season", f"/s/{room.booking.season}")
    elif rematch and rematch["stage"] == "playing":
        link, in_play = Link("Go to the rematch", f"{rematch['path']}/own"), rematch["path"]
    elif rematch and rematch["stage"] != "lobby":
        link = Link("See how the rematch ended", f"{rematch['path']}/own")
    elif can_rematch:
        link, posts = Link("Join the rematch" if rematch else "Rematch", f"{room.path}/rematch"), True
    elif rematch:
        link = Link("Watch the rematch", rematch["path"])
    record = "Public history" if room.game.is_sealed(room.options) and not is_dealer else "Record"
    sequel = (room.booking, room.watch_code) if room.booking else None
    return Afterwards(link, posts, in_play, f"/replay/{room.watch_code}", room.game.is_solved, record, sequel)


def people(places: tuple[Place, ...], seat: int | None) -> list[PersonRow]:
    rows = []
    for place in places:
        is_own = place.number == seat
        if place.bot:
            state = Tag(place.bot.capitalize())
        elif place.whereabouts == "left" or (place.whereabouts == "away" and not is_own):
            state = Tag(place.whereabouts.capitalize(), "warn")
        else:
            state = Tag("Here", "good")
        rows.append(PersonRow(place.number, place.name, (Tag("You"), state) if is_own else (state,)))
    return rows


def clock_tools(
    is_host: bool, paused: bool, script_has_failed: bool, options: Options, turn_length: int | None
) -> list[Button]:
    """A turn may have a clock of its own in a room that has none."""
    buttons = [Button("Resume", "resume") if paused else Button("Pause", "pause")]
    length = options.turn_seconds or turn_length
    if length:
        extra = max(30, min(length, DAY))
        buttons.append(Button(f"Add {duration(extra)}", "add-time", {"seconds": extra}))
    return buttons if is_host and not script_has_failed else []


def hosting(room: RoomSection, is_host: bool, places: tuple[Place, ...], vacated: tuple[int, ...]) -> HostTools | None:
    if not is_host:
        return None
    seats = []
    for place in places:
        if place.number in vacated:
            may_offer = place.takes_substitute and not place.substitute
            seats.append(SeatTools(place.number, place.name, place.substitute, may_offer, not place.bot))
        elif not (place.is_host or place.bot):
            seats.append(SeatTools(place.number, place.name, may_make_host=place.can_host))
    absence = "missed a clock" if room.options.turn_seconds else f"been away for {duration(room.gone_after)}"
    return HostTools(seats, absence)


def own_side_rooms(destinations: tuple[Destination, ...], status: str) -> list[Destination]:
    return [each for each in destinations if each.company and not each.closed] if status == "playing" else []


PRESENTERS = (afterwards, people, clock_tools, hosting, own_side_rooms)
