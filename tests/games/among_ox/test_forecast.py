"""What a viewer is told that tokens would score."""

from engines.core.view import DEALER, PUBLIC
from tests.engines.among_ox.polus import Polus


def test_tokens_on_the_map_are_worth_what_they_would_score_now():
    polus = Polus().play("HUG0 SEIZE0 GATEKEEP1", "SEIZE0 INVEST1 ASSORT0")
    assert polus.public.worth_now == ((2, 0, 5, 2), (8, 1), (), (), (), ())


def test_a_laze_changes_the_points_only_for_those_who_know_of_it():
    match = Polus().play("HUG0 HUG0>SEIZE HUG1").match
    assert [match.view(viewer).worth_now[0] for viewer in (0, DEALER, 1, PUBLIC)] == [None, None, (1, 5), (1, 5)]


def test_only_a_known_failure_lowers_an_invest():
    plans = "HUG0 HUG0>HUG INVEST1", "HUG0 HUG0 HUG2"
    secret, announced = Polus(2).play(*plans), Polus(2, announce=True).play(*plans)
    assert [seen.worth_now[1] for seen in (secret.public, secret.dealer, announced.public)] == [(2,), (1,), (1,)]


def test_a_forecast_has_each_lot_of_the_hand():
    polus = Polus().play("REBUKE0 HUG0 HUG1").send("swap", seats=[0, 1]).send("draw", ["SEIZE", "HUG"])
    rebuked, plain = polus.match.view(1).my_forecast.points[:2]
    assert rebuked == {"S": (5,), "H": (2,), "L": (-3,), "HS": (2, 5), "HL": (2, -3), "LS": (-3, 5)}
    assert [key for key, points in plain.items() if points is None] == ["L", "HL", "LS"]


def test_the_latest_tasks_are_all_those_of_one_placement():
    polus = Polus(2, 2, 2).play("HUG0 HUG0 HUG1", "HUG1 HUG2 HUG2", "HUG3 HUG3 HUG3")
    assert [task.number for task in polus.public.latest_tasks] == [2, 3]
