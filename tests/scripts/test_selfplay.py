import json

import pytest

from app.scripts.rebuilding import rebuilt
from app.scripts.running import RunningScript
from app.scripts.shares import Owner
from engines.core.fairness import verify
from engines.core.record import read_record, write_record
from tests.support.scripts import EVERYTHING, example


@pytest.mark.parametrize("source", [example("greedy"), EVERYTHING], ids=["greedy", "everything"])
@pytest.mark.parametrize("seed", "abc")
async def test_bots_play_a_match_whose_record_needs_no_script_and_rebuilds_it(sandbox, begin, source, seed):
    played = await begin(source, 4, seed)
    await played.play_out(["casual", "random"] * 2)
    record = read_record(json.dumps(write_record(played.record())))
    assert verify(record).outcome == played.match.outcome
    script = await rebuilt(RunningScript(sandbox, Owner(), source), next(record.play()), record.steps)
    assert (script.steps, script.report.has_finished) == (played.script.steps, True)
