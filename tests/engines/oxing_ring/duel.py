"""Short ways to reach a position. A turn is two characters, seat 0's bid first; "-" is running out of time."""

from msgspec.structs import replace

from engines.core.chance import RecordedChance
from engines.core.match import Act, Match, Timeout
from engines.oxing_ring import GAME
from engines.oxing_ring.ring import Standing

NAMES = ("Ada", "Bo")


def start(turn=1, **standing):
    match = Match.restart(GAME, GAME.read_options({}, 2), 2, [])
    state = replace(match.state, standing=Standing(**standing), turn=turn)
    return replace(match, state=state, turn=GAME.turn(state))


def act(match, seat, **action):
    return match.after(Act(seat, GAME.read_action(action)), RecordedChance([]))


def bid(match, seat, force):
    return act(match, seat, type="bid", force=force)


def play(turns, **standing):
    match = start(**standing)
    for turn in turns.split():
        for seat, force in enumerate(turn):
            if force != "-":
                match = bid(match, seat, int(force))
        if "-" in turn:
            match = match.replayed(Timeout(), [])
    return match
