"""A short run of `make chaos`, and proof that its checks notice each kind of loss."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from app.rooms import events
from tests.chaos.checks import broken_promises
from tests.chaos.cluster import Cluster
from tests.chaos.run import KILLS, OTHERS, run, schedule

SHORT = (
    Cluster.lose_a_commits_answer,
    Cluster.lose_an_answer_and_leave_the_lock_held,
    Cluster.lose_a_write,
    Cluster.stop_database,
    Cluster.crash_database,
    Cluster.kill_between_commit_and_answer,
    Cluster.upgrade,
)


def test_the_seed_decides_the_faults_and_a_long_run_has_every_kind():
    faults = schedule(100, seed=1)
    assert faults == schedule(100, seed=1) != schedule(100, seed=2)
    assert sum(fault in KILLS for fault in faults) == 100
    assert set(faults) == {*KILLS, *OTHERS}


# One test, so that the run is not repeated in each test process.
async def test_nothing_is_lost_and_the_checks_would_notice_if_it_were(tmp_path, postgres, postgres_url):
    outcome = await run(tmp_path, postgres, postgres_url, SHORT, seed=1)
    assert outcome.problems == []
    assert {match.game for match in outcome.notes.values()} == {"oxing-ring", "among-ox", "ring-doctors"}

    for tamper, complaint in (
        (drop_the_end, "did not finish"),
        (drop_the_end, "that the log does not lead to"),
        (drop_a_move, "in the log 0 times"),
        (double_a_move, "in the log 2 times"),
        (alter_a_move, "stored as another"),
        (refuse_a_stored_move, "refused action"),
        (show_an_old_view, "after a later one"),
    ):
        code = next(code for code, match in outcome.notes.items() if match.game == "among-ox")
        notes, log = deepcopy(outcome.notes[code]), list(outcome.logs[code])
        first, second, *_ = [at for at, event in enumerate(log) if isinstance(event, events.Played) and event.id]
        tamper(notes, log, first, second)
        if not any(complaint in problem for problem in broken_promises({code: notes}, {code: log})):
            pytest.fail(f"{tamper.__name__} went unnoticed")


def drop_the_end(notes, log, *_):
    del log[max(at for at, event in enumerate(log) if isinstance(event, events.Played)) :]


def drop_a_move(notes, log, first, _):
    del log[first:]


def double_a_move(notes, log, first, second):
    log[second] = replace(log[second], id=log[first].id)


def alter_a_move(notes, log, first, _):
    notes.acknowledged[log[first].id] = (log[first].seat, {"type": "resign"})


def refuse_a_stored_move(notes, log, first, _):
    notes.refused.add(log[first].id)


def show_an_old_view(notes, *_):
    seen = notes.seen[0, "asking"]
    seen.append(seen[0])
