from collections import Counter

import pytest

from engines.core.chance import RecordedChance, SeededChance, commitment
from engines.core.errors import ChanceError

DIE = range(1, 7)


def roll(chance, dice):
    return [chance.pick(DIE) for _ in range(dice)]


def test_a_seed_gives_the_same_draws_in_every_version():
    # HMAC-SHA256 of "0", "1" and so on under the key "seed", modulo 6, plus 1. The digests are from openssl.
    assert roll(SeededChance("seed"), 6) == [2, 6, 6, 5, 5, 2]


def test_a_draw_depends_on_its_number_and_not_on_how_entries_split_the_draws():
    assert roll(SeededChance("seed"), 7) + roll(SeededChance("seed", 7), 13) == roll(SeededChance("seed"), 20)
    assert roll(SeededChance("other"), 20) != roll(SeededChance("seed"), 20)


def test_the_die_is_fair():
    counts = Counter(roll(SeededChance("seed"), 6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in DIE)
    assert chi_squared < 20.5  # One fair die in a thousand does worse.


def test_what_was_drawn_replays():
    live = SeededChance("seed")
    picks = [live.pick(DIE), live.pick(["HUG", "SEIZE"])]
    replay = RecordedChance(live.drawn)
    assert [replay.pick(DIE), replay.pick(["HUG", "SEIZE"])] == picks == live.drawn
    replay.finish()


@pytest.mark.parametrize(
    ("recorded", "message"),
    [
        ([1], "missing: value 2 should be one of 1, 2, 3, 4, 5, 6"),
        ([1, 7], "value 2 is impossible: 7 is not one of"),
        (["1", 2], 'value 1 is impossible: "1" is not one of'),
    ],
)
def test_recorded_chance_must_be_there_and_possible(recorded, message):
    with pytest.raises(ChanceError, match=message):
        roll(RecordedChance(recorded), 2)


def test_recorded_chance_must_all_be_used():
    chance = RecordedChance([1, 2, 3])
    roll(chance, 1)
    with pytest.raises(ChanceError, match=r"spare.*: 2, 3"):
        chance.finish()


def test_the_commitment_is_the_sha_256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
