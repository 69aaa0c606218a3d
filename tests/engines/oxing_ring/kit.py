from hypothesis import strategies as st
from msgspec.structs import replace

from tests.engines.kits import Kit

_BIDS = [{"type": "bid", "force": force} for force in range(4)]
_MALFORMED = [{"type": "bid", "force": 4}, {"type": "bid", "force": -1}, {"type": "bid"}, {"type": "pass"}]


def actions(view, seats):
    return st.sampled_from([*_BIDS * 3, *_MALFORMED, {"type": "resign"}])


def redraw(state, viewer, random):
    """A pending bid is known to its own seat alone. That there is one is public."""
    bids = (
        bid if bid is None or seat == viewer else random.randint(0, min(3, state.standing.stamina[seat]))
        for seat, bid in enumerate(state.bids)
    )
    return replace(state, bids=tuple(bids))


KIT = Kit(
    tables=st.tuples(st.just(2), st.sampled_from([{}, {"turn_seconds": None}, {"turn_seconds": 5}])),
    actions=actions,
    redraw=redraw,
    most_entries=2 * 500,
)
