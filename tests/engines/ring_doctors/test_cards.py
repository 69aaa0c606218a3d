import json

import pytest

from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors.cards import check_card, read_card
from tests.engines.records import record
from tests.engines.ring_doctors.bout import FINISHES, card


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_card_comes_back_as_it_was_written(encoding):
    written = card("Éclair", ability="raw-aggression")
    assert as_json(read_card(json.dumps(written, ensure_ascii=False).encode(encoding))) == written


def test_names_and_finishes_are_tidied():
    read = check_card(card(" Odd\n One\u202e", knockouts=["left\thook\x00", *FINISHES[1:]]))
    assert (read.name, read.knockouts[0]) == ("Odd One", "left hook")


def test_a_file_may_spell_a_whole_number_with_a_point_or_in_quotes():
    assert read_card(json.dumps(card(heart=60.0, power="3"))) == check_card(card())


def test_a_form_may_give_numbers_as_text():
    assert check_card(card(heart="60", offensive={"hand_speed": "+1", "dodge": "-1"}), typed=False) == check_card(
        card()
    )


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("name", [" ", "x" * 33, None]),
        ("hand_speed", [0, 16, "N/A", 2.5, True]),
        ("power", [0, 6]),
        ("dodge", [-1, 11]),
        ("chin", [-1, 11]),
        ("heart", [0, 100]),
        ("offensive", [{"power": 4}, {"heart": 1}, None]),
        ("defensive", [{"chin": -4}]),
        ("ability", ["flight", 1]),
        ("knockouts", [FINISHES[:5], [*FINISHES, "elbow"], ["", *FINISHES[1:]], "jab"]),
        ("reach", [80]),
    ],
)
def test_an_impossible_card_is_refused_with_the_field_named(field, values):
    for value in values:
        with pytest.raises(RulesError, match=f"^{field}"):
            read_card(json.dumps(card(**{field: value})))


@pytest.mark.parametrize(
    ("text", "cause"), [("[]", "one JSON object"), (record(), "match record"), (" " * 70_000, "too large")], ids=len
)
def test_another_kind_of_file_is_named(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_card(text)
