"""The season's page as one visitor may see it, and keeping open pages up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from markupsafe import Markup

from app.live.connection import Connection
from app.players.directory import Person
from app.seasons.state import SeasonState
from app.web.templating import render
from engines.core.text import isolated
from engines.season import matches, telling


class Role(NamedTuple):
    """All that a page depends on, of who is looking at it."""

    hosts: bool
    place: int | None
    seated: bool
    """They have a seat in the match that is open."""
    came_late: bool
    """They took their place after it opened."""

    @classmethod
    def of(cls, state: SeasonState, person: Person | None) -> "Role":
        id = person.id if person else None
        place = state.place_of(id)
        seated = state.room is not None and place in state.season.contenders
        return cls(id in state.hosts, place, seated, seated and state.room is not None and id not in state.room.people)


def season_html(state: SeasonState, role: Role, template: str = "seasons/season.html") -> Markup:
    """It is drawn from the season's own log and never from a room, so it knows nothing of a match in progress."""
    season = state.season
    return Markup(
        render(
            template,
            id=state.id,
            season=season,
            names=[isolated(player.name) for player in season.cast],
            story=state.story,
            chart=telling.chart(season),
            claimed=set(state.people),
            role=role,
            step=state.step,
            match=state.room and state.room.watch_code,
            games=matches.games_for(season),
            guest_counts=matches.guest_counts(season),
            has_host=bool(state.hosts),
            has_co_host=state.co_host is not None,
            has_webhook=state.webhook is not None,
        )
    )


class Pages:
    def __init__(self) -> None:
        self._open: dict[str, dict[Connection, str]] = {}

    @contextmanager
    def joined(self, state: SeasonState, connection: Connection) -> Iterator[None]:
        shown = self._open.setdefault(state.id, {})
        shown[connection] = _frame(state, Role.of(state, connection.person))
        connection.everything = lambda: shown[connection]
        connection.send(shown[connection])
        try:
            yield
        finally:
            del shown[connection]
            if not shown:
                del self._open[state.id]

    def publish(self, before: SeasonState, state: SeasonState) -> None:
        shown = self._open.get(state.id, {})
        frames: dict[Role, str] = {}
        for connection in shown:
            role = Role.of(state, connection.person)
            if role not in frames:
                frames[role] = _frame(state, role)
            if frames[role] != shown[connection]:
                shown[connection] = frames[role]
                connection.send(frames[role])

    def reconnect(self, id: str) -> None:
        for connection in self._open.get(id, {}):
            connection.close()

    def disconnect(self, person_id: str) -> None:
        for shown in self._open.values():
            for connection in shown:
                if connection.person and connection.person.id == person_id:
                    connection.close()


def _frame(state: SeasonState, role: Role) -> str:
    return f'<div id="season" hx-swap-oob="innerMorph">{season_html(state, role)}</div>'
