"""What a season that runs itself does next.

Its steps are logged in the same commit as whatever made them due, so no crash can repeat one or lose one.
"""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from app.rooms.timekeeping import DRIFT
from app.seasons import duel_draws, events, planning
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState, after
from engines.core.catalogue import find_game
from engines.season import draws, entries, unattended
from engines.season.progress import FEWEST_PLAYERS, DueMatch

LATEST_OPENING = 3600
"""After an outage that lasted this far past an episode's hour, the episode waits for the next day's."""


def moved_on(state: SeasonState, at: float, now: float) -> tuple[SeasonState, list[SeasonEvent]]:
    """Takes every step that is due at the time `at` and the clock reading `now`. Returns the state and the events."""
    logged: list[SeasonEvent] = []
    while step := _next_step(state, at, now):
        for event in step:
            state = after(state, event, at)
        logged += step
    return state, logged


def retimed(wait: events.WaitSet | None, at: float, now: float) -> list[SeasonEvent]:
    """An outage stops the clock and not the time of day. An episode keeps its hour, and other waits their length."""
    if wait is None or abs((wait.at - at) - (wait.reading - now)) <= DRIFT:
        return []
    if wait.what == "hour":
        return [replace(wait, reading=now + wait.at - at)]
    return [replace(wait, at=at + wait.reading - now)]


def next_hour(format: entries.Format, moment: float) -> float:
    """The first time after `moment` at which the season's zone shows its daily hour."""
    assert format.daily_at is not None
    zone = ZoneInfo(format.zone)
    today = datetime.combine(datetime.fromtimestamp(moment, zone).date(), time.fromisoformat(format.daily_at), zone)
    return (today if today.timestamp() > moment else today + timedelta(days=1)).timestamp()


def _next_step(state: SeasonState, at: float, now: float) -> Sequence[SeasonEvent]:
    season, wait = state.season, state.running.wait
    if drawing := duel_draws.next_step(state):
        return drawing
    awaited = _awaited(state)
    if awaited in (None, "bans"):
        # A Death Match whose bans are over does not wait for those of the one beside it.
        ready = [match for match in _unopened(state) if {*match.players}.isdisjoint(state.to_ban)]
        if ready:
            return _opening(state, ready[0])
    if awaited is None:
        return [events.WaitEnded()] if wait else []
    step = _step_of_wait(state, awaited)
    if wait is None or (wait.what, wait.step) != (awaited, step) or _is_too_late(wait, at):
        seconds = next_hour(season.format, at) - at if awaited == "hour" else _patience(state, awaited)
        return [events.WaitSet(awaited, step, at + seconds, now + seconds)]
    is_over = at >= wait.at if awaited == "hour" else now >= wait.reading
    return _after_waiting(state, awaited) if is_over else []


def _awaited(state: SeasonState) -> events.Awaited | None:
    season, running = state.season, state.running
    if state.shut or season.stage == "over" or running.status in ("off", "stopped"):
        return None
    if running.status == "paused":
        return "host"
    if season.stage == "token":
        return "token"
    if season.stage == "pick":
        return "pick"
    if not _unopened(state):
        return None
    if season.format.daily_at and season.stage != "death-match" and running.episode < season.episode_number:
        return "hour"
    if _unclaimed(state):
        return "claims"
    return "bans" if state.to_ban else None


def _step_of_wait(state: SeasonState, awaited: events.Awaited) -> int:
    """A wait starts again when this changes. One for bans outlasts whatever happens in a Death Match beside them."""
    if awaited == "bans":
        return int(state.running.away.issuperset(state.to_ban))
    return 0 if awaited == "host" else state.step


def _is_too_late(wait: events.WaitSet, at: float) -> bool:
    return wait.what == "hour" and at > wait.at + LATEST_OPENING


def _patience(state: SeasonState, awaited: events.Awaited) -> int:
    pace = unattended.pace_of(state.season.format)
    if awaited in ("token", "pick", "bans"):
        return pace.grace if state.running.away.issuperset(state.to_choose) else pace.pick
    return pace.pause if awaited == "host" else pace.ready


def _after_waiting(state: SeasonState, awaited: events.Awaited) -> list[SeasonEvent]:
    if awaited == "hour":
        return [events.HourCame()]
    if awaited == "host":
        return [events.Stopped("lapsed")]
    if awaited == "pick":
        return _picks_by_lot(state)
    if awaited == "token":
        return [Entered(unattended.token_by_lot(state.season, state.running.seed))]
    if awaited == "bans":
        return [Entered(entries.BansEnded(player, "time")) for player in state.to_ban]
    season, unclaimed = state.season, _unclaimed(state)
    if len(season.living) - len(unclaimed) < (2 if season.has_started else FEWEST_PLAYERS):
        return [events.Stopped("absent")]
    if not season.has_started:
        return [Entered(entries.Withdrew(place)) for place in unclaimed]
    return [Entered(entries.Removed(place, "Nobody claimed the place in time.", quit=True)) for place in unclaimed]


def _picks_by_lot(state: SeasonState) -> list[SeasonEvent]:
    logged: list[SeasonEvent] = []
    while state.season.to_pick:
        logged.append(Entered(unattended.pick_by_lot(state.season, state.running.seed)))
        state = after(state, logged[-1], 0)
    return logged


def _unopened(state: SeasonState) -> list[DueMatch]:
    season = state.season
    lacks_cast = season.stage == "main-match" and len(season.living) < FEWEST_PLAYERS
    if state.shut or state.running.status != "running" or lacks_cast:
        return []
    return [match for match in season.due_matches if match not in season.open]


def _unclaimed(state: SeasonState) -> list[int]:
    return [place for match in _unopened(state) for place in match.players if place not in state.people]


def _opening(state: SeasonState, match: DueMatch) -> list[SeasonEvent]:
    if duel := state.duel_list.result_of(match):
        drawn = duel.game
    else:
        drawn = draws.draw(state.season, state.running.seed, [game.playable for game in state.own_games.values()]).key
    key, options = planning.listed_game(state, drawn)
    room = planning.planned(state, match, find_game(key), options, state.host or state.founder, is_drawn=True)
    return [Entered(entries.MatchBegan(match.candidate)), room]
