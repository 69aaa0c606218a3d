import pickle

import pytest

from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.abilities import ABILITIES, DESIGNS
from engines.ring_doctors.cards import check_card
from engines.ring_doctors.stats import Stats
from tests.engines.bot_match import bot_match
from tests.engines.ring_doctors.bout import Bout, card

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


def own(trigger, lasts, **effect):
    return {"title": "Mine", "trigger": trigger, "lasts": lasts, "effect": effect}


@pytest.mark.parametrize("key", ABILITIES)
def test_a_named_ability_spelt_out_on_a_card_boxes_the_same(key):
    def bout(ability):
        options = GAME.read_options({"fighters": [card(ability=ability, heart=20), card(heart=20)]}, 2)
        views = (match.view(0) for match in bot_match(GAME, options, ["expert"] * 2, key)[0].play())
        return [(view.primed, view.stats, view.heart) for view in views]

    assert bout(as_json(DESIGNS[key])) == bout(key) != bout(None)


@pytest.mark.parametrize(
    ("ability", "script"),
    [
        (own("bell", "next-defence", chin=1), "* 0 * 0 0 0 0 0 *"),
        (own("hits", "round", power=1), "0 0 1 * 0 * 0 * 0"),
        (own("deals-no-damage", "next-defence", dodge=1), "1 0 0 * 0 1 0"),
        (own("floors-opponent", "next-attack", power=1), "1 0 2 * 0 * 0 0"),
        (own("goes-down", "round", power=1), "0 1 0 2 * 0 * 0"),
    ],
)
def test_an_own_ability_is_in_force_exactly_when_it_says(ability, script):
    bout = Bout({"ability": ability}, knockdown_hits=2)
    seen = ["*"] * bout.view.primed[0]
    for hits in script.replace("*", "").split():
        seen += [hits] + ["*"] * bout.swing(int(hits)).view.primed[0]
    assert " ".join(seen) == script


def test_an_own_ability_is_described_in_a_sentence():
    view = Bout({"ability": own("goes-down", "round", power=2, dodge=-1)}).view
    assert view.abilities[0].description == "After being knocked down: +2 Power and -1 Dodge for the rest of the round."


def test_the_commentary_names_an_own_ability():
    assert "Mine from Odd One!" in Bout({"ability": own("bell", "next-attack", power=1)}).swing().told[-1]


def test_an_own_ability_is_the_same_one_in_a_worker():
    corner = Bout({"ability": own("hits", "round", power=1)}).view.corners[0]
    assert pickle.loads(pickle.dumps(corner)) in {corner}


@pytest.mark.parametrize(
    ("ability", "complaint"),
    [
        (own("sneezes", "round", power=1), "ability.trigger: must be bell, hits"),
        (own("hurt", "round", power=1), "ability.lasts: with that trigger, must be bout"),
        (own("hits", "next-attack", chin=1), "ability.effect: must change Hand Speed or Power, and nothing else"),
        (own("hits", "round"), "ability.effect: must change Hand Speed, Power, Dodge or Chin"),
        (own("hits", "round", power=4), "ability.effect.power: must be at most 3"),
    ],
)
def test_an_impossible_ability_is_refused_with_its_field_named(ability, complaint):
    with pytest.raises(RulesError, match=complaint):
        check_card(card(ability=ability))
