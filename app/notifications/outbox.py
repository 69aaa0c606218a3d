"""Sends the stored notifications as they fall due. Each is deleted only once it has been dealt with."""

import asyncio
import logging
from collections.abc import Callable, Set
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Double, Row, and_, case, delete, func, literal, select, update

from app.concurrency.tasks import Tasks
from app.nodes.single import SHARDS
from app.notifications import of_rooms, of_seasons, visibility
from app.notifications.notification import LASTS, Changes, Due, Notification, Slot, storing
from app.notifications.push import Push, Result, Subscription
from app.notifications.recipients import Recipients
from app.refusals import Unavailable
from app.rooms.state import RoomState
from app.runtime.alarms import Alarms
from app.runtime.commands import Sender
from app.seasons.state import SeasonState
from app.storage.database import Database
from app.storage.journal import Step
from app.storage.models import NOTIFICATION
from app.tokens import token_hash

log = logging.getLogger(__name__)

AT_ONCE = 50
FIRST_RETRY = 5
LONGEST_RETRY = 900
LONGEST_TEXT = 500
"""Characters. A push service takes 4 KB in all, and a notification leads to the page that has the whole text."""
RETURN_WITHIN = 10
"""Seconds that open pages get to connect again after a start, and so to show who is looking."""


class Outbox:
    def __init__(
        self, database: Database, recipients: Recipients, push: Push, pages: visibility.PageVisibility
    ) -> None:
        self._database, self._recipients, self._push, self._visibility = database, recipients, push, pages
        self._clock = database.clock
        self._wake = asyncio.Event()
        self._alarm = Alarms(self._clock, lambda _: self._wake.set())
        self._tasks = Tasks()
        self._is_stopping = False
        self._written: set[str] = set()
        self._sending: set[Slot] = set()
        self._reached: dict[Slot, tuple[float, set[Subscription]]] = {}
        """For one that must be tried again: when it fell due, and the devices that have had it."""

    def room_steps(self, before: RoomState, room: RoomState, sender: Sender, now: float) -> list[Step]:
        return self._steps(of_rooms.changes, before, room, sender, now)

    def season_steps(self, before: SeasonState, state: SeasonState, sender: Sender, now: float) -> list[Step]:
        return self._steps(of_seasons.changes, before, state, sender, now)

    def room_changed(self, before: RoomState | None, room: RoomState) -> None:
        self._committed(room.setup.code)

    def season_changed(self, before: SeasonState | None, state: SeasonState) -> None:
        self._committed(state.id)

    async def test(self, subscription: Subscription) -> Result:
        notification = Notification("Notifications are on", "This is how Ringside will call you back.", "/", "")
        return await self._post(subscription, Slot("", "", "test"), notification, 60)

    def start(self) -> None:
        self._clock.listeners.append(self._alarm.reset)
        self._database.nodes.on_shards.append(self._shards_changed)
        self._shards_changed(has_taken=True)
        self._tasks.start(self._keep_sending())

    async def stop(self) -> None:
        """Lets a query under way finish, since cancelling one can leave its connection open."""
        self._is_stopping = True
        self._wake.set()
        await self._tasks.stop(grace=0.5)
        self._alarm.clear()

    def _steps(
        self,
        changes_of: Callable[[Any, Any, float, Set[str]], Changes],
        before: object,
        after: object,
        sender: Sender,
        now: float,
    ) -> list[Step]:
        changes = changes_of(before, after, now, self._recipients.listening)
        for slot, due in changes.items():
            if due:
                self._written.add(slot.key)
                # Whoever caused it may be between two pages, and gets the time to arrive.
                if slot.person == sender.person:
                    changes[slot] = Due(due.notification, max(due.clock, now + visibility.FRESH))
        return storing(changes) if changes else []

    def _shards_changed(self, has_taken: bool) -> None:
        if has_taken:
            self._alarm.set("", self._clock.now() + RETURN_WITHIN)

    def _tried_at(self) -> ColumnElement[float]:
        """When to try each row, by this node's own clock. It is null for a row that another node must send."""
        held = {number: clock.ahead for number, clock in enumerate(self._database.clocks) if clock.is_held}
        if len(held) == SHARDS and not any(held.values()):
            return NOTIFICATION.c.try_clock
        aheads = {number: literal(ahead, Double) for number, ahead in held.items()} or {-1: literal(0.0, Double)}
        return NOTIFICATION.c.try_clock - case(aheads, value=NOTIFICATION.c.shard)

    def _committed(self, key: str) -> None:
        if key in self._written:
            self._written.remove(key)
            self._wake.set()

    async def _keep_sending(self) -> None:
        while await self._wake.wait() and not self._is_stopping:
            self._wake.clear()
            try:
                await self._start_due()
            except Unavailable:
                self._alarm.set("", self._clock.now() + FIRST_RETRY)

    async def _start_due(self) -> None:
        now, busy, tried_at = self._clock.now(), set(self._sending), self._tried_at()
        for row in await self._database.read(
            select(NOTIFICATION).where(tried_at <= now).order_by(tried_at).limit(AT_ONCE)
        ):
            # One that ends wakes this again, so those passed over here are not forgotten.
            if (slot := Slot(row.key, row.person, row.kind)) not in busy and len(self._sending) < AT_ONCE:
                self._sending.add(slot)
                self._tasks.start(self._deal_with(slot, row))
        ((soonest,),) = await self._database.read(select(func.min(tried_at)).where(tried_at > now))
        self._alarm.set("", soonest)

    async def _deal_with(self, slot: Slot, row: Row[Any]) -> None:
        try:
            try:
                wait = await self._deliver(slot, row)
            except Unavailable:
                wait = FIRST_RETRY
            except Exception as error:
                log.error("A notification cannot be sent (%s)", type(error).__name__)
                wait = None
            if wait is None:
                self._reached.pop(slot, None)
            await self._settle(row, wait)
        finally:
            self._sending.remove(slot)
            self._wake.set()

    async def _settle(self, row: Row[Any], wait: float | None) -> None:
        """Tries until it is stored, since the row would otherwise be sent again."""
        later = update(NOTIFICATION).values(try_clock=self._database.clock_of(row.key).now() + (wait or 0))
        while True:
            with suppress(Unavailable):
                await self._database.write((delete(NOTIFICATION) if wait is None else later).where(_is(row)))
                return
            await asyncio.sleep(FIRST_RETRY)

    async def _deliver(self, slot: Slot, row: Row[Any]) -> float | None:
        """Seconds until it should be tried again, or None if there is no more to do."""
        notification, now = msgspec.json.decode(row.body, type=Notification), self._database.clock_of(row.key).now()
        age, left = now - row.due_clock, (notification.deadline or row.due_clock + LASTS) - now
        if (
            since := await self._visibility.since_anywhere(slot.person, notification.place, notification.other_place)
        ) is not None:
            # A phone that has just been locked still seems to be looking. Only a later sign shows that it is.
            return None if since < age else visibility.FRESH - since
        subscriptions = await self._recipients.subscriptions(slot.person)
        if left <= 0 or not subscriptions:
            return None
        unwanted = (await self._recipients.choices(slot.person)).unwanted
        if slot.kind in unwanted or (notification.unless and notification.unless not in unwanted):
            return None
        due_clock, reached = self._reached.get(slot, (None, set()))
        reached = reached if due_clock == row.due_clock else set()
        devices = list({*subscriptions.values()} - reached)
        results = await asyncio.gather(*(self._post(device, slot, notification, left) for device in devices))
        if not (waits := [result.wait for result in results if result.fate == "later"]):
            return None
        reached |= {device for device, result in zip(devices, results, strict=True) if result.fate != "later"}
        self._reached[slot] = row.due_clock, reached
        return max(*waits, min(max(age, FIRST_RETRY), LONGEST_RETRY))

    async def _post(self, device: Subscription, slot: Slot, notification: Notification, seconds: float) -> Result:
        deadline = notification.deadline and round(self._database.clock_of(slot.key).wall(notification.deadline))
        # A reminder replaces the call that it reminds of, on the screen and at a service that still holds it.
        about = slot.kind if slot.kind in ("message", "mention", "announcement") else ""
        # The service can read this, so it must not show which devices share a match.
        topic = token_hash(f"{device.auth} {slot.key} {about}")[:32]
        message = {"title": notification.title, "text": _shortened(notification.text), "path": notification.path}
        sent = msgspec.json.encode(message | {"deadline": deadline, "tag": topic})
        result = await self._push.send(device, sent, topic, int(seconds))
        if result.fate == "expired":
            await self._recipients.drop(device)
        return result


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def _is(row: Row[Any]) -> ColumnElement[bool]:
    """Not one that has taken its place meanwhile."""
    return and_(*(NOTIFICATION.c[name] == getattr(row, name) for name in (*Slot._fields, "due_clock")))
