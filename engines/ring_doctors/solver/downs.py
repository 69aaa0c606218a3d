"""All that a fighter's knockdowns can still mean. Counts with the same future are one, which halves the positions."""

from functools import lru_cache

from msgspec.structs import replace

from engines.ring_doctors.corner import SEGMENTS, Corner, Fighter, Rules, downs_that_carry, is_last_knockdown
from engines.ring_doctors.stats import Stats

ATTACKS = SEGMENTS // 2
Future = bool | tuple["Future", "Future | None"]
"""At the bell, whether this round's knockdowns count towards the next. Before it, the future after staying up and
after going down, which is None if that would be a technical knockout."""
_ANYONE = Corner(Fighter(Stats(), Stats(), Stats(), 1), 1)


def future_of(corner: Corner, attacks_to_face: int, rules: Rules) -> Future:
    if not attacks_to_face:
        return corner.downs >= downs_that_carry(rules)
    floored = replace(corner, downs=corner.downs + 1)
    down = None if is_last_knockdown(corner, rules) else future_of(floored, attacks_to_face - 1, rules)
    return future_of(corner, attacks_to_face - 1, rules), down


@lru_cache(maxsize=256)
def futures(attacks_to_face: int, rules: Rules) -> tuple[Future, ...]:
    """The same two stand at the start of a round as at the end of the one before, in the same order."""
    if not attacks_to_face:
        return False, True
    if attacks_to_face == ATTACKS:
        starts = (replace(_ANYONE, downs_last_round=downs) for downs in (0, downs_that_carry(rules)))
        return tuple(future_of(corner, ATTACKS, rules) for corner in starts)
    earlier = (each for each in futures(attacks_to_face + 1, rules) if isinstance(each, tuple))
    return tuple(dict.fromkeys(after for each in earlier for after in each if after is not None))
