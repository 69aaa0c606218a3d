"""A script's dice in plain words, so that a player can check them against what the script did."""

from itertools import groupby

from engines.house_game.state import Dice
from engines.house_game.view import PublicView

_MOST_TOLD = 120
"""Of one step's dice."""


def tell_dice(view: PublicView) -> list[str]:
    return [_line(dice) for dice in view.truth.dice] if view.truth else []


def _line(dice: Dice) -> str:
    rolls, told = list(zip(dice.sides, dice.values, strict=True))[:_MOST_TOLD], []
    for sides, alike in groupby(_with_shuffles(rolls), key=lambda roll: roll[0]):
        values = [value for _, value in alike]
        if sides is None:
            told += values
        else:
            told.append(f"{len(values)}d{sides}: {', '.join(values)}")
    more = f"; and {len(dice.sides) - _MOST_TOLD} more" if len(dice.sides) > _MOST_TOLD else ""
    return f"{f'Round {dice.round}' if dice.round else 'At the start'}: {'; '.join(told)}{more}."


def _with_shuffles(rolls: list[tuple[int, int]]) -> list[tuple[int | None, str]]:
    """Returns each die's sides and value. Dice that count down to a d2, as a shuffle's do, become one item."""
    items: list[tuple[int | None, str]] = []
    while rolls:
        size = rolls[0][0]
        run = rolls[: size - 1]
        if size > 2 and [sides for sides, _ in run] == list(range(size, 1, -1)):
            left = list(range(1, size + 1))
            order = [left.pop(value - 1) for _, value in run]
            items.append((None, f"{size} items shuffled into the order {', '.join(map(str, order + left))}"))
            rolls = rolls[size - 1 :]
        else:
            items.append((size, str(rolls[0][1])))
            rolls = rolls[1:]
    return items
