"""The rulebook, top to bottom."""

import pytest

from engines.core.errors import IllegalActionError, OptionsError
from engines.core.match import Abandon
from engines.core.view import DEALER, PUBLIC, Turn, as_json
from engines.oxing_ring import GAME
from tests.engines.oxing_ring.duel import act, bid, play, start


def seen(match, *keys):
    view = as_json(match.view(PUBLIC))
    return {key: view[key] for key in keys}


def won(seat, reason):
    return {"winners": [seat], "reason": reason}


ABANDONED = {"winners": [], "reason": "abandoned"}

# A name, the position before, the turns, and what the public view holds afterwards.
CASES = [
    ("stamina never passes 40", {"stamina": (37, 40)}, "10", {"stamina": [40, 40]}),
    ("stamina stops at 0", {"stamina": (9, 2)}, "32", {"stamina": [9, 0]}),
    ("a late player bids 0", {}, "2-", {"position": 2, "stamina": [38, 40]}),
    ("a late player can be fouled", {}, "-3", {"fouls": [0, 1]}),
    ("the edge is still on the ring", {}, "20 10", {"position": 3, "wins": [0, 0], "round": 1}),
    ("pushed off", {"position": 3}, "21", {"wins": [1, 0], "position": 0, "round": 2, "stamina": [40, 37]}),
    ("pushed well off", {"position": 3}, "31", {"wins": [1, 0], "position": 0}),
    ("pushed back from the edge", {"position": 3}, "02", {"wins": [0, 0], "position": 1}),
    ("a foul wins nobody the round", {"position": 3}, "30", {"wins": [0, 0], "fouls": [1, 0], "position": 0}),
    ("a foul starts a new round", {"position": -1, "tie_streak": 2}, "30", {"round": 2, "tie_streak": 0}),
    ("two ties are not enough", {"position": 1}, "22 22", {"tie_streak": 2, "wins": [0, 0]}),
    ("any three ties win", {"position": 1}, "11 33 00", {"wins": [1, 0], "position": 0, "tie_streak": 0, "round": 2}),
    ("timeouts are ties too", {"position": 2}, "-- 0- --", {"wins": [1, 0]}),
    ("ties in the middle only cost", {}, "11 22 33 11", {"tie_streak": 0, "round": 1, "stamina": [33, 33]}),
    ("ties in the middle are not saved up", {}, "11 11 21 11", {"tie_streak": 1, "wins": [0, 0]}),
    ("a push breaks the streak", {"position": 1}, "00 00 21 00 00", {"tie_streak": 2, "wins": [0, 0]}),
    ("three rounds", {}, "20 20 " * 3, {"outcome": won(0, "rounds"), "wins": [3, 0], "round": 3}),
    ("three fouls", {}, "30 30 30", {"outcome": won(1, "fouls"), "fouls": [3, 0], "round": 3}),
    ("nine rounds", {}, "20 20 02 02 30 03 " * 2 + "20 20", {"outcome": won(0, "rounds"), "round": 9}),
    ("no stamina", {"stamina": (2, 30)}, "20", {"outcome": won(1, "stamina")}),
    (
        "a third round wins even with no stamina",
        {"position": 2, "wins": (2, 0), "stamina": (2, 30)},
        "20",
        {"outcome": won(0, "rounds"), "stamina": [0, 30]},
    ),
    (
        "a lesser round does not",
        {"position": 2, "wins": (1, 0), "stamina": (2, 30)},
        "20",
        {"outcome": won(1, "stamina"), "wins": [2, 0], "round": 1},
    ),
    ("fouls come before stamina", {"fouls": (2, 0), "stamina": (3, 9)}, "30", {"outcome": won(1, "fouls")}),
    (
        "both spent play on from where they stand",
        {"position": 2, "tie_streak": 1, "stamina": (2, 2)},
        "22",
        {"outcome": None, "stamina": [10, 10], "position": 2, "tie_streak": 2, "round": 1},
    ),
    ("both spent by a push", {"stamina": (3, 1)}, "31", {"outcome": None, "stamina": [10, 10], "position": 2}),
    (
        "both spent as a round ends",
        {"position": 1, "tie_streak": 2, "stamina": (1, 1)},
        "11",
        {"outcome": None, "stamina": [10, 10], "wins": [1, 0], "round": 2},
    ),
    (
        "a third round comes before a second wind",
        {"position": 1, "tie_streak": 2, "wins": (2, 2), "stamina": (1, 1)},
        "11",
        {"outcome": won(0, "rounds"), "stamina": [0, 0]},
    ),
    ("four idle turns", {}, "-- " * 4, {"outcome": None}),
    ("five idle turns", {}, "-- " * 5, {"outcome": ABANDONED}),
    ("one bid restarts the idle count", {}, "-- " * 4 + "0- " + "-- " * 4, {"outcome": None}),
    ("idling can lose", {"position": 1, "wins": (2, 0)}, "-- -- --", {"outcome": won(0, "rounds")}),
    ("499 turns", {}, "00 " * 499, {"outcome": None}),
    ("500 turns", {}, "00 " * 500, {"outcome": ABANDONED}),
    ("a win on turn 500 stands", {"turn": 500, "position": 3, "wins": (2, 0)}, "10", {"outcome": won(0, "rounds")}),
]


