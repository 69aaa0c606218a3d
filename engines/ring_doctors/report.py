"""The fight report: a bout in a few lines of plain text, to paste into a chat or a blog."""

from collections.abc import Sequence

from engines.core.text import counted, isolated
from engines.ring_doctors.commentary import billed, tell_ending
from engines.ring_doctors.history import Attacked
from engines.ring_doctors.view import BoutView


def fight_report(view: BoutView, names: Sequence[str]) -> str:
    """The result, the scorecard with every knockdown, and the totals. `names` are the seats'."""
    fighters = [card.name for card in view.fighters]
    boxers = billed(fighters, names)
    attacks = [event for event in view.history if isinstance(event, Attacked)]
    corners = (f"{isolated(fighter)} ({name})" for fighter, name in zip(fighters, names, strict=True))
    lines = [
        f"Ring Doctors: {' vs '.join(corners)}, over {counted(view.rules.rounds, 'round')}",
        tell_ending(view.ending, boxers) if view.ending else f"Still going, in round {view.round}.",
        "",
        f"Damage by round, {boxers[0]} first:",
    ]
    for score in view.scorecard:
        downs = [
            f" {boxers[1 - attack.seat]} down in segment {attack.segment}."
            for attack in attacks
            if attack.knockdown and attack.round == score.round
        ]
        lines.append(f"Round {score.round}: {score.damage[0]}-{score.damage[1]}.{''.join(downs)}")
    lines.append("")
    for seat, boxer in enumerate(boxers):
        own = [attack for attack in attacks if attack.seat == seat]
        lines.append(
            f"{boxer}: {counted(sum(attack.hits for attack in own), 'hit')} from "
            f"{sum(len(attack.dice) for attack in own)}, {view.damage_dealt[seat]} damage dealt, "
            f"{counted(view.knockdowns[1 - seat], 'knockdown')} scored, "
            f"{view.heart[seat]} of {view.fighters[seat].heart} Heart left."
        )
    return "\n".join(lines)
