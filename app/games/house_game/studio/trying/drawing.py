"""Draws a trial with a room's own page, for whoever the author is looking as."""

from collections.abc import Collection

from msgspec.structs import replace

from app.chat.feed import PAGE, Line, signature
from app.games.house_game.studio.trying import opening
from app.games.house_game.studio.trying.messages import Request, Scene, Setup
from app.games.house_game.studio.trying.positions import STOPPED_CLOCK, Position
from app.live.page import Part
from app.pages.rooms.page import RoomPage
from app.rooms import conversation
from app.rooms.audience import Audience
from app.rooms.presence import Presence
from app.rooms.state import RoomState
from app.rooms.table import Table
from app.rooms.views import Tables
from app.runtime.commands import Sender
from app.scripts.playtest import BOT
from app.web.markdown import with_limited_markup
from app.web.templating import macro, render
from engines.core.view import DEALER, Viewer
from engines.house_game import GAME

_OF_A_STORED_ROOM = {"afterwards", "all_rules", "fairness", "leaving", "script_link"}
_BY_PLAN = "Its planned rounds open and close by themselves here. In a match, you deal them."


class TrialPage(RoomPage):
    def parts(self, view: Table) -> list[Part]:
        parts = super().parts(view)
        return [Part(part.name, str, ()) if part.name in _OF_A_STORED_ROOM else part for part in parts]


def viewer_for(position: Position, request: Request) -> Viewer:
    """Returns the pinned viewer, or else a seat of the author's that must move, or can. It changes only if it must."""
    if request.pinned is not None and position.has_viewer(request.pinned):
        return request.pinned
    play = position.room.play
    held = [seat for seat in range(position.match.seats) if seat not in request.bots]
    for seats in (play.awaited, play.free_to_move, held):
        candidates = [seat for seat in seats if seat in held]
        if candidates:
            return request.shown if request.shown in candidates else candidates[0]
    return DEALER


def scene_of(position: Position, setup: Setup, request: Request) -> Scene:
    viewer, match = viewer_for(position, request), position.match
    path, counts = f"/studio/try/{request.id}/{viewer}", match.game.seat_counts_for(match.options)
    page = render(
        "games/house-game/studio/try_table.html",
        room=TrialPage.of(table_of(position, viewer, request.bots)).html(),
        game=GAME,
        title=position.room.title,
        path=path,
        signature=signature(opening.CODE, opening.person_of(viewer)),
    )
    note = _BY_PLAN if setup.file.get("run_by", "dealer") == "dealer" and not position.number else ""
    awaited = position.room.play.awaited
    return Scene(viewer, path, page, match.seats, (counts[0], counts[-1]), awaited, position.is_playing, note)


def table_of(position: Position, viewer: Viewer, bots: Collection[int] = ()) -> Table:
    room, audience = _seen_by(position, viewer)
    presence = Presence(STOPPED_CLOCK)
    for seat in room.seats:
        presence.count(seat.person, 1)
    table = Tables(audience, presence, STOPPED_CLOCK).of(room)
    places = tuple(place._replace(bot=BOT) if place.number in bots else place for place in table.people.places)
    return replace(
        table,
        room=replace(table.room, outage=False, path=""),
        people=replace(table.people, places=places),
        # The dealer's view is only for looking, and the browser keeps what each viewer has read.
        role=replace(table.role, deals=False),
        talk=replace(table.talk, read_up_to=None),
    )


def steps_html(position: Position, count: int) -> str:
    """Returns the latest steps, the newest first."""
    numbers = range(position.number, -1, -1)[:count]
    steps = [(number, position.steps[number]) for number in numbers]
    return str(macro("games/house-game/studio/try_steps.html", "steps")(steps, position.number, position.fault))


def earlier_items(position: Position, viewer: Viewer, list_id: str, before: int) -> str:
    return with_limited_markup(TrialPage.of(table_of(position, viewer)).earlier, list_id, before)


def older_messages(position: Position, viewer: Viewer, before: int) -> tuple[Line, ...]:
    room, audience = _seen_by(position, viewer)
    return conversation.reading(room, audience).before(room.talk.chat, before, PAGE)


def _seen_by(position: Position, viewer: Viewer) -> tuple[RoomState, Audience]:
    """The room has a dealer only while they look, or every player would be told that their answers are read."""
    room, person = position.room, opening.person_of(viewer)
    if viewer == DEALER:
        room = replace(room, hosting=replace(room.hosting, dealers=(person,)))
    return room, Audience.of(room, Sender(person, opening.name_of(viewer)))
