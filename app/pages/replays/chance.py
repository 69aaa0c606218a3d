"""What a replay says of whether its rolls and draws were fair."""

from typing import NamedTuple

from app.pages.widgets import Tag
from engines.core.dealing import GameWithScriptDice
from engines.core.replay import Replay
from engines.core.text import counted
from engines.core.view import DEALER

MOST_DICE_LINES = 200


class Verdict(NamedTuple):
    tag: Tag
    reason: str
    seed: str | None
    dice: tuple[str, ...] = ()
    """What a script rolled, which the story tells only if the script did."""


def verdict(replay: Replay) -> Verdict:
    """Goes through the whole match. The number of draws counts mulligans, so this is as secret as the seed."""
    seed, fault = replay.record.seed, replay.chance_fault
    if fault and seed:
        return Verdict(Tag("Does not check out", "bad"), f"It fails because {fault}.", seed)
    if fault:
        return Verdict(Tag("Not checked", "warn"), f"It cannot be, because {fault}.", seed)
    gives = "the one recorded roll or draw" if replay.draws == 1 else f"all {replay.draws} recorded rolls and draws"
    found = f", and gives {gives}." if replay.draws else ". This match used no chance."
    advice = "Compare the commitment with the one that the table showed during play."
    dice = _script_dice(replay)
    return Verdict(Tag("Checked", "good", "check"), f"The seed matches its commitment{found} {advice}", seed, dice)


def _script_dice(replay: Replay) -> tuple[str, ...]:
    game = replay.record.game
    lines = game.tell_dice(replay.last_view(DEALER)) if isinstance(game, GameWithScriptDice) else []
    more = len(lines) - MOST_DICE_LINES
    return (*lines[:MOST_DICE_LINES], f"The record has {counted(more, 'more step')}.") if more > 0 else tuple(lines)
