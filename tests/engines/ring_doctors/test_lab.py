import json
import pickle
from statistics import mean, stdev

import pytest

from engines.core.estimates import Estimate, wilson
from engines.core.record import read_record, write_record
from engines.core.view import PUBLIC
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import Tally, run_bouts, sample_bout

OPTIONS = BoutOptions(rounds=6, knockdown_hits=4)


def test_chunks_add_up_to_the_whole_run_across_processes():
    chunks = [pickle.loads(pickle.dumps(run_bouts(OPTIONS, "s", numbers))) for numbers in (range(7), range(7, 20))]
    assert sum(chunks, Tally.empty(OPTIONS)) == run_bouts(OPTIONS, "s", range(20)) != run_bouts(OPTIONS, "t", range(20))


def test_tallies_of_different_lengths_do_not_add():
    with pytest.raises(ValueError, match="different lengths"):
        Tally.empty(OPTIONS) + Tally.empty(BoutOptions())


def test_a_tally_counts_what_its_bouts_records_replay_to():
    records = [read_record(json.dumps(write_record(sample_bout(OPTIONS, "s", number)))) for number in range(30)]
    views = [list(record.play())[-1].view(PUBLIC) for record in records]
    tally = run_bouts(OPTIONS, "s", range(30))
    assert tally.wins == [wilson(sum(view.outcome.winners == (seat,) for view in views), 30) for seat in (0, 1)]
    assert tally.reasons["ko"] == wilson(sum(view.outcome.reason == "ko" for view in views), 30)
    stops = [view.round for view in views if view.ending.finish]
    assert tally.stopped_in_round == [wilson(stops.count(number), 30) for number in range(1, 7)]
    assert tally.stopped_early == wilson(sum(number <= 3 for number in stops), 30)
    assert tally.went_the_distance == wilson(30 - len(stops), 30)
    downs, estimate = [sum(view.knockdowns) for view in views], tally.knockdowns_per_bout
    assert (estimate.value, estimate.high) == pytest.approx(
        (mean(downs), mean(downs) + 1.96 * stdev(downs) / 30**0.5), 1e-4
    )


@pytest.mark.parametrize(
    ("count", "total", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (0, 0, 0, 1)]
)
def test_wilson_intervals(count, total, low, high):
    share = wilson(count, total)
    assert (share.low, share.high) == pytest.approx((low, high), abs=1e-4)


def test_an_empty_tally_can_be_shown():
    assert Tally.empty(OPTIONS).knockdowns_per_bout == Estimate(0, 0, 0)
