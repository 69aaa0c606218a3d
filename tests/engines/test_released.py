"""A released version of a game's rules never changes. docs/developers/adding-a-game.md says how to make a new one."""

import pytest
from msgspec.structs import replace

from engines.core.catalogue import find_game, games
from engines.ring_doctors.abilities import by_key
from engines.ring_doctors.game import RingDoctors
from engines.ring_doctors.stats import Stats
from tests.engines.kits import every_game
from tests.engines.released import digest, digests, name_of, pinned, versions

FIRST = find_game("ring-doctors", 1)
EDITS = {
    "boost": lambda old: replace(old, boost=old.boost.plus(old.boost)),
    "stat": lambda old: replace(old, boost=old.boost.plus(Stats(chin=1))),
    "trigger": lambda old: replace(old, primed=lambda own, other: old.primed(own, other) and own.heart % 2 == 0),
}


@pytest.mark.parametrize("game", versions(), ids=name_of)
def test_a_released_version_plays_as_it_did(game):
    assert digests(game) == pinned().get(name_of(game)), "See 'Changing a rule' in docs/developers/adding-a-game.md."


def test_no_released_version_is_dropped():
    assert pinned().keys() <= {name_of(game) for game in versions()}


@every_game
def test_a_game_keeps_every_version_from_the_first(game):
    kept = [(each.key, each.version) for each in (*game.earlier, game)]
    assert kept == [(game.key, version) for version in range(1, game.version + 1)]


@pytest.mark.parametrize("key", games())
def test_a_game_is_found_by_its_version(key):
    assert find_game(key, games()[key].version) is find_game(key)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("key", FIRST.abilities)
def test_editing_a_released_ability_changes_its_digest(key, edit):
    edited = RingDoctors(version=1, abilities=FIRST.abilities | by_key(EDITS[edit](FIRST.abilities[key])))
    assert digest(edited, key) != pinned()[name_of(FIRST)][key]
