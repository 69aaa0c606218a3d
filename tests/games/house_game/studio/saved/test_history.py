"""Versions stay few, and still reach back to the start."""

from itertools import pairwise

from app.games.house_game.studio.saved import history
from app.games.house_game.studio.saved.history import Version


def test_a_week_of_work_keeps_the_first_the_latest_the_marked_and_a_spread_between():
    kept, marked = [], {40, 41, 900}
    for number in range(1, 2001):
        now = 300.0 * number
        kept.append(Version(number, "", now, now, ("hosted",) if number in marked else (), 100))
        dropped = history.surplus(kept, now)
        kept = [each for each in kept if each not in dropped]
    numbers = [each.number for each in kept]
    assert len(numbers) == history.MOST_UNMARKED + len(marked)
    assert {1, *marked, *range(1991, 2001)} <= set(numbers)
    # No gap is longer than the time that has passed since it.
    assert all(later - earlier <= max(1, 2000 - later) for earlier, later in pairwise(numbers))


def test_a_save_goes_into_a_recent_version_unless_it_is_the_first_or_would_lose_much():
    version = Version(2, "", 1000, 1200, (), 1000)
    assert history.takes_in(version, 900, 1299)
    assert not history.takes_in(version, 900, 1300)
    assert not history.takes_in(version, 700, 1201)
    assert not history.takes_in(version._replace(number=1), 1000, 1201)
