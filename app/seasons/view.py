"""A season as one audience may know it. It comes from the season's own log, so it shows nothing of a live match."""

from typing import NamedTuple

from app.seasons.state import SeasonState
from engines.season.state import Season


class Role(NamedTuple):
    """All that a view depends on, of who is looking."""

    hosts: bool
    place: int | None
    seated: bool
    """They have a seat in the match that is open."""
    came_late: bool
    """They took their place after it opened."""

    @classmethod
    def of(cls, state: SeasonState, person: str | None) -> "Role":
        place = state.place_of(person)
        seated = state.room is not None and place in state.season.contenders
        came_late = seated and state.room is not None and person not in state.room.people
        return cls(person in state.hosts, place, seated, came_late)


class SeasonView(NamedTuple):
    id: str
    title: str
    role: Role
    season: Season
    starting_garnets: int
    story: tuple[str, ...]
    claimed: frozenset[int]
    step: int
    match: str | None
    """The watch code of the match that is open."""
    invite: str | None
    has_host: bool
    has_co_host: bool
    on_offer: tuple[int | None, ...]
    """For the hosts: the places that a link is open to, and None if one is open to co-hosting."""
    has_webhook: bool


def view_of(state: SeasonState, role: Role) -> SeasonView:
    return SeasonView(
        id=state.id,
        title=state.title,
        role=role,
        season=state.season,
        starting_garnets=state.starting_garnets,
        story=state.story,
        claimed=frozenset(state.people),
        step=state.step,
        match=state.room.watch_code if state.room else None,
        invite=state.invite if role.hosts else None,
        has_host=bool(state.hosts),
        has_co_host=state.co_host is not None,
        on_offer=tuple(state.on_offer) if role.hosts else (),
        has_webhook=state.webhook is not None,
    )
