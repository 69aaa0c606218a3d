from engines.ring_doctors.report import fight_report
from tests.engines.ring_doctors.bout import NAMES, Bout


def test_two_fighters_of_one_name_are_told_apart_by_their_players():
    assert Bout(even={"name": "Odd One"}).send("resign").told[-1] == (
        "Odd One (Ada) throws in the towel in round 1, and Odd One (Bo) wins."
    )


def test_a_name_is_never_read_as_a_template():
    assert "{1} {x}" in Bout({"name": "{1} {x}"}).swing(1).told[-1]


def test_the_same_result_is_not_always_told_the_same_way():
    assert len(set(Bout().swings(*[1, 0] * 9).told[1::8])) > 1


def test_a_technical_knockout_says_why():
    third = Bout({"hand_speed": 8}).swings(5, 0, 5, 0).swing(5, then=[3]).told
    assert third[-2].endswith("That is the third knockdown of the round. The referee has seen enough.")
    assert third[-1] == "Odd One stops Even One in round 1 by technical knockout! The finish: hook."
    running = Bout({"hand_speed": 8}, tko="one-each").swings(5, 0, 0, 0, 0, 0).swing(5, then=[3]).told
    assert running[-2].endswith("Down in two rounds running: it is waved off.")


def test_the_fight_report():
    view = Bout({"hand_speed": 8}, {"chin": 1}, rounds=2).swings(0, 1, 6, 0, 0, 0, 0, 2, 0, 0, 0, 0).view
    assert fight_report(view, NAMES).splitlines() == [
        "Ring Doctors: Odd One (Ada) vs Even One (Bo), over 2 rounds",
        "It goes the distance, and Odd One takes the decision, 5 damage to 3.",
        "",
        "Damage by round, Odd One first:",
        "Round 1: 5-1. Even One down in segment 3.",
        "Round 2: 0-2.",
        "",
        "Odd One: 6 hits from 36, 5 damage dealt, 1 knockdown scored, 57 of 60 Heart left.",
        "Even One: 3 hits from 12, 3 damage dealt, 0 knockdowns scored, 55 of 60 Heart left.",
    ]
