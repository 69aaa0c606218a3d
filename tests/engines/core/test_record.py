import json

import pytest

from engines.core.errors import RecordError
from engines.core.record import read_record, write_record
from engines.core.view import PUBLIC
from tests.engines.records import bid, record


def played(text):
    return list(read_record(text).play())


def fault(text):
    with pytest.raises(RecordError) as caught:
        played(text)
    return str(caught.value)


def test_an_export_spells_out_options_and_keeps_everything_else():
    entries = [bid(0, 0) | {"at": "2026-01-02T03:04:05Z"}, {"note": "Paused."}, {"timeout": True}, {"abandon": True}]
    text = record(*entries, seed="abc", commitment="ba78", started_at="2026-01-02T03:04:00Z")
    assert write_record(read_record(text)) == json.loads(text) | {
        "rules_version": 1,
        "options": {"turn_seconds": 60},
        "setup_chance": [],
    }


def test_there_is_a_match_after_set_up_and_after_every_entry():
    matches = played(record(bid(0, 2), {"note": "Paused."}, {"timeout": True}))
    assert [match.view(PUBLIC).position for match in matches] == [0, 0, 0, 2]
    assert matches[1] == matches[2] != matches[0]


def test_fields_of_other_tools_and_nulls_are_passed_over():
    extended = record(bid(0, 2) | {"chance": None, "comment": "bold"}, venue="home", options=None, setup_chance=None)
    assert read_record(extended) == read_record(record(bid(0, 2)))


def test_names_and_notes_are_tidied():
    read = read_record(record({"note": "a\n\x1b[2Jb"}, names=(" Ada\n", "B\x00o")))
    assert (read.names, read.steps[0].entry.text) == (("Ada", "Bo"), "a [2Jb")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"undo": True}, "unknown kind of entry"),
        ({"timeout": False}, "unknown kind of entry"),
        ({"timeout": True} | bid(1, 0), "exactly one of action, timeout, abandon or note"),
        ("timeout", "must be an object"),
        ({"action": {"type": "resign"}}, "seat: this is missing"),
        (bid(2, 0), "no seat 2"),
        (bid(-1, 0), "no seat -1"),
        (bid(True, 0), "seat: must be a whole number"),
        (bid(0, 1), "already bid"),
        (bid(1, 4), "force"),
        ({"seat": 1, "action": {"type": "attack"}}, "must be one of 'bid', 'resign'"),
        (bid(1, 0) | {"chance": [3]}, "spare"),
        ({"note": "Paused.", "chance": [3]}, "spare"),
        ({"timeout": True, "chance": [True]}, "whole number or a word"),
        ({"timeout": True, "chance": [1.5]}, "not a whole number"),
    ],
)
def test_a_bad_entry_is_named(entry, cause):
    message = fault(record(bid(0, 2), entry, bid(1, 1)))
    assert message.startswith("entry 2 (entries[1]): ")
    assert cause in message


@pytest.mark.parametrize("entry", [bid(0, 1), {"timeout": True}, {"abandon": True}, {"note": "Good game."}])
def test_nothing_comes_after_the_end(entry):
    assert fault(record({"abandon": True}, entry)) == "entry 2 (entries[1]): it comes after the end of the match"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "not a match record"),
        ('{"name": "Odd One"}', '"format" is missing'),
        (record(format=2), "upgrade Ringside"),
        (record(format="1"), "must be the number 1"),
        (record(format=True), "must be the number 1"),
        (record(game="chess"), 'no game "chess"'),
        (record(option={"turn_seconds": 5}), 'did you mean "options"'),
        (record(turn_seconds=5), '"turn_seconds" belongs inside "options"'),
        (record(options={"turn_seconds": 5.5}), 'turn_seconds: "5.5" is not a whole number'),
        (record({"timeout": True, "seat": 1}), "a timeout has no seat"),
        (record(bid(0, 1) | {"force": 2}), '"force" belongs inside "action"'),
        (record(bid(0, 1) | {"note": "Bold"}), "two kinds of entry in one"),
        (record({"timeout": True, "chance": [1]}, game="ring-doctors", setup_chance=[1]), "Dubois attacks with 6d6"),
        (record(options={"clock": 5}), "clock: there is no such field"),
        (record(names=["Ada"]), "for 2 seats, not 1"),
        (record(names=["Ada", " "]), "seats.1.name: a name cannot be blank"),
        (record(entries={}), "entries: must be"),
        (record(setup_chance=[3]), "setup_chance: chance has spare values"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_record_has_its_cause_named(text, cause):
    assert cause in fault(text)


@pytest.mark.parametrize("spell", [float, str])
def test_an_entrys_numbers_may_be_floats_or_text(spell):
    assert read_record(record(bid(spell(1), spell(2)))) == read_record(record(bid(1, 2)))


def test_another_tools_fields_and_floats_are_let_be():
    entry = bid(0, 1) | {"type": "move", "time": 3, "reaction": "Bold"}
    theirs = record(entry, comment="A friendly", options={"turn_seconds": 30.0})
    assert read_record(theirs) == read_record(record(bid(0, 1), options={"turn_seconds": 30}))
