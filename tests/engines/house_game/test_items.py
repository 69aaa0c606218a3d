"""Items that are given, moved and spent, and the scoreboard."""

from random import Random

import pytest

from engines.core.errors import IllegalActionError, OptionsError
from engines.core.view import DEALER, PUBLIC, as_json
from engines.house_game import GAME, bots
from tests.engines.house_game.test_rules import table

NAMES = ("Ada", "Bo", "Cy")
TILE = {"key": "tile", "label": "Your tile", "kind": "item"}
OPENINGS = {
    "shared": {"type": "open", "round": {"title": "Play", "questions": [TILE], "reveal": "none"}},
    "private": {"type": "ask", "asked": [{"seats": [0, 1, 2], "questions": [TILE]}], "auto_close": False},
}
SHOW = {"type": "show", "panel": {"kind": "text", "title": "A", "text": "Hi"}}


def lots(**counts):
    return [{"item": item, "count": count} for item, count in counts.items()]


def holding(public=False, seats=(0, 1), **counts):
    play = table(3)
    play.deal({"type": "give-items", "items": lots(**counts), "seats": list(seats), "public": public})
    play.deal({"type": "allow-items", "give": True, "spend": True})
    return play


def held(play, seat):
    return [(stack.item, stack.count) for stack in play.match.view(seat).my_inventory]


def play_tile(play, seat, tile):
    play.send(seat, {"type": "submit", "answers": {"tile": tile}})


def told(play, viewer):
    return GAME.tell_secrets(play.match.view(viewer), NAMES)


def test_dealt_items_are_counted_with_those_that_are_given():
    play = holding(Guard=2)
    play.deal({"type": "deal", "items": ["Guard"] * 3})
    assert [held(play, seat) for seat in range(3)] == [[("Guard", 3)], [("Guard", 3)], [("Guard", 1)]]
    assert play.match.view(0).my_items == ("Guard",)


def test_a_secret_move_tells_neither_player_of_the_other():
    play = holding(Key=2)
    before = as_json(play.match.view(PUBLIC)), as_json(play.match.view(1))
    play.deal({"type": "take-items", "items": lots(Key=2), "seats": [0], "to": 2})
    assert (held(play, 0), held(play, 2)) == ([], [("Key", 2)])
    assert told(play, 0) == ["The dealer gave Ada Key \u00d72.", "The dealer took Key \u00d72 from Ada."]
    assert told(play, 2) == ["The dealer gave Cy Key \u00d72."]
    assert (as_json(play.match.view(PUBLIC)), as_json(play.match.view(1))) == before


def test_taking_from_everyone_takes_from_nobody_if_one_lacks_it():
    play = holding(Key=1)
    with pytest.raises(IllegalActionError, match="Seat 3 has no Key"):
        play.deal({"type": "take-items", "items": lots(Key=1)})
    play.deal({"type": "take-items", "items": lots(Key=1), "to": 2})
    assert [held(play, seat) for seat in range(3)] == [[], [], [("Key", 2)]]


def test_an_item_that_is_named_twice_is_not_taken_twice_over():
    with pytest.raises(IllegalActionError, match="only 1 of Key"):
        holding(Key=1).deal({"type": "take-items", "items": lots(Key=1) * 2, "seats": [0]})


def test_public_copies_stay_public_and_go_after_secret_ones():
    play = holding(public=True, Chip=2)
    play.deal({"type": "give-items", "items": lots(Chip=5), "seats": [0]})
    play.send(0, {"type": "give-item", "item": "Chip", "count": 6, "to": 2})
    public = play.match.view(PUBLIC)
    assert [[lot.count for lot in shown] for shown in public.shown_items] == [[1], [2], [1]]
    assert GAME.tell(public.history[-1], NAMES) == "Ada gave Cy Chip."
    assert held(play, 2) == [("Chip", 5), ("Chip", 1)]


def test_only_the_dealer_reads_the_note_with_a_public_item():
    play = holding(public=True, Spell=1)
    play.send(0, {"type": "spend-item", "item": "Spell", "note": "On Bo"})
    assert ["On Bo" in str(as_json(play.match.view(viewer))) for viewer in (DEALER, 1, PUBLIC)] == [True, False, False]


@pytest.mark.parametrize("action", [{"type": "spend-item"}, {"type": "give-item", "to": 2}])
def test_a_player_parts_with_an_item_once_and_only_if_the_dealer_allows(action):
    play = holding(Key=1, Role=1)
    play.deal({"type": "allow-items", "items": ["Role"]})
    with pytest.raises(IllegalActionError, match="does not let you"):
        play.send(0, action | {"item": "Role"})
    play.send(0, action | {"item": "Key"})
    with pytest.raises(IllegalActionError, match="You have no Key"):
        play.send(0, action | {"item": "Key"})
    (stack,) = play.match.view(0).my_inventory
    assert (stack.item, stack.may_give, stack.may_spend) == ("Role", False, False)


@pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)
def test_a_tile_is_held_by_an_answer_spent_at_the_close_and_never_played_again(opening):
    play = holding(Low=1, High=1)
    play.deal(opening)
    play_tile(play, 0, "Low")
    play_tile(play, 0, "High")
    for parting in ({"type": "spend-item", "item": "High"}, {"type": "give-item", "item": "High", "to": 1}):
        with pytest.raises(IllegalActionError, match="apart from what the answer"):
            play.send(0, parting)
    with pytest.raises(IllegalActionError, match="apart from what the answer"):
        play.deal({"type": "take-items", "items": lots(High=1), "seats": [0]})
    play.deal({"type": "close"})
    play.deal(opening)
    assert [play.match.view(seat).my_questions[0].options for seat in range(3)] == [("Low",), ("Low", "High"), ()]
    with pytest.raises(IllegalActionError, match="no High to spare"):
        play_tile(play, 0, "High")


@pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)
def test_only_a_player_with_no_item_may_play_nothing(opening):
    play = holding(Low=1)
    play.deal(opening)
    play_tile(play, 2, "")
    with pytest.raises(IllegalActionError, match="choose one of your items"):
        play_tile(play, 0, "")
    assert play.match.turn.awaited == (0, 1)


def test_two_questions_cannot_take_the_same_copy_and_bots_know_it():
    play = holding(Low=1, Role=1)
    asked = [TILE | {"options": ["Low"]}, TILE | {"key": "more", "options": ["Low", "High"]}]
    play.deal({"type": "open", "round": {"title": "Two", "questions": asked}})
    with pytest.raises(IllegalActionError, match="no Low to spare"):
        play.send(0, {"type": "submit", "answers": {"tile": "Low", "more": "Low"}})
    assert bots.random(play.match.view(0), Random(1)).answers == {"tile": "Low", "more": ""}


def test_an_offer_spends_its_item_at_once_but_not_one_that_an_answer_holds():
    play = holding(Low=1, High=1)
    play.deal({"type": "offer", "seats": [0], "name": "Cast", "questions": [TILE]})
    play.deal(OPENINGS["shared"])
    play_tile(play, 0, "High")
    with pytest.raises(IllegalActionError, match="no High to spare"):
        play.send(0, {"type": "use", "offer": "Cast", "answers": {"tile": "High"}})
    play.send(0, {"type": "use", "offer": "Cast", "answers": {"tile": "Low"}})
    assert held(play, 0) == [("High", 1)]


def test_a_planned_round_cannot_ask_for_items():
    with pytest.raises(OptionsError, match="at the desk"):
        GAME.read_options({"run_by": "plan", "rounds": [OPENINGS["shared"]["round"]]}, 3)


def test_the_scoreboard_follows_awards_and_rounds_until_it_is_turned_off():
    def shown():
        public = play.match.view(PUBLIC)
        return public.shown_points, public.may_have_more

    play = table(3)
    play.deal({"type": "award", "seat": 0, "points": 4})
    play.deal({"type": "scoreboard", "on": True})
    play.deal({"type": "award", "seat": 1, "points": 2, "garnets": 3})
    assert as_json(play.match.view(PUBLIC).history[-1]) == {"event": "award", "seat": 1, "points": 2, "garnets": 0}
    number = {"key": "n", "label": "Pick", "kind": "number", "min": 1, "max": 3}
    scoring = {"rule": "lowest-unique", "question": "n"}
    play.deal({"type": "open", "round": {"title": "One", "questions": [number], "scoring": scoring, "reveal": "none"}})
    play.send(2, {"type": "submit", "answers": {"n": 1}})
    play.deal({"type": "close"})
    assert shown() == ((4, 2, 1), ())
    play.deal({"type": "scoreboard", "on": False})
    play.deal({"type": "award", "seat": 2, "points": 9})
    assert shown() == ((4, 2, 1), (0, 1, 2))


@pytest.mark.parametrize(
    ("seat", "action", "announced", "reached", "to_dealer"),
    [
        (None, {"type": "give-items", "items": lots(Key=1), "seats": [2]}, False, {2}, False),
        (None, {"type": "take-items", "items": lots(Key=1), "seats": [0], "to": 1}, False, {0, 1}, False),
        (None, SHOW, True, set(), False),
        (None, SHOW | {"seats": [1]}, False, {1}, False),
        (0, {"type": "give-item", "item": "Key", "to": 2}, False, {2}, True),
        (0, {"type": "spend-item", "item": "Key"}, False, set(), True),
    ],
)
def test_news_reaches_only_those_whom_it_concerns(seat, action, announced, reached, to_dealer):
    play = holding(Key=1)
    before = play.match.state
    if seat is None:
        play.deal(action)
    else:
        play.send(seat, action)
    news = GAME.dealer_news(before, play.match.state)
    assert (news.announced, news.told, news.to_dealer) == (announced, reached, to_dealer)
