"""What a room that is over posts to its season."""

from app.rooms.queries import Standing
from app.seasons import events
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.season import entries, matches, unattended
from engines.season.progress import CALLED_OFF, DueMatch

_WHY_VOID = {"missed": "missed", "deserted": "deserted", "failed": "stopped by a fault in its script"}


def posted(state: SeasonState, match: DueMatch, room: Standing | None) -> list[SeasonEvent]:
    """`room` is None if it is unreadable or gone."""
    plan = state.rooms[match]
    if room is None:
        is_lost = state.running.status == "running"
        entry: entries.AnyEntry = _void(state, match, room, "lost" if is_lost else CALLED_OFF)
    elif room.given_up:
        entry = _given_up(state, match, room)
    elif room.called_off or room.outcome is None:
        entry = _void(state, match, room, CALLED_OFF)
    elif plan.waits and room.is_unplayed:
        entry = _void(state, match, room, "deserted")
    else:
        entry = matches.result_of(state.season, match, room.game, room.title, room.outcome, room.names, plan.watch_code)
        if plan.waits:
            entry = _decided(state, match, room, entry)
    if isinstance(entry, entries.MatchVoided):
        return [Entered(entry), *_after_void(state, match, entry.why)]
    assert room is not None
    entry = matches.with_items(state.season, match, entry, room.items, _away(match, room))
    away = state.running.away.difference(match.players).union(_away(match, room))
    return [Entered(entry)] if away == state.running.away else [Entered(entry), events.AwaySet(tuple(sorted(away)))]


def _given_up(state: SeasonState, match: DueMatch, room: Standing) -> entries.AnyEntry:
    season, candidate = state.season, match.candidate
    loser = _away(match, room)[0] if room.given_up == "forfeited" else None
    if room.given_up == "missed" and (candidate in state.running.away or "missed" in unattended.voids(season, match)):
        loser = candidate
    if loser is None:
        return _void(state, match, room, _WHY_VOID.get(room.given_up or "", CALLED_OFF))
    (winner,) = (player for player in match.players if player != loser)
    return unattended.walkover(season, room.title, winner, _replay(state, match, room))


def _decided(state: SeasonState, match: DueMatch, room: Standing, entry: entries.AnyEntry) -> entries.AnyEntry:
    """The game's own result, with whatever it leaves open decided by the season's rules."""
    if isinstance(entry, entries.MainMatchEnded):
        return unattended.with_candidate(state.season, entry, _away(match, room), state.running.seed)
    if isinstance(entry, entries.MatchVoided) and entry.why == "drawn":
        return unattended.after_draw(state.season, match, entry, state.running.seed)
    return entry


def _after_void(state: SeasonState, match: DueMatch, why: str) -> list[SeasonEvent]:
    if state.running.status != "running" or why in (CALLED_OFF, "drawn"):
        return []
    if why in ("missed", "deserted"):
        return [events.Stopped("absent")]
    is_last_try = state.running.failures.get(match.title, 0) + 1 >= unattended.MOST_FAILURES
    return [events.Stopped("failing") if is_last_try else events.MatchFailed(match.title)]


def _void(state: SeasonState, match: DueMatch, room: Standing | None, why: str) -> entries.MatchVoided:
    title = room.title if room else state.rooms[match].title
    return entries.MatchVoided(title, why, _replay(state, match, room), match.candidate)


def _replay(state: SeasonState, match: DueMatch, room: Standing | None) -> str | None:
    return state.rooms[match].watch_code if room and room.outcome else None


def _away(match: DueMatch, room: Standing) -> list[int]:
    return [match.players[seat] for seat in room.away]
