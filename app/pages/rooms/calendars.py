"""Calendar files for a match's scheduled start and a turn's deadline."""

from datetime import UTC, datetime

from fastapi import APIRouter
from fastapi.responses import Response
from icalendar import Calendar, Event

from app.pages.rooms.routes import Room
from app.refusals import NotFound
from app.rooms import queries
from app.rooms.table import Table
from app.web.downloads import attachment
from app.web.targets import RoomTarget

router = APIRouter()


@router.get("/r/{code}/start.ics")
@router.get("/w/{code}/start.ics")
async def start_file(room: Room) -> Response:
    table = await room.view(queries.table)
    if table.room.starts_at is None:
        raise NotFound("This match has no scheduled start.")
    return _file(room, table, "start", "starts", table.room.starts_at)


@router.get("/r/{code}/deadline.ics")
@router.get("/w/{code}/deadline.ics")
async def deadline_file(room: Room) -> Response:
    table = await room.view(queries.table)
    if (countdown := table.play.countdown) is None or countdown.ends_at is None:
        raise NotFound("No clock is running in this match.")
    return _file(room, table, f"deadline-{table.play.turn}", "deadline", countdown.ends_at)


def _file(room: RoomTarget, table: Table, name: str, what: str, at: float) -> Response:
    """It links to the invitation only for someone who came by it. Its UID holds only what a spectator knows."""
    game, booking = table.room.game.title_of(table.room.options), table.room.booking
    link = room.visit.base_url + (room.path if room.invited else f"{room.path}/own")
    event = Event()
    event.add("uid", f"{table.room.watch_code}-{name}@ringside")
    # Each change of time is told in the story, so a later file replaces an earlier one.
    event.add("sequence", len(table.play.story))
    event.add("dtstamp", datetime.now(UTC))
    event.add("dtstart", datetime.fromtimestamp(round(at), UTC))
    event.add("summary", f"{game} {what}" + (f" ({booking.title})" if booking else ""))
    event.add("description", link)
    event.add("url", link)
    calendar = Calendar()
    calendar.add("prodid", "-//Ringside//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return attachment(calendar.to_ical().decode(), f"ringside-{name}.ics", "text/calendar")
