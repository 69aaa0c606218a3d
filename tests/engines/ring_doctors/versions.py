"""A later version of Ring Doctors, for tests of what outlives a change to the rules."""

from msgspec.structs import replace

from engines.core.catalogue import find_game, games
from engines.ring_doctors.abilities import by_key
from engines.ring_doctors.game import RingDoctors
from engines.ring_doctors.stats import Stats


def with_abilities(monkeypatch, abilities):
    """Makes a new version with these abilities the latest in the catalogue, and returns it."""
    last = find_game("ring-doctors")
    game = RingDoctors(version=last.version + 1, abilities=abilities, earlier=(*last.earlier, last))
    monkeypatch.setitem(games(), game.key, game)
    return game


def with_changed_abilities(monkeypatch):
    """Installs and returns a version in which every ability has "New" before its title, and 2 more Hand Speed.

    So it draws different dice, and a bout in which a primed boxer attacked cannot be replayed under the other version.
    """
    changed = (
        replace(ability, title=f"New {ability.title}", boost=ability.boost.plus(Stats(hand_speed=2)))
        for ability in find_game("ring-doctors").abilities.values()
    )
    return with_abilities(monkeypatch, by_key(*changed))
