from random import Random

import pytest

from engines.oxing_ring import GAME
from tests.engines.bot_match import bot_match
from tests.engines.oxing_ring.duel import start

OPTIONS = GAME.read_options({}, 2)


def test_random_tries_every_legal_force_and_no_other():
    view, mind = start(stamina=(2, 40)).view(0), Random(1)
    assert {GAME.bots["random"](view, mind).force for _ in range(50)} == {0, 1, 2}


@pytest.mark.parametrize(("seat", "bots"), [(0, ["casual", "random"]), (1, ["random", "casual"])])
def test_casual_beats_random_from_either_seat(seat, bots):
    winners = [bot_match(GAME, OPTIONS, bots, str(seed))[1].outcome.winners for seed in range(100)]
    assert winners.count((seat,)) > 60


def test_a_seed_decides_a_bot_match_and_its_record_replays():
    record, end = bot_match(GAME, OPTIONS, ["casual", "random"], "one")
    assert bot_match(GAME, OPTIONS, ["casual", "random"], "one")[0] == record
    assert bot_match(GAME, OPTIONS, ["casual", "random"], "two")[0].steps != record.steps
    assert list(record.play())[-1] == end
