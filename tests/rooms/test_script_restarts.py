"""A script's cache is lost, or gets ahead of its log, and no step is lost or doubled."""

import pytest

from app.storage.database import NotStored
from tests.support.clients import ok, refused
from tests.support.process import server_process
from tests.support.scripts import script, scripted, submit, use

TALLY = script(
    """
    added = []


    def add(player, number):
        added.append(number)
        tell(player, f"{added}")


    offer(players, "Add", number("Number", 1, 9), then=add)
    die = roll(1000)
    tell(players[1], f"{die}")
    picks = ask_all(players, number("Pick", 1, 9))
    finish([], points={players[0]: sum(added) + sum(picks.values()), players[1]: die})
    """
)


async def test_a_server_killed_in_the_middle_of_a_round_goes_on(tmp_path):
    async with server_process(tmp_path) as server:
        room = await scripted(server, TALLY, 2)
        ada, bo = room.people
        ok(await ada.act(room, submit(1)))
        before = ok(await ada.act(room, use("Add", 2), id="once"))
        await server.kill()
        await server.start()
        assert ok(await ada.act(room, use("Add", 2), id="once"))["view"] == before["view"]
        assert ok(await ada.act(room, use("Add", 3)))["view"]["my_notes"] == ["[2]", "[2, 3]"]
        view = ok(await bo.act(room, submit(4)))["view"]
        assert view["outcome"]["points"] == [10, int(view["my_notes"][0])]


@pytest.mark.parametrize("lost", [use("Add", 9), submit(9)])
async def test_a_step_that_was_not_stored_leaves_no_trace_in_the_script(live, monkeypatch, lost):
    room = await scripted(live, TALLY, 2)
    ada, bo = room.people
    ok(await bo.act(room, submit(1)))

    async def fail(*arguments):
        raise NotStored

    with monkeypatch.context() as patch:
        patch.setattr(live.owner(room.code).journal, "append", fail)
        refused(await ada.act(room, lost), 503)
    assert ok(await ada.act(room, use("Add", 2)))["view"]["my_notes"] == ["[2]"]
    assert ok(await ada.act(room, submit(3)))["view"]["outcome"]["points"][0] == 6
