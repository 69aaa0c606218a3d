import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.pugilist import SPREAD, targets
from engines.core.errors import RulesError
from engines.ring_doctors.cards import read_card
from engines.ring_doctors.d20.characters import MOST_CHARACTER_BYTES, check_character, read_character
from engines.ring_doctors.d20.conversion import HIT_DICE, convert
from engines.ring_doctors.d20.pugilist import LEVELS, STYLES
from engines.ring_doctors.d20.sheets import SCORES
from engines.ring_doctors.stats import STANCES, STAT_NAMES
from tests.games.ring_doctors.fighters.characters import character

MOST = {**dict.fromkeys(SCORES, 30), "level": 20, "hit_points": 9999}
SHEETS = st.builds(
    character,
    st.just("pugilist") | st.sampled_from([*HIT_DICE, "pastry chef"]),
    st.tuples(*[st.integers(1, 30)] * len(SCORES)),
    level=st.integers(1, 20),
    hit_points=st.none() | st.integers(1, 9999),
    style=st.sampled_from([*STYLES, None]),
)


def converted(sheet):
    return convert(check_character(sheet))


def upright(sheet):
    card = converted(sheet).card
    return card.hand_speed, card.power, card.dodge, card.chin, card.heart


def every_number(sheet):
    card = converted(sheet).card
    stances = [getattr(card.fighter, stance) for stance in STANCES]
    effect = [getattr(card.ability.effect, stat) if card.ability else 0 for stat in STAT_NAMES]
    return [card.heart, *effect, *(getattr(stats, stat) for stats in stances for stat in STAT_NAMES)]


@pytest.mark.parametrize("field", MOST)
@settings(max_examples=30)
@given(sheet=SHEETS)
def test_more_of_anything_never_lowers_a_stat(field, sheet):
    values = (1, 11, 12, 100, 9999) if field == "hit_points" else range(1, MOST[field] + 1)
    for worse, better in pairwise(every_number(sheet | {field: value}) for value in values):
        assert all(less <= more for less, more in zip(worse, better, strict=True))


@given(SHEETS)
def test_every_card_can_be_imported(sheet):
    card = converted(sheet).card
    assert read_card(card.model_dump_json()) == card


@given(SHEETS)
def test_the_working_adds_up_to_the_card(sheet):
    card, sums, _ = converted(sheet)
    shown = [sum(part.amount for part in each.parts) for each in sums]
    assert shown == [*upright(sheet), card.defensive.hand_speed, card.defensive.power]


@pytest.mark.parametrize(
    ("sheet", "stats"),
    [
        (character("wizard", (8, 14, 13, 15, 12, 10)), (8, 2, 3, 1, 17)),
        (character("Fighter", (16, 12, 14, 8, 10, 10), level=1), (8, 3, 2, 3, 16)),
        (character("barbarian", (24, 14, 24, 8, 12, 10), level=20, hit_points=285), (12, 5, 5, 5, 62)),
        (character("sorcerer", (1,) * 6, level=1), (5, 1, 1, 0, 8)),
    ],
)
def test_cards_worked_by_hand(sheet, stats):
    assert upright(sheet) == stats


@pytest.mark.parametrize(("strength", "gain"), [(5, -1), (6, 0), (19, 0), (20, 1)])
def test_only_an_extraordinary_score_changes_a_pugilists_upright_stats(strength, gain):
    assert converted(character(strength=strength)).card.power == STYLES["swarmer"].at(5).upright.power + gain


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_every_level_has_a_feature_that_counts_in_the_ring(style):
    assert len({style.at(level) for level in range(1, LEVELS + 1)}) == len(style.features) == LEVELS


@pytest.mark.parametrize(
    ("sheet", "note"),
    [
        (character("pastry chef"), '"pastry chef" is not a class that we know'),
        (character(style=None), "No style was given, so this is a Slugger."),
        (character(), "No hit points were given"),
    ],
)
def test_the_working_says_what_was_assumed(sheet, note):
    assert note in " ".join(converted(sheet).lines())


@pytest.mark.parametrize(
    "label",
    [
        "slugger 2 v 1",
        "out-boxer 3 v 2",
        "swarmer 1 v counter-puncher 1",
        "slugger 5 v dubois",
        "out-boxer 5 v parker",
        "counter-puncher 5 v wizard 5",
    ],
)
def test_a_sample_of_the_targets(label):
    (target,) = (each for each in targets(SPREAD["Array, strong"]) if each.label == label)
    assert target.least <= target.score <= target.most


@pytest.mark.parametrize(
    "changes",
    [
        {"class": " Pugilist "},
        {"class": "\uff30ugilist"},
        {"style": "Swarmer"},
        {"level": "5"},
        {"wisdom": 12.0},
        {"hit_points": ""},
        {"gold": [3]},
    ],
    ids=str,
)
def test_other_spellings_make_the_same_card(changes):
    assert converted(character() | changes).card == converted(character()).card


@pytest.mark.parametrize("key", ["Hit Points", "hitPoints", "hit-points"])
def test_a_field_is_found_however_it_is_spelled(key):
    assert check_character(character() | {key: 70}).hit_points == 70


def test_the_style_of_another_class_is_ignored():
    assert check_character(character("fighter", style="archery")).style is None


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("name", " "), ("name", "x" * 33), ("class", 7), ("class", ""), ("level", 0), ("level", 21)),
        *(("strength", True), ("dexterity", 12.5), ("wisdom", 31), ("charisma", None), ("constitution", "high")),
        *(("hit_points", 0), ("hit_points", "3d8"), ("style", "brawler"), ("style", ["slugger"])),
    ],
)
def test_a_bad_value_is_refused_with_the_field_named(field, value):
    with pytest.raises(RulesError, match=f"^{field}: "):
        read_character(json.dumps(character() | {field: value}))


@pytest.mark.parametrize("field", ["name", "class", "level", *SCORES])
def test_a_missing_field_is_named(field):
    with pytest.raises(RulesError, match=f"^{field}: this is missing"):
        check_character({name: value for name, value in character().items() if name != field})


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("[]", "one JSON object"),
        ('{"hand_speed": 8}', "looks like a fighter card"),
        ('{"Level": 1, "LEVEL": 2}', "level: it is given twice"),
        (" " * (MOST_CHARACTER_BYTES + 1), "over 1 MB"),
    ],
    ids=["list", "card", "twice", "large"],
)
def test_a_file_that_is_no_character_is_refused(text, refusal):
    with pytest.raises(RulesError, match=refusal):
        read_character(text)
