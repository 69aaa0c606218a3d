"""Holds what people were told against the stored log. Each check yields a sentence for each broken promise."""

import json
from collections import Counter, defaultdict

import asyncpg
from msgspec.structs import replace

from app.rooms import events, fold
from engines.core.view import encode
from tests.chaos.players import fingerprint


async def stored_logs(database_url):
    """Every room's events by its code, read straight from PostgreSQL. A move is given the id on its receipt."""
    connection, logs = await asyncpg.connect(database_url), defaultdict(list)
    try:
        for code, stored, receipt in await connection.fetch(
            "SELECT key, event, receipt FROM log JOIN room ON code = key ORDER BY key, seq"
        ):
            event = events.decode(stored)
            if receipt and isinstance(event, events.Played):
                event = replace(event, id=json.loads(receipt)["id"].partition(" ")[2])
            logs[code].append(event)
    finally:
        await connection.close()
    return logs


def exactly_once(notes, log):
    played = [event for event in log if isinstance(event, events.Played) and event.id]
    times, stored = Counter(event.id for event in played), {event.id: (event.seat, event.action) for event in played}
    for id, move in notes.acknowledged.items():
        if times[id] != 1:
            yield f"acknowledged action {id} is in the log {times[id]} times"
        elif stored[id] != move:
            yield f"acknowledged action {id} is stored as another"
    for id in notes.refused & times.keys():
        yield f"refused action {id} is in the log"


def nothing_taken_back(notes, log):
    matches = _matches(log)
    for (seat, way), seen in notes.seen.items():
        views = [fingerprint(json.loads(encode(match.view("public" if seat is None else seat)))) for match in matches]
        reached = 0
        for view in seen:
            if view not in views[reached:]:
                fault = "after a later one" if view in views else "that the log does not lead to"
                yield f"viewer {seat} was shown a view {fault} ({way})"
                break
            reached = views.index(view, reached)


def finished(notes, log):
    matches = _matches(log)
    if not matches or matches[-1].outcome is None:
        yield "the match did not finish"


def broken_promises(notes, logs):
    return [
        f"{match.game} {code}: {problem}"
        for code, match in notes.items()
        for check in (exactly_once, nothing_taken_back, finished)
        for problem in check(match, logs[code])
    ]


def _matches(log):
    """The match after each event."""
    if not log:
        return []
    states = [fold.opened("", log[0])]
    for event in log[1:]:
        states.append(fold.after(states[-1], event, 0, {}))
    return [state.play.match for state in states if state.play.match]
