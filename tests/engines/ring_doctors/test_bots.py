from random import Random

import pytest

from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.roster import ROSTER
from tests.engines.bot_match import bot_match
from tests.engines.ring_doctors.bout import Bout


def expert_plays(bout):
    return GAME.bots["expert"](bout.view, Random(0)).as_json()


@pytest.mark.parametrize(("rival", "share"), [("random", 0.65), ("casual", 0.55)])
def test_expert_wins_dubois_mirror_bouts(rival, share):
    options = BoutOptions(fighters=(ROSTER["dubois"].card,) * 2)
    endings = [bot_match(GAME, options, ["expert", rival], str(seed))[1].outcome for seed in range(200)]
    assert sum(outcome.winners == (0,) for outcome in endings) / len(endings) >= share
    assert "resigned" not in {outcome.reason for outcome in endings}


def test_expert_attacks_first_when_it_can_cover_up_afterwards():
    bout = Bout()
    assert expert_plays(bout) == {"type": "attack"}
    assert expert_plays(bout.send("attack", 6, 6)) == {"type": "rotate", "stance": "defensive"}


def test_expert_opens_up_when_no_reply_can_come():
    assert expert_plays(Bout().swings(0, 0, 0, 0, 0)) == {"type": "rotate", "stance": "offensive"}


def test_expert_opens_up_against_a_fighter_who_is_nearly_out():
    assert expert_plays(Bout(even={"heart": 3})) == {"type": "rotate", "stance": "offensive"}
