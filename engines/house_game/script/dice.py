"""A script's dice in plain words, so that a player can check them against what the script did."""

from collections.abc import Sequence

from engines.house_game.state import Dice
from engines.house_game.view import PublicView

_MOST_TOLD = 120
"""Of one step's dice."""


def tell_dice(view: PublicView) -> list[str]:
    return [tell_rolls(dice) for dice in view.truth.dice] if view.truth else []


def tell_rolls(dice: Dice) -> str:
    sides, start, told = dice.sides[:_MOST_TOLD], 0, []
    while start < len(sides):
        end = start + _run_length(sides[start:])
        first, last = sides[start], sides[end - 1]
        name = f"{end - start}d{first}" if first == last else f"d{first} down to d{last}"
        told.append(f"{name} gave {', '.join(map(str, dice.values[start:end]))}")
        start = end
    if len(dice.sides) > _MOST_TOLD:
        told.append(f"and {len(dice.sides) - _MOST_TOLD} more")
    return f"{f'Round {dice.round}' if dice.round else 'At the start'}: {'; '.join(told)}."


def _run_length(sides: Sequence[int]) -> int:
    """Returns how many of the first dice are alike, or else count down as those of a shuffle do."""
    fall = 0 if len(sides) > 1 and sides[1] == sides[0] else 1
    return next((place for place, each in enumerate(sides) if each != sides[0] - fall * place), len(sides))
