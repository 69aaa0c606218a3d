"""A season's viewers as one of its hosts may know them.

A name or an arrival could be a signal. So a host who is still playing is shown only what the hosts have done: the links
that they made, whether or not those were used, and the players whom they admitted.
"""

from typing import NamedTuple

from app.seasons.links import Recipe
from app.seasons.state import SeasonState


class Viewer(NamedTuple):
    id: str
    """What `remove-viewer` takes. That of a link is its hash."""
    label: str
    """The host's note on a link, or the name of a player who was admitted."""
    person: str | None = None
    """Who came in by a link."""
    recipe: Recipe | None = None
    """Of a link that may be unused."""
    player: int | None = None


class Viewers(NamedTuple):
    listed: tuple[Viewer, ...]
    """Oldest first."""
    may_admit: dict[int, str]
    """The players' names, by place."""
    is_playing: bool
    is_inside: bool
    links_made: int


def viewers_for(state: SeasonState, host: str) -> Viewers:
    lounge, names, is_playing = state.lounge, state.season.names, state.access(host).is_competing
    listed = []
    for hashed, note in lounge.invited.items():
        link = lounge.links.by_hash[hashed]
        if is_playing or (link.is_open and not link.is_revoked):
            listed.append(Viewer(hashed, note, recipe=link.recipe))
        elif link.used_by in lounge.viewers:
            listed.append(Viewer(hashed, note, link.used_by))
    for place, person in lounge.admitted.items():
        if is_playing or person in lounge.viewers:
            listed.append(Viewer(admission_id(place), names[place], player=place))
    inside = {*lounge.admitted.values(), host} if is_playing else {*lounge.viewers, host}
    outside = (place for place, person in sorted(state.people.items()) if person not in inside)
    may_admit = {place: names[place] for place in outside if may_be_admitted(state, place)}
    return Viewers(tuple(listed), may_admit, is_playing, lounge.admits(host), len(lounge.links.by_hash))


def may_be_admitted(state: SeasonState, place: int) -> bool:
    access = state.access(state.people.get(place))
    return access.is_in_cast and not access.is_competing and state.place_of(state.people[place]) == place


def admission_id(place: int) -> str:
    return f"player-{place}"