def mirrored(fields):
    """The same position or view with the seats exchanged."""
    other = {key: value[::-1] if isinstance(value, list | tuple) else value for key, value in fields.items()}
    if "position" in fields:
        other["position"] = -fields["position"]
    if outcome := fields.get("outcome"):
        other["outcome"] = outcome | {"winners": [1 - seat for seat in outcome["winners"]]}
    return other


def check_both_ways(before, turns, expected):
    assert seen(play(turns, **before), *expected) == expected
    exchanged = " ".join(turn[::-1] for turn in turns.split())
    assert seen(play(exchanged, **mirrored(before)), *expected) == mirrored(expected)


def test_the_opening():
    assert as_json(start().view(PUBLIC)) == {
        "round": 1,
        "position": 0,
        "tie_streak": 0,
        "stamina": [40, 40],
        "wins": [0, 0],
        "fouls": [0, 0],
        "has_bid": [False, False],
        "outcome": None,
        "history": [],
    }


@pytest.mark.parametrize(
    ("bids", "stamina", "position", "fouls"),
    [
        ("00", [20, 20], 0, 0),
        ("11", [19, 19], 0, 0),
        ("22", [18, 18], 0, 0),
        ("33", [17, 17], 0, 0),
        ("10", [25, 20], 1, 0),
        ("20", [18, 20], 2, 0),
        ("30", [17, 20], 0, 1),
        ("21", [20, 17], 1, 0),
        ("31", [17, 19], 2, 0),
        ("32", [20, 15], 1, 0),
    ],
)
def test_the_payoff_table(bids, stamina, position, fouls):
    check_both_ways({"stamina": (20, 20)}, bids, {"stamina": stamina, "position": position, "fouls": [fouls, 0]})


@pytest.mark.parametrize(("before", "turns", "expected"), [pytest.param(*case, id=name) for name, *case in CASES])
def test_rule(before, turns, expected):
    check_both_ways(before, turns, expected)


def test_a_bid_is_final():
    with pytest.raises(IllegalActionError, match="already bid 0"):
        bid(bid(start(), 1, 0), 1, 2)


@pytest.mark.parametrize("stamina", [1, 2])
def test_nobody_bids_more_than_they_have(stamina):
    match = start(stamina=(40, stamina))
    assert match.view(1).legal_forces == tuple(range(stamina + 1))
    assert bid(match, 1, stamina).view(1).my_bid == stamina
    with pytest.raises(IllegalActionError, match=f"only {stamina} stamina"):
        bid(match, 1, stamina + 1)


@pytest.mark.parametrize("force", [-1, 4, 1.5, "2", True, None])
def test_a_force_is_a_whole_number_from_0_to_3(force):
    with pytest.raises(IllegalActionError, match="force"):
        bid(start(), 0, force)


def test_both_bids_share_a_turn_and_their_order_does_not_matter():
    first = bid(start(), 1, 2)
    second = bid(first, 0, 1)
    assert [start().turn, first.turn, second.turn] == [Turn(1, (0, 1)), Turn(1, (0,)), Turn(2, (0, 1))]
    assert second == play("12")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_may_resign_whether_or_not_they_have_bid(seat):
    assert seen(act(bid(start(), 0, 2), seat, type="resign"), "outcome") == {"outcome": won(1 - seat, "resigned")}


def test_the_host_can_end_the_match_with_no_winner():
    assert seen(play("20").replayed(Abandon(), []), "outcome", "position") == {"outcome": ABANDONED, "position": 2}


def test_a_pending_bid_is_known_to_its_seat_alone():
    low, high = bid(start(), 0, 0), bid(start(), 0, 3)
    assert (low.view(0).my_bid, high.view(0).my_bid, high.view(1).my_bid) == (0, 3, None)
    assert high.view(0).legal_forces == ()
    assert seen(low, "has_bid") == {"has_bid": [True, False]}
    assert [GAME.may_hold_secret(low.view(PUBLIC), seat) for seat in (0, 1)] == [True, False]
    for viewer in (1, PUBLIC, DEALER):
        assert low.view(viewer) == high.view(viewer)


def test_the_table_is_for_two_with_a_minute_on_the_clock():
    assert as_json(GAME.read_options({}, 2)) == {"turn_seconds": 60}
    with pytest.raises(OptionsError, match="for 2 seats, not 3"):
        GAME.read_options({}, 3)
