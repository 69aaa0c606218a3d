"""Of a script's texts only its rules can hold a picture, so those in a plan's rounds are moved there."""

import re

from engines.core.pictures import PICTURE_ID, UNDER
from engines.house_game.options import HouseOptions

MOVED = "The pictures of its rounds are now at the end of the rules."
_PICTURE = re.compile(rf"!\[[^\[\]\n]{{0,200}}\]\({UNDER}{PICTURE_ID.pattern}\)")


def with_pictures_in_rules(plan: HouseOptions) -> HouseOptions:
    """That tells nothing, since everyone can read a plan's rounds before the start."""
    parts, rounds = [plan.rules], []
    for round in plan.rounds:
        if pictures := _PICTURE.findall(round.text):
            parts.append("\n".join([f"# {round.title}", *pictures]))
        rounds.append(round.model_copy(update={"text": _PICTURE.sub("", round.text).strip()}) if pictures else round)
    return plan.model_copy(update={"rules": "\n\n".join(filter(None, parts)), "rounds": tuple(rounds)})
