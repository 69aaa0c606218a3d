"""Puts a room's story into words. A line credits whoever had the seat then, by the name that they have now."""

from collections.abc import Mapping

from app.rooms import notices
from app.rooms.naming import People
from app.rooms.seating import Seat
from app.rooms.state import RoomState
from app.rooms.story import Moves, Notice
from engines.core.story import lines_of
from engines.core.text import isolated
from engines.core.view import StoryLine


class Narrator:
    """Follows one room, and words each part of its story once, however many audiences ask.

    It returns the same objects for earlier lines each time, which lets a page see cheaply that they have not changed.
    """

    def __init__(self, start: int = 0) -> None:
        """It leaves out the first `start` parts of the story."""
        self._start = start
        self._begin(People())

    def _begin(self, people: People) -> None:
        self._people = people
        self._worded = self._start
        self._lines: tuple[StoryLine, ...] = ()
        self._seats: tuple[Seat, ...] = ()
        self._names: tuple[str, ...] = ()

    def lines(self, room: RoomState) -> tuple[StoryLine, ...]:
        if room.people is not self._people:
            is_anyone_renamed = not self._people.names.items() <= room.people.names.items()
            if is_anyone_renamed:
                self._begin(room.people)
            self._people = room.people
        story = room.play.story
        if len(story) > self._worded:
            added: list[StoryLine] = []
            for part in story[self._worded :]:
                added += [notices.line_of(part, room)] if isinstance(part, Notice) else self._lines_of(part, room)
            self._lines += tuple(added)
            self._worded = len(story)
        return self._lines

    def _lines_of(self, moves: Moves, room: RoomState) -> list[StoryLine]:
        if moves.seats is not self._seats:
            self._seats = moves.seats
            self._names = tuple(self._credits(dict(enumerate(moves.seats))).values())
        waiting = self._credits(moves.waiting)
        return lines_of(room.game, moves.events, self._names, waiting, moves.is_forced, moves.is_last)

    def _credits(self, seats: Mapping[int, Seat]) -> dict[int, str]:
        return {number: isolated(self._people.credit_for(number, seat)) for number, seat in seats.items()}
