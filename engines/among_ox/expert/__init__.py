"""The Among Ox `expert`. Like people, it sees its seat's view and nothing else.

It guesses who has lazed (`suspicion`), and from that what a point and a sabotage are worth to it (`stakes`). Then it
samples how the board may fill (`futures`), and weighs its choices against those samples (`placing`, `swapping`).
"""

from random import Random

from engines.among_ox.actions import AnyAction, Draw, Mulligan
from engines.among_ox.expert.placing import Planner
from engines.among_ox.expert.swapping import useful_swap
from engines.among_ox.view import SeatView


def expert(view: SeatView, mind: Random) -> AnyAction:
    """Plays for a place in the top two, on points or on sabotage, whichever is likely to decide the match."""
    if not view.my_hand:
        return useful_swap(view, mind) or Draw(type="draw")
    planner = Planner(view, mind)
    return Mulligan(type="mulligan") if planner.wants_mulligan() else planner.best_place()
