"""Keeps a season and the room of its open match in step.

A season first stores that a match is open, with all that its room needs. Whatever follows from that (opening the
room, seating a replacement, posting its result) is worked out from the two logs alone, so after any crash it is simply
worked out again.
"""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from app.locks import Locks
from app.players.directory import Directory, Person
from app.refusals import Invalid, NotFound, Unavailable, Unreadable
from app.rooms import events as room_events
from app.rooms.commands.booked import CallOff, FollowCast, FollowHosts, FollowWebhook, Recast
from app.rooms.fold import FORMER_PLAYER
from app.rooms.registry import Rooms
from app.rooms.room import Room
from app.seasons import events
from app.seasons.registry import Seasons
from app.seasons.state import SeasonState
from app.tasks import Tasks
from engines.core.catalogue import find_game
from engines.season import entries, matches

log = logging.getLogger(__name__)

RETRY = 1.0


class Steward:
    def __init__(self, seasons: Seasons, rooms: Rooms, directory: Directory) -> None:
        self._seasons = seasons
        self._rooms = rooms
        self._directory = directory
        self._tasks = Tasks()
        self._opening = Locks()
        self._settling = Locks()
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
        async with self._opening[plan.code]:
            try:
                return await self._rooms.find(plan.code)
            except NotFound:
                return await self._open(state, plan)

    async def call_off(self, state: SeasonState, host: Person) -> None:
        try:
            await (await self.room_of(state)).submit(CallOff(), host)
        except Unreadable:
            # The room can post nothing, so without this the season could never go on.
            await self._seasons.change(state.id, lambda now: _called_off(now) if now.room == state.room else [])

    def _season_changed(self, before: SeasonState, state: SeasonState) -> None:
        def followed(season: SeasonState) -> tuple[object, ...]:
            return season.room, season.people, season.hosts, season.webhook

        if state.room and followed(state) != followed(before):
            self.attend(state.id)

    def _watch(self, room: Room) -> None:
        if (booking := room.state.booking) is None:
            return
        # A room that is over already is attended to as well: it may have ended by a commit whose answer was lost.
        # And someone who has a place can be seated only once they have given up the dealer's view.
        seen = (False, room.state.dealers)

        def listener() -> None:
            nonlocal seen
            before, seen = seen, (room.state.is_over, room.state.dealers)
            if seen != before:
                self.attend(booking.season)

        room.listeners.append(listener)

    async def _settle(self, id: str) -> None:
        while True:
            try:
                await self._rooms.journal.until_writable()
                # One at a time, or a room could hear of an older state after a newer one.
                async with self._settling[id]:
                    state = await self._seasons.find(id)
                    if state.room:
                        room = await self.room_of(state)
                        await self._follow(room, state)
                        await self._seasons.change(id, partial(_result, room))
            except Unreadable:
                return
            except Unavailable:
                await asyncio.sleep(RETRY)
            except Invalid:
                log.exception("Season %s… refused what its room posted", id[:3])
                return
            else:
                return

    async def _follow(self, room: Room, state: SeasonState) -> None:
        await room.submit(FollowWebhook(url=state.webhook))
        places = state.season.contenders
        await room.submit(FollowCast(holders=tuple(map(state.people.get, places))))
        for seat, place in enumerate(places):
            if person := state.people.get(place):
                name = state.season.cast[place].name
                await room.submit(Recast(seat=seat, name=name), Person(person, name))
        if state.host and room.state.host not in state.hosts:
            name = (await self._directory.names([state.host])).get(state.host, FORMER_PLAYER)
            await room.submit(FollowHosts(hosts=state.hosts), Person(state.host, name))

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


def _called_off(state: SeasonState) -> Sequence[events.Event]:
    assert state.room is not None
    return [events.Entered(entries.MatchVoided(find_game(state.room.game).title, "called off"))]


def _result(live: Room, state: SeasonState) -> Sequence[events.Event]:
    """What the room posts. Posting closes the season's match, which is why it cannot happen twice."""
    room = live.state
    if state.room is None or state.room.code != room.code:
        return []
    if room.called_off:
        return _called_off(state)
    if room.match is None or room.match.outcome is None:
        return []
    names = [room.name_at(seat) for seat in range(len(room.seats))]
    return [events.Entered(matches.result_of(state.season, room.game, room.match.outcome, names, room.watch_code))]
