"""Puts a room's story into words. A line credits whoever had the seat then.

A room loads again when someone changes their name or deletes their identity, so its story never has the old one.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from app.rooms import notices
from app.rooms.naming import People
from app.rooms.seating import Seat
from app.rooms.state import RoomState
from app.rooms.story import Moves, Named
from engines.core.story import lines_of
from engines.core.text import isolated
from engines.core.view import StoryLine


class Narrator:
    """Follows one room, and words each part of its story once, however many audiences ask.

    It returns the same objects for earlier lines each time, which lets a page see cheaply that they have not changed.
    """

    def __init__(self, since: RoomState | None = None) -> None:
        """It tells what follows the state `since`, or by default the whole story."""
        self._people = since.people if since else People()
        self._parts_read = len(since.play.story) if since else 0
        self._lines: tuple[StoryLine, ...] = ()
        self._seats: tuple[Seat, ...] = ()
        self._names: tuple[str, ...] = ()

    def lines(self, room: RoomState) -> tuple[StoryLine, ...]:
        story = room.play.story
        if len(story) > self._parts_read:
            added: list[StoryLine] = []
            for part in story[self._parts_read :]:
                if isinstance(part, Moves):
                    added += self._lines_of(part, room)
                elif isinstance(part, Named):
                    self._people = People({**self._people.names, **part.names})
                    self._seats = ()
                else:
                    added.append(notices.line_of(part, replace(room, people=self._people)))
            self._lines += tuple(added)
            self._parts_read = len(story)
        return self._lines

    def _lines_of(self, moves: Moves, room: RoomState) -> list[StoryLine]:
        if moves.seats is not self._seats:
            self._seats = moves.seats
            self._names = tuple(self._credits(dict(enumerate(moves.seats))).values())
        waiting = self._credits(moves.waiting)
        return lines_of(room.game, moves.events, self._names, waiting, moves.is_forced, moves.is_last)

    def _credits(self, seats: Mapping[int, Seat]) -> dict[int, str]:
        return {number: isolated(self._people.credit_for(number, seat)) for number, seat in seats.items()}
