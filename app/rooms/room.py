"""A room on the runtime."""

import asyncio
import time
from collections.abc import Iterator

from msgspec.structs import replace

from app.chat.messages import Change
from app.people.directory import UNNAMED
from app.refusals import Forbidden, Invalid
from app.rooms import absence, allowances, events, fold, listing, secret_items, timekeeping, unattended
from app.rooms.audience import Audience
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.lobby import lacks_dealer, start
from app.rooms.commands.scripts import MendScript, RefuseMend
from app.rooms.commands.substitutes import due_hand_overs
from app.rooms.commands.unattended import after_ready_marks
from app.rooms.narrator import Narrator
from app.rooms.presence import Presence
from app.rooms.scripts import RoomScripts, after_all, failing
from app.rooms.state import RoomState
from app.rooms.table import Table
from app.rooms.views import Tables
from app.runtime.actor import Actor, Decision
from app.runtime.commands import OUTLAST_CLOSING, Sender
from app.scripts.errors import NotReproduced, ScriptError
from app.scripts.mending import refusal_of_mend
from app.storage.journal import Journal, Step
from app.storage.models import PARTICIPANT
from app.tokens import new_token

PRESENCE_DELAY = 0.25
"""Arrivals and departures are published together, or a crowd coming in would cost its size squared."""
LIGHT = 4 * 1024
"""A table of up to this weight, or a step of up to this size, is quick enough to draw on the event loop."""


