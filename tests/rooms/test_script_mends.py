"""What a failure and its mending do to the move that met the fault, and what a mend can tell its host."""

import pytest

from app.limits import rates
from app.rooms import allowances
from app.scripts.sandbox import Sandbox
from engines.core.scripts import script_digest
from tests.games.house_game.script_forms import DIVIDES, failed
from tests.support.clients import ok, refused
from tests.support.scripts import command, script, scripted, submit

OTHER_PAST = DIVIDES.replace("Go.", "Stop.")
MISSPELT = script(
    """
    def at_most_five(player, bid):
        if bid > 5:
            return f"Only up to {limit}."


    bids = ask_all(players, number("Bid", 1, 9), title="Bids", check=at_most_five, default=0)
    finish([], points=bids)
    """
)
SPELT = MISSPELT.replace("{limit}", "5")


def runs_from_now(monkeypatch):
    """Returns a list that gains the arguments of each trip to the sandbox."""
    ran, run = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda *given, **named: ran.append(given) or run(*given, **named))
    return ran


@pytest.mark.one_node
async def test_a_mend_that_could_not_be_logged_is_never_run_on_the_secrets(server, monkeypatch):
    room = await failed(server)
    ran = runs_from_now(monkeypatch)
    monkeypatch.setattr(server.site.limits, "is_empty", lambda rate, who: rate is rates.WRITING)
    refused(await command(room.host, room, "mend-script", script=OTHER_PAST + "#" * 1000), 429)
    assert ran == []


async def test_a_mend_that_has_met_the_secrets_is_logged_whatever_its_refusal_costs(server, monkeypatch):
    room = await failed(server)
    ran = runs_from_now(monkeypatch)
    # The refusal is made to cost more than the mend, of which the allowance has room for just one.
    monkeypatch.setattr(allowances, "size_of_events", lambda logged: 2000 if logged[0].action.get("refusal") else 1000)
    monkeypatch.setattr(allowances, "DEALER_BYTES", 1000)
    table = ok(await command(room.host, room, "mend-script", script=OTHER_PAST))
    assert table["view"]["script"]["refused"] == [script_digest(OTHER_PAST)]
    ran.clear()
    refused(await command(room.host, room, "mend-script", script=OTHER_PAST), 409)
    assert ran == []


@pytest.mark.parametrize("is_last", [False, True])
async def test_an_answer_whose_check_failed_is_asked_again_if_the_mended_check_refuses_it(live, is_last):
    room = await scripted(live, MISSPELT, 2)
    ada, bo = room.people
    if is_last:
        ok(await ada.act(room, submit(2)))
    assert ok(await bo.act(room, submit(9)))["paused"]
    assert ok(await command(ada, room, "mend-script", script=SPELT))["accepted"]
    if not is_last:
        ok(await ada.act(room, submit(2)))
    await live.reload(room)
    table = await bo.table(room)
    assert (table["awaited"], table["view"]["my_notes"]) == ([1], ["Only up to 5."])
    refused(await bo.act(room, submit(9)), 422)
    assert ok(await bo.act(room, submit(4)))["view"]["outcome"]["points"] == [2, 4]


async def test_an_answer_whose_check_failed_counts_if_the_mended_check_accepts_it(server):
    room = await scripted(server, MISSPELT, 2)
    ada, bo = room.people
    ok(await bo.act(room, submit(9)))
    ok(await command(ada, room, "mend-script", script=SPELT.replace("bid > 5", "bid > 9")))
    assert ok(await ada.act(room, submit(2)))["view"]["outcome"]["points"] == [2, 9]
