"""Oxing Ring as a script plays as the real engine does."""

from collections import Counter
from random import Random

import pytest

from engines.core.errors import IllegalActionError
from engines.core.match import Timeout
from engines.oxing_ring import ring, rules
from tests.support.scripts import example, submit

MATCHES = 300
TEMPERS = [(1, 1, 1, 1), (1, 1, 1, 1), (3, 3, 3, 1), (1, 1, 4, 4), (0, 0, 1, 9)]
"""How often each force is bid. The last tires both oxen alike."""


def _shown(played):
    board, table = (pinned.panel for pinned in played.match.view(0).panels)
    ((space, oxen),) = board.pieces.items()
    assert [ox.owner for ox in oxen] == [0, 1]
    stamina, wins, fouls = zip(*[map(int, row[1:]) for row in table.rows], strict=True)
    return "abcdefg".index(space[0]) - ring.EDGE, stamina, wins, fouls


async def _play_turn(played, real, bids):
    for seat, force in enumerate(bids):
        (question,) = played.match.view(seat).my_questions
        assert tuple(map(int, question.options)) == ring.legal_forces(real.standing.stamina[seat])
        if force is not None:
            await played.act(seat, submit(str(force)))
            real = rules.bid(real, seat, force)
    if None in bids:
        await played.enter(Timeout())
        real = rules.reveal(real)
    return real


def _bid(dice, stamina, temper, lateness):
    return None if dice.random() < lateness else min(stamina, dice.choices(ring.FORCES, temper)[0])


async def test_it_agrees_with_the_engine_at_every_turn(begin):
    seen = Counter()
    for seed in range(MATCHES):
        dice = Random(seed)
        temper, lateness = dice.choice(TEMPERS), dice.choice([0, 0.05, 0.2, 0.8])
        played, real = await begin(example("oxing_ring"), seats=2), rules.State()
        while real.outcome is None:
            assert played.match.outcome is None, f"seed {seed}, turn {real.turn}"
            real = await _play_turn(played, real, [_bid(dice, had, temper, lateness) for had in real.standing.stamina])
            now = real.standing
            assert _shown(played) == (now.position, now.stamina, now.wins, now.fouls), f"seed {seed}, turn {real.turn}"
        assert played.match.outcome.winners == real.outcome.winners, f"seed {seed}"
        *reveals, _ = real.history
        seen.update(f"round by {turn.round_end.how}" for turn in reveals if turn.round_end)
        seen.update([real.outcome.reason, *("second wind" for turn in reveals if turn.second_wind)])
    ways = {"round by push", "round by ties", "round by foul", "rounds", "fouls", "stamina", "abandoned", "second wind"}
    assert set(seen) == ways


async def test_a_match_that_goes_nowhere_ends_when_the_engines_does(begin):
    played, real = await begin(example("oxing_ring"), seats=2), rules.State()
    while real.outcome is None:
        real = await _play_turn(played, real, [0, 0])
    assert (real.turn, played.match.outcome.winners) == (rules.MOST_TURNS, ())


async def test_a_force_past_the_greatest_is_refused(begin):
    played = await begin(example("oxing_ring"), seats=2)
    with pytest.raises(IllegalActionError):
        await played.act(0, submit("4"))


async def test_its_bots_play_it_to_a_win(begin):
    played = await begin(example("oxing_ring"), seats=2)
    await played.play_out(["casual", "casual"])
    assert len(played.match.outcome.winners) == 1
