"""Short runs of `make chaos`, and proof that its checks notice each kind of loss."""

from copy import copy, deepcopy
from itertools import islice

import asyncpg
import pytest
from msgspec.structs import replace

from app.rooms import events
from app.seasons.events import Entered
from engines.season.entries import DuelEnded
from tests.chaos import nodes, pair
from tests.chaos.checks import broken_promises, read_stored
from tests.chaos.nodes import Nodes
from tests.chaos.notes import SEASON
from tests.chaos.pair import Pair
from tests.chaos.players import TABLES
from tests.chaos.run import check, run, schedule
from tests.chaos.scripted import SCRIPTED, is_step


@pytest.mark.parametrize("layout", [nodes, pair])
def test_the_seed_decides_the_faults_and_a_long_run_has_every_kind(layout):
    first, again, other = ([*islice(schedule(layout.KILLS, layout.OTHERS, seed), 600)] for seed in (1, 1, 2))
    assert first == again != other
    assert set(first) == {*layout.KILLS, *layout.OTHERS} - {None}


async def test_one_server_loses_nothing(tmp_path, postgres, postgres_url):
    faults = (
        Pair.lose_an_answer_and_leave_the_lock_held,
        Pair.lose_a_write,
        Pair.crash_database,
        Pair.kill_between_commit_and_answer,
    )
    async with pair.started(tmp_path, postgres, postgres_url) as cluster:
        assert await run(cluster, faults, seed=1, tables=[TABLES[3]._replace(dozing=0)] * 3, has_season=False) == []
    assert await check(cluster, postgres_url) == []


# One test, so that the run is not repeated in each test process.
async def test_three_nodes_lose_nothing_and_the_checks_would_notice_if_they_did(tmp_path, postgres, postgres_url, nats):
    faults = Nodes.kill_between_commit_and_answer, Nodes.restart_nats, Nodes.kill_two
    async with nodes.started(tmp_path, postgres, postgres_url, nats) as cluster:
        assert await run(cluster, faults, seed=1, tables=(TABLES[0], TABLES[2], TABLES[5]._replace(dozing=0))) == []
    assert await check(cluster, postgres_url) == []
    assert cluster.counts["clocks that ran out"]

    connection, found = await asyncpg.connect(postgres_url), {}
    for game in ("among-ox", SCRIPTED, SEASON):
        key, notes = next(each for each in cluster.notes.items() if each[1].game == game)
        found[game] = notes, await read_stored(connection, key, game == SEASON)
    await connection.close()

    for game, tamper, complaint in (
        ("among-ox", drop_the_end, "did not finish"),
        ("among-ox", drop_the_end, "that the log does not lead to"),
        ("among-ox", alter_a_move, "stored as another"),
        (SCRIPTED, drop_the_last_step, "do not follow"),
        (SCRIPTED, roll_again, "do not follow"),
        (SEASON, drop_a_command, "stored 0 times"),
        (SEASON, double_a_command, "stored 2 times"),
        (SEASON, refuse_a_stored_command, "refused command"),
        ("among-ox", show_an_old_view, "after a later one"),
        (SEASON, show_an_old_view, "after a later one"),
        (SEASON, drop_the_final, "posted 0 times"),
        (SEASON, post_the_other_winner, "is not its room's"),
        (SEASON, mint_a_garnet, "is due"),
    ):
        notes, stored = deepcopy(found[game][0]), copy(found[game][1])
        stored.log, stored.commands = list(stored.log), list(stored.commands)
        tamper(notes, stored)
        if not any(complaint in problem for problem in broken_promises(notes, stored)):
            pytest.fail(f"{tamper.__name__} went unnoticed")


def drop_the_end(notes, stored):
    del stored.log[max(at for at, event in enumerate(stored.log) if isinstance(event, events.Played)) :]


def drop_the_last_step(notes, stored):
    del stored.log[max(at for at, event in enumerate(stored.log) if is_step(event)) :]


def roll_again(notes, stored):
    at = max(at for at, event in enumerate(stored.log) if is_step(event))
    stored.log[at] = deepcopy(stored.log[at])
    stored.log[at].action["moves"][0]["text"] += "0"


def alter_a_move(notes, stored):
    notes.acknowledged[next(id for id in notes.acknowledged if id.startswith("move"))] = (0, {"type": "resign"})


def drop_a_command(notes, stored):
    del stored.commands[0]


def double_a_command(notes, stored):
    stored.commands.append(stored.commands[-1])


def refuse_a_stored_command(notes, stored):
    notes.refused.add(stored.commands[0][0])


def show_an_old_view(notes, stored):
    # The season's host, or a seat, asks before anything has happened and after everything has.
    seen = notes.seen["host" if notes.game == SEASON else 0, "asking"]
    seen.append(seen[0])


def _final(stored):
    return max(at for at, event in enumerate(stored.log) if isinstance(getattr(event, "entry", None), DuelEnded))


def drop_the_final(notes, stored):
    del stored.log[_final(stored) :]


def post_the_other_winner(notes, stored):
    result = stored.log[at := _final(stored)].entry
    # The loser of the Death Match has no garnets left, and every finalist has some.
    loser = next(player for player, (left, _) in notes.garnets.items() if left and player != result.winner)
    stored.log[at:] = [Entered(replace(result, winner=loser))]


def mint_a_garnet(notes, stored):
    notes.garnets[0] = tuple(garnets + 1 for garnets in notes.garnets[0])
