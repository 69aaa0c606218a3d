"""Keeps a season and the room of its open match in step.

A season first stores that a match is open, with all that its room needs. Whatever follows from that (opening the
room, seating a replacement, posting its result) is worked out from the two logs alone, so after any crash it is simply
worked out again.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from weakref import WeakValueDictionary

from app.players.directory import Directory, Person
from app.refusals import NotFound, Unavailable
from app.rooms import events as room_events
from app.rooms.commands.booked import FollowWebhook, Recast
from app.rooms.fold import FORMER_PLAYER
from app.rooms.registry import Rooms
from app.rooms.room import Room
from app.seasons import events
from app.seasons.registry import Seasons
from app.seasons.state import SeasonState
from app.tasks import Tasks
from engines.season import entries, matches

RETRY = 1.0


class Steward:
    def __init__(self, seasons: Seasons, rooms: Rooms, directory: Directory) -> None:
        self._seasons = seasons
        self._rooms = rooms
        self._directory = directory
        self._tasks = Tasks()
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._settling: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        seasons.listeners.append(self._season_changed)
        rooms.on_load.append(self._watch)

    async def start(self) -> None:
        for id in await self._seasons.with_open_match():
            self.attend(id)

    async def stop(self) -> None:
        await self._tasks.stop()

    def attend(self, id: str) -> None:
        self._tasks.start(self._settle(id))

    async def room_of(self, state: SeasonState) -> Room:
        """The room of the season's open match, which is opened now if it has not been."""
        plan = state.room
        if plan is None:
            raise NotFound("No match is open in this season.")
        async with self._opening.setdefault(plan.code, asyncio.Lock()):
            try:
                return await self._rooms.find(plan.code)
            except NotFound:
                return await self._open(state, plan)

    def _season_changed(self, before: SeasonState, state: SeasonState) -> None:
        if state.room and (state.room, state.people, state.webhook) != (before.room, before.people, before.webhook):
            self.attend(state.id)

    def _watch(self, room: Room) -> None:
        def once_over() -> None:
            if room.state.is_over and room.state.booking:
                room.listeners.remove(once_over)
                self.attend(room.state.booking.season)

        # Also one that is over already: it may have ended by a commit whose answer was lost.
        if room.state.booking:
            room.listeners.append(once_over)

    async def _settle(self, id: str) -> None:
        while True:
            try:
                await self._rooms.journal.until_writable()
                # One at a time, or a room could hear of an older state after a newer one.
                async with self._settling.setdefault(id, asyncio.Lock()):
                    state = await self._seasons.find(id)
                    if state.room:
                        room = await self.room_of(state)
                        await _follow(room, state)
                        await self._seasons.change(id, partial(_result, room))
            except Unavailable:
                await asyncio.sleep(RETRY)
            else:
                return

    async def _open(self, state: SeasonState, plan: events.RoomPlanned) -> Room:
        booking = room_events.Booking(
            state.id, f"{state.title}: {state.season.due}", len(plan.people), plan.fixed_options
        )
        # A Main Match waits for its host, who may want to deal. A duel needs only its two players.
        is_duel = state.season.stage != "main-match"
        opening = room_events.Opened(
            plan.watch_code, plan.game, plan.seats, plan.options, plan.host, starts_itself=is_duel, booking=booking
        )
        setup: list[room_events.Event] = [
            room_events.Cast(seat, person, state.season.cast[place].name)
            for seat, (person, place) in enumerate(zip(plan.people, state.season.contenders, strict=True))
        ]
        if plan.bot:
            setup += [room_events.Sat(seat, bot=plan.bot) for seat in range(len(plan.people), plan.seats)]
        if state.webhook:
            setup.append(room_events.WebhookSet(state.webhook))
        people = (*plan.people, plan.host)
        known = await self._directory.names(people)
        return await self._rooms.open(opening, setup, {id: known.get(id, FORMER_PLAYER) for id in people}, plan.code)


async def _follow(room: Room, state: SeasonState) -> None:
    await room.submit(FollowWebhook(url=state.webhook))
    for seat, place in enumerate(state.season.contenders):
        if person := state.people.get(place):
            name = state.season.cast[place].name
            await room.submit(Recast(seat=seat, name=name), Person(person, name))


def _result(live: Room, state: SeasonState) -> Sequence[events.Event]:
    """What the room posts. Posting closes the season's match, which is why it cannot happen twice."""
    room = live.state
    if state.room is None or state.room.code != room.code:
        return []
    if room.called_off:
        return [events.Entered(entries.MatchVoided(room.game.title, "called off"))]
    if room.match is None or room.match.outcome is None:
        return []
    names = [room.name_at(seat) for seat in range(len(room.seats))]
    return [events.Entered(matches.result_of(state.season, room.game, room.match.outcome, names, room.watch_code))]
