"""Works out what each person may still see or do in a season, from its places and its hosts."""

from collections.abc import Collection, Mapping, Sequence

from app.rooms.access import Access, Place, Roster
from engines.season.progress import Progress


def updated(
    before: Roster, season: Progress, people: Mapping[int, str], hosts: Sequence[str], lounge: Collection[str] = ()
) -> Roster:
    """The roster for `people`, who are by place, `hosts`, and all who have been in the `lounge`.

    Whoever was in it `before` stays in it.
    """
    is_on = season.champion is None
    # Someone who was taken off the cast can join again, and their new place then counts.
    withdrawn_first = sorted(people, key=lambda place: not season.cast[place].withdrawn)
    places = {people[place]: _place(season, place) for place in withdrawn_first}
    accesses = {}
    for person in (*before.people, *places, *hosts, *lounge):
        was = before.access(person)
        place = places.get(person, "none" if was.place == "none" else "removed")
        was_dropped = (was.hosts or was.was_dropped) and person not in hosts
        accesses[person] = Access(place, person in hosts, was_dropped, is_on, person in lounge)
    return Roster(accesses, Access(season_is_on=is_on))


def _place(season: Progress, place: int) -> Place:
    if season.cast[place].withdrawn:
        return "none"
    how = next((each.how for each in season.exits if each.player == place), None)
    if how is None:
        return "living"
    # Someone who quit is welcome back once there is nothing left to give away.
    if how == "eliminated" or (how == "quit" and season.champion is not None):
        return "eliminated"
    return "removed"
