import pytest

from engines.ring_doctors.abilities import ABILITIES
from engines.ring_doctors.stats import Stats
from tests.engines.ring_doctors.bout import Bout

# Each ability's stats when primed, and the hits of each attack in turn, with a * wherever seat 0 must then be primed.
SCRIPTS = {
    "raw-aggression": (Stats(5, 4, 2, 0), ["1 0 1 * 0 * 0 0", "0 0 1 0 1 0", "1 0 0 0 1 0 1 0"]),
    "well-timed-counter": (Stats(5, 4, 2, 0), ["0 0 * 0 1 0 0 0 1"]),
    "off-the-stool": (Stats(6, 3, 2, 0), ["* 0 0 0 0 0 0 * 0"]),
    "stick-and-move": (Stats(4, 3, 3, 0), ["1 * 0 0 0 1 * 0 0"]),
    "cover-up": (Stats(4, 3, 2, 1), ["0 1 * 0 * 1 0 1 0"]),
    "rolling-thunder": (Stats(6, 3, 2, 0), ["1 * 0 * 0 0 1 0 0"]),
    "never-say-die": (Stats(4, 4, 2, 0), ["2 2 1 1 * 0 * 0 *"]),
    "killer-instinct": (Stats(5, 3, 2, 0), ["2 2 0 1 1 * 0 *"]),
}


@pytest.mark.parametrize("key", ABILITIES)
def test_an_ability_is_in_force_exactly_when_its_description_says(key):
    boosted, scripts = SCRIPTS[key]
    for script in scripts:
        bout = Bout({"ability": key, "heart": 6}, {"heart": 6})
        seen = ["*"] * bout.view.primed[0]
        for hits in script.replace("*", "").split():
            view = bout.swing(int(hits)).view
            seen += [hits] + ["*"] * view.primed[0]
            assert view.stats[0] == (boosted if view.primed[0] else Stats(4, 3, 2, 0))
        assert " ".join(seen) == script


def test_raw_aggression_counts_soaked_hits_and_cannot_lift_power_above_5():
    bout = Bout({"ability": "raw-aggression", "power": 5}, {"chin": 1}).swings(1, 0, 1, 0).attack(5, 5, 6)
    assert (bout.view.last_attack.hits, bout.view.last_attack.abilities) == (2, ("raw-aggression", None))


def test_soaked_hits_prime_the_counter():
    assert Bout(even={"ability": "well-timed-counter", "chin": 2}).swing(2).view.primed == (False, True)
