"""Whether to give up a token now, so as to have a turn in the next cycle before the match ends."""

from itertools import islice
from random import Random

from engines.among_ox.actions import Swap
from engines.among_ox.expert.futures import landings
from engines.among_ox.rules import HAND
from engines.among_ox.view import SeatView

_SAMPLES = 16
_PRICE = 1.0
"""In tokens, of the one given up."""
_SURE_WITH = 3
"""With this many tasks to go, a well-placed token is as good as sure to count."""


def useful_swap(view: SeatView, mind: Random) -> Swap | None:
    """A swap with someone earlier, if the tokens that it should save are worth more than the one that it costs."""
    mine = view.next_order.index(view.seat)
    earlier = [seat for seat in view.next_order[:mine] if seat not in view.swapped]
    if not view.can_swap or view.seat in view.swapped or not earlier:
        return None
    # The earliest place is the surest of a turn.
    theirs = view.next_order.index(earlier[0])
    this_cycle = len(view.order) - view.order.index(view.seat)
    left = view.rules.tasks - view.tasks_completed
    saved = 0.0
    for _ in range(_SAMPLES):
        turns = islice(landings(view, mind), 0, (this_cycle + mine) * HAND + 1, HAND)
        counting = [min(1, (left - done + 1) / (_SURE_WITH + 1)) for *_, done in turns]
        counting += [0] * (this_cycle + mine + 1 - len(counting))
        saved += HAND * (counting[this_cycle + theirs] - counting[this_cycle + mine]) / _SAMPLES
    return Swap(type="swap", seats=(view.seat, earlier[0])) if saved > _PRICE else None
