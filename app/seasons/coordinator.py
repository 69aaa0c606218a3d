"""Keeps a season and the room of its open match in step.

A season first stores that a match is open, with all that its room needs. Whatever follows from that (opening the
room, seating a replacement, posting its result) is worked out from the two logs alone, so after any crash it is simply
worked out again.
"""

import asyncio
import logging
from contextlib import suppress

from app.locks import Locks
from app.people.directory import Directory
from app.refusals import Conflict, Invalid, NotFound, Unavailable, Unreadable
from app.rooms import events as room_events
from app.rooms import queries
from app.rooms.commands.booked import CallOff, FollowCast, FollowHosts, FollowWebhook, Recast
from app.rooms.commands.opening import OpenPlanned
from app.rooms.registry import Rooms
from app.rooms.state import RoomState
from app.runtime.commands import SERVER, Sender
from app.seasons.commands.play import PostResult
from app.seasons.events import RoomPlanned
from app.seasons.registry import LiveSeason, Seasons
from app.seasons.state import SeasonState
from app.tasks import Tasks

log = logging.getLogger(__name__)

RETRY = 1.0


class MatchCoordinator:
    def __init__(self, seasons: Seasons, rooms: Rooms, directory: Directory) -> None:
        self._seasons = seasons
        self._rooms = rooms
        self._directory = directory
        self._tasks = Tasks()
        self._settling = Locks()

    async def stop(self) -> None:
        await self._tasks.stop()

    def attend(self, id: str) -> None:
        self._tasks.start(self._settle(id))

    def season_changed(self, before: SeasonState | None, state: SeasonState) -> None:
        def followed(season: SeasonState) -> tuple[object, ...]:
            return season.room, season.people, season.hosts, season.webhook

        if state.room and (before is None or followed(state) != followed(before)):
            self.attend(state.id)

    def room_changed(self, before: RoomState | None, room: RoomState) -> None:
        # Someone who has a place can be seated only once they have given up the dealer's view.
        if booking := room.setup.booking:
            was = (before.is_over, before.hosting.dealers) if before else (False, room.hosting.dealers)
            if (room.is_over, room.hosting.dealers) != was:
                self.attend(booking.season)

    async def room_of(self, id: str, watch_code: str | None) -> str:
        """The code of the season's open match, whose room is opened now if it has not been."""
        if (plan := await self._opened(await self._seasons.view(id, SERVER, _state))).watch_code != watch_code:
            raise Conflict("The season has moved on. Go back to its page.")
        return plan.code

    async def call_off(self, id: str, watch_code: str, host: Sender) -> None:
        state = await self._seasons.view(id, SERVER, _state)
        if state.room and state.room.watch_code == watch_code:
            try:
                await self._rooms.send((await self._opened(state)).code, host, CallOff())
            except Unreadable:
                # The room can post nothing, so without this the season could never go on.
                await self._seasons.send(id, SERVER, PostResult(code=state.room.code, standing=None))

    async def _settle(self, id: str) -> None:
        while True:
            try:
                # One at a time, or a room could hear of an older state after a newer one.
                async with self._settling[id]:
                    if (state := await self._seasons.view(id, SERVER, _state)).room:
                        code = (await self._opened(state)).code
                        await self._follow(code, state)
                        standing = await self._rooms.view(code, SERVER, queries.standing)
                        await self._seasons.send(id, SERVER, PostResult(code=code, standing=standing))
                return
            except Unreadable:
                return
            except Unavailable:
                await asyncio.sleep(RETRY)
            except Invalid:
                log.exception("Season %s… refused what its room posted", id[:3])
                return

    async def _follow(self, code: str, state: SeasonState) -> None:
        places = state.season.contenders
        await self._rooms.send(code, SERVER, FollowWebhook(url=state.webhook))
        await self._rooms.send(code, SERVER, FollowCast(holders=tuple(map(state.people.get, places))))
        for seat, place in enumerate(places):
            if person := state.people.get(place):
                name = state.season.cast[place].name
                await self._rooms.send(code, Sender(person, name), Recast(seat=seat, name=name))
        if state.host:
            names = await self._directory.names_or_former([state.host])
            await self._rooms.send(code, Sender(state.host, names[state.host]), FollowHosts(hosts=state.hosts))

    async def _opened(self, state: SeasonState) -> RoomPlanned:
        if (plan := state.room) is None:
            raise NotFound("No match is open in this season.")
        with suppress(NotFound):
            await self._rooms.view(plan.code, SERVER, queries.exists)
            return plan
        season, names = state.season, await self._directory.names_or_former([*plan.people, plan.host])
        booking = room_events.Booking(state.id, f"{state.title}: {season.due}", len(plan.people), plan.fixed_options)
        # A Main Match waits for its host, who may want to deal. A duel needs only its two players.
        is_duel = season.stage != "main-match"
        opening = room_events.Opened(
            plan.watch_code, plan.game, plan.seats, plan.options, plan.host, False, is_duel, booking, plan.rules
        )
        setup: list[room_events.Event] = [
            room_events.Cast(seat, person, season.cast[place].name)
            for seat, (person, place) in enumerate(zip(plan.people, season.contenders, strict=True))
        ]
        if plan.bot:
            setup += [room_events.Sat(seat, bot=plan.bot) for seat in range(len(plan.people), plan.seats)]
        if state.webhook:
            setup.append(room_events.WebhookSet(state.webhook))
        # Someone else may have opened it meanwhile.
        with suppress(Conflict):
            await self._rooms.send(plan.code, SERVER, OpenPlanned(opening=opening, setup=setup, names=names))
        return plan


def _state(season: LiveSeason, sender: Sender) -> SeasonState:
    return season.state
