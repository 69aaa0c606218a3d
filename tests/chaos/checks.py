"""Holds what people were told against what is stored. Each check yields a sentence for each broken promise."""

import json
from collections import Counter
from dataclasses import dataclass, field

import asyncpg
import msgspec

from app.rooms import events, fold
from app.seasons import events as season_events
from app.seasons import state as season_state
from engines.core.view import DEALER, encode
from engines.season.entries import Adjusted, DuelEnded, Gave, MainMatchEnded, MatchVoided
from tests.chaos.notes import FIRST_GARNETS, SEASON, fingerprint
from tests.chaos.scripted import SCRIPTED, each_step_once, is_step


@dataclass
class Stored:
    """All that PostgreSQL has of one room or season."""

    log: list
    commands: list
    """Each command's id, with what was stored for it."""
    matches: dict = field(default_factory=dict)
    """Of a season: each of its matches as the room's own log leaves it, by watch code."""


async def read_stored(connection, key, is_season=False):
    stored, decode = Stored([], []), season_events.decode if is_season else events.decode
    for event, receipt in await connection.fetch("SELECT event, receipt FROM log WHERE key = $1 ORDER BY seq", key):
        stored.log.append(decode(event))
        if receipt:
            # A script's reply is in the same commit as the move, and so carries its receipt.
            stored.commands.append((_id_on(receipt), _essence(stored.log[-2 if is_step(stored.log[-1]) else -1])))
    # A message's text is its id, so it is counted by its own row and not by its receipt.
    for (body,) in await connection.fetch("SELECT body FROM message WHERE key = $1", key):
        stored.commands.append((text := json.loads(body)["text"], text))
    for (receipt,) in await connection.fetch("SELECT receipt FROM receipt WHERE key = $1", key):
        if not (id := _id_on(receipt)).startswith("say"):
            stored.commands.append((id, None))
    for plan in (event for event in stored.log if isinstance(event, season_events.RoomPlanned)):
        stored.matches[plan.watch_code] = plan, _last_match((await read_stored(connection, plan.code)).log)
    return stored


async def stored_log(database_url, code):
    connection = await asyncpg.connect(database_url)
    try:
        return (await read_stored(connection, code)).log
    finally:
        await connection.close()


def broken_promises(notes, stored):
    of_its_kind = {SEASON: (posted_once, ledger_adds_up), SCRIPTED: (finished, each_step_once)}.get(
        notes.game, [finished]
    )
    return [problem for check in (exactly_once, nothing_taken_back, *of_its_kind) for problem in check(notes, stored)]


def exactly_once(notes, stored):
    times, found = Counter(id for id, _ in stored.commands), dict(stored.commands)
    for id in notes.acknowledged.keys() | times.keys():
        if times[id] != 1:
            yield f"command {id} is stored {times[id]} times"
        elif notes.acknowledged.get(id) not in (None, found[id]):
            yield f"acknowledged command {id} is stored as another"
    for id in notes.refused & times.keys():
        yield f"refused command {id} is stored"


def nothing_taken_back(notes, stored):
    states = _seasons(stored.log) if notes.game == SEASON else _matches(stored.log)
    views = {viewer: [_shown(state, viewer) for state in states] for viewer in {viewer for viewer, _ in notes.seen}}
    for (viewer, way), seen in notes.seen.items():
        reached = 0
        for view in seen:
            try:
                reached = views[viewer].index(view, reached)
            except ValueError:
                fault = "after a later one" if view in views[viewer] else "that the log does not lead to"
                yield f"viewer {viewer} was shown a view {fault} ({way})"
                break


def finished(notes, stored):
    if (match := _last_match(stored.log)) is None or match.outcome is None:
        yield "the match did not finish"


def posted_once(notes, stored):
    results = [entry for entry in _entries(stored) if isinstance(entry, MainMatchEnded | DuelEnded | MatchVoided)]
    times = Counter(result.replay for result in results)
    for code in stored.matches.keys() | times.keys():
        if times[code] != 1:
            yield f"the result of {code} is posted {times[code]} times"
    places = {event.person: event.player for event in stored.log if isinstance(event, season_events.PlaceClaimed)}
    for result in results:
        plan, match = stored.matches[result.replay]
        posted = [result.winner] if isinstance(result, DuelEnded) else list(getattr(result, "tokens", ()))
        if not (match and match.outcome) or posted != [places[plan.people[seat]] for seat in match.outcome.winners]:
            yield f"the result posted for {result.replay} is not its room's"


def ledger_adds_up(notes, stored):
    """Works each balance out afresh from the gifts, the adjustments and the matches."""
    due, finalists = Counter(dict.fromkeys(range(3), FIRST_GARNETS)), set(range(3))
    places = {event.person: event.player for event in stored.log if isinstance(event, season_events.PlaceClaimed)}
    for entry in _entries(stored):
        plan, match = stored.matches.get(getattr(entry, "replay", None), (None, None))
        if isinstance(entry, Gave):
            due.update({entry.giver: -entry.garnets, entry.to: entry.garnets})
        elif isinstance(entry, Adjusted):
            due[entry.player] += entry.garnets
        elif isinstance(entry, MainMatchEnded) and match and match.outcome:
            for person, brought, left in zip(plan.people, plan.options["garnets"], match.outcome.garnets, strict=True):
                due[places[person]] += left - brought
        elif isinstance(entry, DuelEnded) and len(finalists) == 3:
            (loser,) = {places[person] for person in plan.people} - {entry.winner}
            due[entry.winner] += entry.prize
            due[loser] = 0
            finalists.remove(loser)
    if not notes.garnets:
        yield "the season did not finish"
    for player, shown in notes.garnets.items():
        if shown != (due[player], due[player]):
            yield f"player {player} is due {due[player]} garnets, but their balance and their ledger say {shown}"


def _id_on(receipt):
    return json.loads(receipt)["id"].partition(" ")[2]


def _essence(event):
    if isinstance(event, events.Played):
        return event.seat, event.action
    if isinstance(event, events.DealerPlayed):
        return DEALER, event.action["type"]
    return getattr(event, "entry", None)


def _entries(stored):
    return [event.entry for event in stored.log if isinstance(event, season_events.Entered)]


def _shown(state, viewer):
    if viewer == "host":
        return fingerprint((state.stage, [(line.change, line.reason) for line in state.ledger]))
    return fingerprint(msgspec.json.decode(encode(state.view(viewer))))


def _matches(log):
    """The match after each event, but for a move that awaits its script's reply, which nobody may be shown."""
    states = [fold.opened("", first) for first in log[:1]]
    for event in log[1:]:
        states.append(fold.after(states[-1], event, 0, {}))
    matches = [state.play.match for state in states if state.play.match]
    return [match for match in matches if not (match.script and match.script.cue)]


def _last_match(log):
    return next(reversed(_matches(log)), None)


def _seasons(log):
    states = [season_state.founded("", first) for first in log[:1]]
    for event in log[1:]:
        states.append(season_state.after(states[-1], event, 0))
    return [state.season for state in states]
