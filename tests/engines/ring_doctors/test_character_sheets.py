"""Character files as other tools and people write them."""

import json

import pytest

from engines.core.errors import RulesError
from engines.ring_doctors.d20.characters import read_character
from engines.ring_doctors.d20.conversion import convert
from tests.games.ring_doctors.fighters.characters import character

WHO = {"name": "Zoë", "class": "Fighter", "level": 5}
SHORT = {"str": 15, "dex": 13, "con": 14, "int": 8, "wis": 12, "cha": 10}


def read(sheet):
    return read_character(json.dumps(sheet))


@pytest.mark.parametrize(
    "sheet",
    [
        WHO | SHORT,
        {"success": True, "build": WHO | {"abilities": SHORT | {"breakdown": {"classBoosts": ["Str"]}}}},
        {"name": "An export", "character": WHO | {"Ability Scores": {key.upper(): SHORT[key] for key in SHORT}}},
        WHO | {"stats": {key: {"modifier": 1, "score": score} for key, score in SHORT.items()}},
        {"characterName": "Zoë", "class": {"name": "Fighter"}, "lvl": "5"} | SHORT,
        character("Fighter", str=3, abilities={"name": "Second Wind", "dex": 3}, data={"class": "Wizard"}),
    ],
)
def test_a_sheet_reads_however_it_is_nested(sheet):
    assert read(sheet) == read(character("Fighter"))


@pytest.mark.parametrize(
    "given",
    [
        {"maxHp": 70},
        {"HP": "70"},
        {"hp": "31/70"},
        {"hp": 31, "hp_max": 70},
        {"hitPoints": {"current": 31, "max": 70}},
        {"attributes": {"hp": {"value": 31, "max": 70}}},
        {"hit_points": 70, "maxHp": 99},
        {"attributes": {"ancestryhp": 3, "classhp": 10, "bonushp": 2, "bonushpPerLevel": 1}},
    ],
    ids=str,
)
def test_the_most_hit_points_are_found(given):
    assert read(character() | given).hit_points == 70


@pytest.mark.parametrize(
    "written",
    [
        *("Barbarian (Berserker)", "Barbarian (Path of the Totem Warrior)", "Half-Orc Barbarian", "Barbarian5"),
        "Barbarian 3 / Wizard 2",
    ],
)
def test_a_class_is_known_among_other_words(written):
    assert convert(read(character(written))).card == convert(read(character("barbarian"))).card


def test_the_choice_among_several_classes_is_told():
    assert any("barbarian" in note for note in convert(read(character("Barbarian 3 / Wizard 2"))).notes)


def test_a_class_is_not_found_inside_another_word():
    assert convert(read(character("Firefighter"))).card == convert(read(character("pastry chef"))).card


@pytest.mark.parametrize(("style", "expected"), [(None, "out-boxer"), ("swarmer", "swarmer")])
def test_a_pugilists_style_may_stand_beside_the_class(style, expected):
    assert read(character("Pugilist (Out Boxer)", style=style)).style == expected


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ({"build": WHO | {"abilities": SHORT | {"dex": 31}}}, "^dexterity: "),
        ({"build": WHO}, "^strength: this is missing"),
        (WHO | SHORT | {"maxHp": "5d10"}, "^hit_points: "),
        (WHO | SHORT | {"STR": 9}, "^strength: it is given twice"),
    ],
)
def test_a_fault_in_a_nested_sheet_is_named(sheet, refusal):
    with pytest.raises(RulesError, match=refusal):
        read(sheet)
