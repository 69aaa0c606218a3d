"""A step of a replay costs the same however long the match is."""

import gc
import json
import sys
from pathlib import Path

import pytest

from app.replays.store import CACHE_KILOBYTES
from engines.core.match import Match
from engines.core.record import read_record
from engines.core.replay import CHECKPOINT_EVERY, MOST_STORY_LINES, Replay
from engines.core.view import DEALER, PUBLIC
from tests.replays.long_records import mulligans, notes

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture(scope="module")
def longest():
    return Replay(mulligans(999))


def work(replay):
    """The most Python lines that any of the last steps runs."""
    last, counts = replay.last_step(DEALER), []

    def trace(frame, event, argument):
        counts[-1] += 1
        return trace

    before = sys.gettrace()
    for step in range(last - CHECKPOINT_EVERY, last + 1):
        counts.append(0)
        sys.settrace(trace)
        try:
            replay.moment(DEALER, step)
        finally:
            sys.settrace(before)
    return max(counts)


@pytest.mark.parametrize("viewer", [PUBLIC, 0, DEALER])
@pytest.mark.parametrize("game", ["oxing-ring", "among-ox", "ring-doctors"])
def test_the_steps_are_the_views_that_differ(game, viewer):
    record = read_record((FIXTURES / f"{game}.json").read_bytes())
    replay = Replay(record)
    stepped = [replay.moment(viewer, step).view for step in range(replay.last_step(viewer) + 1)]
    assert list(dict.fromkeys(stepped)) == list(dict.fromkeys(match.view(viewer) for match in record.play()))


def test_ten_times_the_mulligans_take_no_more_work_a_step(longest):
    assert work(longest) < 1.2 * work(Replay(mulligans(99)))


def test_ten_times_the_notes_take_no_more_work_a_step():
    assert work(Replay(notes(11_988))) < 1.2 * work(Replay(notes(1_188)))


def test_only_checkpoints_are_kept():
    def matches_alive():
        gc.collect()
        return sum(type(each) is Match for each in gc.get_objects())

    record = mulligans(99)
    before = matches_alive()
    replay = Replay(record)
    replay.last_step(DEALER)
    assert matches_alive() - before <= len(record.steps) // CHECKPOINT_EVERY + 1


def test_the_longest_match_leaves_room_in_the_cache(longest):
    assert longest.weight < CACHE_KILOBYTES / 4


def test_a_moment_has_only_the_end_of_a_long_story():
    story = Replay(notes(1500)).moment(PUBLIC, 1400).story
    assert [line.text for line in story] == [str(number) for number in range(1400 - MOST_STORY_LINES, 1400)]


def test_a_secret_step_tells_the_secret(longest):
    (line,) = longest.moment(DEALER, 1500).latest
    assert line.text.endswith("after 498 mulligans.")


@pytest.mark.parametrize("viewer", [PUBLIC, 0, DEALER])
@pytest.mark.parametrize("game", ["oxing-ring", "among-ox", "ring-doctors"])
def test_each_line_of_the_story_is_the_caption_of_one_step(game, viewer):
    replay = Replay(read_record((FIXTURES / f"{game}.json").read_bytes()))
    captions = [line for step in range(replay.last_step(viewer) + 1) for line in replay.moment(viewer, step).latest]
    assert [line for line in captions if line.event] == replay.events


def test_a_step_with_nothing_to_tell_says_who_is_to_move():
    bid = {"seat": 0, "action": {"type": "bid", "force": 1}}
    record = {"format": 1, "game": "oxing-ring", "seats": [{"name": "Ada"}, {"name": "Bo"}], "entries": [bid]}
    (line,) = Replay(read_record(json.dumps(record))).moment(PUBLIC, 1).latest
    assert line.text == "Waiting for Bo."
