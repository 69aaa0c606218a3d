import asyncio

import pytest

from app.runtime import broadcast
from app.runtime.broadcast import Broadcast, Format
from app.runtime.commands import Sender
from tests.support.clients import ok
from tests.support.scripts import script, scripted, submit


class Source:
    def __init__(self):
        self.version, self.seats = 0, {"ada": "first", "bo": "second", "cy": "third"}

    def audience(self, sender):
        return self.seats[sender.person]

    def views(self, audience):
        while True:
            yield f"{audience} {self.version}"

    def roles(self):
        return dict(self.seats)


class Plain(Format):
    def draw(self, view):
        return view


class Follower:
    def __init__(self):
        self.frames = []

    def send(self, frame):
        self.frames.append(frame)


@pytest.fixture(autouse=True)
def _each_slice_draws_one_audience(monkeypatch):
    monkeypatch.setattr(broadcast, "SLICE_SECONDS", -1)


def followed():
    source, sent = Source(), Broadcast()
    followers = [Follower() for _ in source.seats]
    for person, follower in zip(source.seats, followers, strict=True):
        sent.add(source, follower, Sender(person), Plain)
    source.version = 1
    return source, sent, followers


def test_a_change_is_drawn_for_everyone_at_once_unless_it_is_in_slices():
    source, sent, followers = followed()
    sent.publish(source)
    assert [follower.frames[1:] for follower in followers] == [["first 1"], ["second 1"], ["third 1"]]
    assert not sent.is_behind


def test_those_left_behind_come_first_and_are_sent_things_as_they_now_stand():
    source, sent, followers = followed()
    sent.publish(source, in_slices=True)
    source.version = 2
    sent.publish(source)
    assert [follower.frames[1:] for follower in followers] == [["first 1"], ["second 2"], []]
    while sent.is_behind:
        sent.catch_up(source)
    assert [follower.frames[-1] for follower in followers] == ["first 2", "second 2", "third 2"]


def test_someone_who_loses_their_seat_between_slices_is_sent_no_more_of_it():
    source, sent, (_, bo, _) = followed()
    sent.publish(source, in_slices=True)
    source.seats["bo"] = "public"
    while sent.is_behind:
        sent.catch_up(source)
    assert bo.frames == ["second 0", "public 1"]


async def test_a_scripts_step_gives_way_between_audiences_and_is_answered_once_all_have_it(live):
    body = """
        ask(players[0], number("Go", 1, 1))
        for p in players:
            tell(p, f"Secret {p.seat}")
        wait()
        """
    room = await scripted(live, script(body))
    pages = [await person.page(room) for person in room.people]
    sent, was_behind = live.site.rooms.loaded[room.code].broadcast, []
    # This runs when the event loop is next free.
    loop = asyncio.get_running_loop()
    live.site.rooms.listeners.append(lambda *states: loop.call_soon(lambda: was_behind.append(sent.is_behind)))
    ok(await room.people[0].act(room, submit(1)))
    assert was_behind == [True]
    for seat, page in enumerate(pages):
        assert f"Secret {seat}" in await page.fresh()
