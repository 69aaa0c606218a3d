"""Folds a season's stored log, without the names that operators have taken away."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from app.runtime.commands import Receipt
from app.seasons import events
from app.seasons.state import SeasonState, after
from app.storage.journal import Line
from engines.core.errors import RulesError
from engines.season import entries

Logged = Sequence[tuple[events.SeasonEvent, float]]
"""Each event with its time."""


def decoded(lines: Sequence[Line]) -> Logged:
    """The events of stored lines. A link that does not name its maker gets them from its command's receipt."""
    logged: list[tuple[events.SeasonEvent, float]] = []
    stored_receipt = None
    # A command's receipt is on the last of its lines.
    for line in reversed(lines):
        stored_receipt = line.receipt or stored_receipt
        event = events.decode(line.event)
        if isinstance(event, events.PlaceOffered | events.LinkAdded) and event.recipe and stored_receipt:
            sender, _, command_id = msgspec.json.decode(stored_receipt, type=Receipt).id.partition(" ")
            if command_id == event.recipe.command_id:
                event = replace(event, recipe=replace(event.recipe, maker=sender))
        logged.append((event, line.at))
    return logged[::-1]


def folded(founded: SeasonState, logged: Logged) -> SeasonState:
    state, retold = founded, [event for event, _ in logged]
    for place, (event, at) in enumerate(logged):
        if isinstance(event, events.PersonRenamed):
            old = None if (own := state.place_of(event.person)) is None else state.season.cast[own].name
            retold[:place] = [_renamed(earlier, event, old) for earlier in retold[:place]]
        state = after(state, event, at)
    if state.renamed:
        # The rules refuse this if another player had the new name at the time. The old one must then stand.
        with suppress(RulesError):
            again = founded
            for event, (_, at) in zip(retold, logged, strict=True):
                again = after(again, event, at)
            return again
    return state


def _renamed(event: events.SeasonEvent, renaming: events.PersonRenamed, in_cast: str | None) -> events.SeasonEvent:
    match event:
        case events.Entered(entries.Joined(name=was) | entries.Renamed(name=was) as entry) if was == in_cast:
            return replace(event, entry=replace(entry, name=renaming.name))
        case events.CoHostAdded() | events.SignInLinkIssued() if event.person == renaming.person:
            return replace(event, name=renaming.name)
    return event
