from hypothesis import strategies as st

from engines.core.view import as_json
from engines.ring_doctors.abilities import ABILITIES
from engines.ring_doctors.designs import TRIGGERS
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.stats import STANCES
from tests.engines.kits import Kit
from tests.engines.ring_doctors.bout import card

_STANCE = st.dictionaries(st.sampled_from(["hand_speed", "power", "dodge", "chin"]), st.integers(-3, 3))
_EFFECTS = {"next-attack": {"hand_speed": 1}, "next-defence": {"chin": 1}}
OWN_ABILITIES = [
    {"title": "Own", "trigger": key, "lasts": lasts, "effect": _EFFECTS.get(lasts, {"power": 1, "dodge": -1})}
    for key, trigger in TRIGGERS.items()
    for lasts in trigger.lasts
]
CARDS = st.sampled_from([as_json(fighter.card) for fighter in ROSTER.values()]) | st.builds(
    card,
    hand_speed=st.integers(1, 15),
    power=st.integers(1, 5),
    dodge=st.integers(0, 10),
    chin=st.integers(0, 10),
    heart=st.integers(1, 99),
    offensive=_STANCE,
    defensive=_STANCE,
    ability=st.sampled_from([None, *ABILITIES]) | st.sampled_from(OWN_ABILITIES),
)
_OPTIONS = {
    "fighters": st.lists(CARDS, min_size=2, max_size=2),
    "rounds": st.integers(1, 12),
    "knockdown_hits": st.integers(2, 10),
    "ko_heart": st.integers(0, 18),
    "tko": st.sampled_from(["two-each", "one-each"]),
    "turn_seconds": st.sampled_from([None, 5]),
}
_MOVES = [
    {"type": "attack"},
    {"type": "attack", "hold": True},
    {"type": "hold"},
    *({"type": "rotate", "stance": stance} for stance in STANCES),
]
_MALFORMED = [{"type": "rotate"}, {"type": "rotate", "stance": "southpaw"}, {"type": "clinch"}]


def actions(view, seats):
    return st.sampled_from([*_MOVES * 3, *_MALFORMED, {"type": "resign"}])


KIT = Kit(
    tables=st.tuples(st.just(2), st.fixed_dictionaries({}, optional=_OPTIONS)),
    actions=actions,
    redraw=None,
    most_entries=12 * 6 * 2,
    solving_bots=("perfect",),
)