class Room(Actor[RoomState]):
    def __init__(self, key: str, state: RoomState, journal: Journal, scripts: RoomScripts) -> None:
        super().__init__(key, state, journal)
        self.loading = new_token()
        self._scripts = scripts
        self.presence = Presence(self.clock)
        self.narrator = Narrator()
        self._presence_due = False

    def decide(self, command: Command, sender: Sender, at: float, now: float) -> Decision[RoomState]:
        before = state = self.state
        if state.setup.shut and command.verb and command.verb not in OUTLAST_CLOSING:
            raise Forbidden("An operator has closed this room.")
        decided = command.decide(ask := Ask(before, sender, now, self.presence, self.clock))
        if not (decided or self.length == 0):
            return Decision(state)
        logged: list[events.RoomEvent] = []
        changes: list[Change] = []
        for each in decided:
            if isinstance(each, events.RoomEvent):
                logged.append(each)
            else:
                changes.append(each)
        newcomers = command.brings(decided)
        charge = None
        if person := sender.person:
            charge = allowances.charge_for(command, ask, decided, self.spent)
            if sender.invited and not self.presence.is_here(person) and command.shows_presence(ask):
                self.presence.seen(person)
            if person not in before.people.names and person not in newcomers:
                newcomers = {**newcomers, person: sender.name or UNNAMED}
        steps: list[Step] = []
        if changes:
            chat, steps = state.talk.chat.after(self.key, changes, at)
            state = replace(state, talk=replace(state.talk, chat=chat))
        if met := [person for person in newcomers if person not in before.people.names]:
            logged[:0] = map(events.Met, met)
            steps.append((PARTICIPANT, [(self.key, person) for person in met]))
        for event in logged:
            state = fold.after(state, event, now, newcomers, at)
        if sender.person:
            secret_items.check_dealers(before, state)
        for event in due_hand_overs(state):
            logged.append(event)
            state = fold.after(state, event, now, newcomers, at)
        if state.setup.waits:
            for event in after_ready_marks(state, ask):
                logged.append(event)
                state = fold.after(state, event, now, newcomers, at)
        elif (
            state.setup.starts_itself
            and state.status == "lobby"
            and state.setup.starts_at is None
            and all(seat.ready for seat in state.seats)
            and not lacks_dealer(state)
        ):
            away = absence.holding_up(state, self.presence, sender.person)
            logged.append(events.Postponed(away) if away else start(state))
            state = fold.after(state, logged[-1], now, newcomers, at)
        decision = Decision(state, logged, steps, charge)
        return decision if _needs_script(decision) else self._concluded(decision, at, now)

    async def complete(self, decision: Decision[RoomState], command: Command, sender: Sender) -> Decision[RoomState]:
        """Adds the reply of the match's script, which is then in the same commit as the move."""
        if not _needs_script(decision):
            return decision
        if isinstance(command, MendScript) and (refusal := await self._why_not_mended(decision.state, command)):
            times = time.time(), self.clock.now()
            refused = self.decide(RefuseMend(mend=command, refusal=refusal), sender, *times)
            return replace(refused, charge=decision.charge, times=times)
        try:
            reply = await self._scripts.reply_to(self, decision.state, decision.events)
            # Read after the wait, or that would come off the next turn's clock.
            at, now = time.time(), self.clock.now()
            state, replies = await self._scripts.folded(self, decision.state, reply, now, at)
        except ScriptError as error:
            at, now, replies = time.time(), self.clock.now(), failing(error, decision.events)
            state = after_all(decision.state, replies, now, at)
        replied = replace(decision, state=state, events=[*decision.events, *replies], times=(at, now))
        return self._concluded(replied, at, now)

    async def _why_not_mended(self, mended: RoomState, command: MendScript) -> str | None:
        """Returns what everyone may be told of a script that is not accepted. Raises Invalid if nobody need be."""
        assert mended.play.match is not None
        await self._scripts.check_can_start(self, command.script)
        try:
            await self._scripts.script_of(self, mended.play.match)
        except NotReproduced as error:
            *_, old, new = [version.value for version in mended.play.match.state.script.versions]
            has_dealers_view = mended.host in mended.hosting.dealers
            refusal = refusal_of_mend(error, old, new, has_dealers_view)
            if has_dealers_view:
                raise Invalid(refusal).about("script") from None
            return refusal
        return None

    def _concluded(self, decision: Decision[RoomState], at: float, now: float) -> Decision[RoomState]:
        """Adds what follows from a whole commit: its clock's tie to the time of day, and the rows that lists read."""
        state, logged = decision.state, [*decision.events]
        if state.setup.timetabled and (tie := timekeeping.tie_if_new(state, now, self.clock.wall(0))):
            logged.append(tie)
            state = fold.after(state, tie, now, {}, at)
        steps = [*decision.steps, *listing.storing(self.state if self.length else None, state, at)]
        return Decision(state, logged, steps, decision.charge, decision.times)

    def summary(self, state: RoomState) -> str:
        return listing.summary_of(state)

    def audience(self, sender: Sender) -> Audience:
        return Audience.of(self.state, sender)

    def views(self, audience: Audience) -> Iterator[Table]:
        tables = Tables(audience, self.presence, self.clock, self.narrator)
        while True:
            yield tables.of(self.state)

    def part_of(self, person: str) -> int:
        state = self.state
        # Someone who was given their place again under another id must come as that one, which has the seat.
        has_played = person in state.seating.players and person not in state.seating.dismissed
        if state.takes_part(person) or has_played or person in state.hosting.dealers:
            return 3
        # Someone must not get round their place in the season by coming as another of their ids.
        if person in state.hosting.roster.people:
            return 2
        # Someone who has only talked keeps their messages, and stays muted or removed.
        return int(person in state.people.names)

    def is_host(self, person: str) -> bool:
        return person == self.state.host

    def roles(self) -> object:
        return self.state.seating, self.state.hosting

    def may_be_slow_to_draw(self) -> bool:
        """A script can show every player something large in one step, its last included. So can a dealer's program."""
        match = self.state.play.match
        return match is not None and (match.script is not None or match.game.weight(match.state) > LIGHT)

    def is_large_change(self, before: RoomState | None) -> bool:
        play = self.state.play
        assert play.match is not None
        # A new status draws the whole page, with every secret that the end reveals.
        is_same_page = before is not None and before.status == self.state.status
        added = play.record_size - (before.play.record_size if before and is_same_page else 0)
        return added > LIGHT or play.match.game.weight(play.match.state) > LIGHT

    def due(self, state: RoomState) -> float | None:
        reading = unattended.due(state)
        return state.due if reading is None else reading

    def wake_clock(self, state: RoomState, now: float) -> float | None:
        for seat in state.play.awaited:
            if state.seating.seats[seat].bot:
                return now
        if state.script_is_dealing and any(state.seats[seat].bot for seat in state.play.free_to_move):
            return now
        return self.due(state)

    def count_follower(self, sender: Sender, change: int) -> None:
        self.presence.count(sender.person if sender.invited else None, change)
        if not self._presence_due:
            self._presence_due = True
            asyncio.get_running_loop().call_later(PRESENCE_DELAY, self.publish_presence)

    def publish_presence(self) -> None:
        self._presence_due = False
        self.presence.note()
        self.publish()


def _needs_script(decision: Decision[RoomState]) -> bool:
    """Whether the match's script must check or reply to what has been decided."""
    moves = (events.Started, events.Played, events.DealerPlayed, events.TimedOut)
    return decision.state.script_status == "running" and any(isinstance(event, moves) for event in decision.events)
