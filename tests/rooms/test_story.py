"""A room's state holds its story as events, and a narrator words it."""

from app.rooms import events, fold
from app.rooms.narrator import Narrator
from engines.core.text import isolated
from engines.oxing_ring import GAME

NAMES = {"a": "Ada", "b": "Bo", "c": "Cy"}


def after(room, *happened):
    for event in happened:
        room = fold.after(room, event, 0, NAMES)
    return room


def bids(*seats):
    return [events.Played(seat, {"type": "bid", "force": 1 + seat}) for seat in seats]


def started():
    room = fold.opened("ROOMCODE", events.Opened("WATCH", GAME.key, 2, {}, "a"))
    return after(room, *map(events.Met, NAMES), events.Sat(0, "a"), events.Sat(1, "b"), events.Started("seed", ()))


def credits(lines):
    return [line.names for line in lines if line.event]


def pair(*names):
    return tuple(map(isolated, names))


def test_a_move_stays_with_whoever_made_it_when_the_seat_changes_hands():
    room = after(started(), *bids(0, 1), *bids(1), events.SeatTaken(1, "c"), *bids(0), *bids(0, 1))
    assert credits(Narrator().lines(room)) == [pair("Ada", "Bo"), pair("Ada", "Bo"), pair("Ada", "Cy")]


def test_lines_read_the_same_whenever_they_are_worded_though_a_namesake_comes():
    follower, room = Narrator(), started()
    for event in (*bids(0, 1), events.Muted("b", True), events.CastRenamed("c", "Bo"), *bids(0, 1)):
        room = after(room, event)
        follower.lines(room)
    assert credits(follower.lines(room)) == [pair("Ada", "Bo"), pair("Ada", "Bo (2)")]
    assert Narrator().lines(room) == follower.lines(room)


def test_a_narrator_can_start_in_the_middle():
    before = after(started(), *bids(0, 1))
    room = after(before, events.Met("d"), events.Muted("d", True), *bids(0, 1))
    assert Narrator(since=before).lines(room) == Narrator().lines(room)[1:]


def test_each_line_is_worded_once_and_only_when_it_is_asked_for(monkeypatch):
    told = []
    monkeypatch.setattr(type(GAME), "tell", lambda game, event, names: told.append(event) or "Told.")
    narrator, room = Narrator(), after(started(), *bids(0, 1))
    assert told == []
    (first,) = narrator.lines(room)
    room = after(room, events.Met("d"), *bids(0, 1))
    lines = narrator.lines(room)
    assert lines[0] is first
    assert narrator.lines(room) is lines
    assert len(told) == len(lines) == 2


def test_the_story_keeps_none_of_the_links_that_the_room_had():
    room = after(started(), *(events.CommentatorInvited(f"link {number}") for number in range(50)))
    assert len(Narrator().lines(room)) == 50
    assert repr(room.play.story).count("link 0") == 1
