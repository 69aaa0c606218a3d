"""Turns what was typed in the desk's forms into a dealer's actions."""

from collections.abc import Sequence
from typing import Any

from app.games.house_game.desk.item_forms import counted_items
from app.refusals import Invalid
from engines.core.numbers import NumberError, read_whole
from engines.house_game.actions import MOST_ITEMS

RawAction = dict[str, Any]


def read_desk_forms(actions: list[RawAction]) -> list[RawAction]:
    """Returns the actions with their items listed, and without awards of nothing. Raises Invalid."""
    read = []
    for action in actions:
        match action:
            case {"type": "deal", "items": str(lines)}:
                read.append({**action, "items": _items_in(lines)})
            case {"type": "award", "seat": int(seat), "points": str(points), "garnets": str(garnets)}:
                amounts = {"points": _amount(points, seat, "points"), "garnets": _amount(garnets, seat, "garnets")}
                if any(amounts.values()):
                    read.append({**action, **amounts})
            case _:
                read.append(action)
    if not read:
        raise Invalid("Fill in at least one row.")
    return read


def check_nobody_has_left(actions: list[RawAction], closed_seats: Sequence[int], names: Sequence[str]) -> None:
    """Raises Invalid for a result that names someone who has left the season, as a page that is behind may send."""
    for action in actions:
        match action:
            case {"type": "finish", "winners": list(winners), "candidates": list(candidates)}:
                for seat in closed_seats:
                    if seat in winners + candidates:
                        raise Invalid(f"{names[seat]} has left the season. Check the result, and finish again.")


def _amount(typed: str, seat: int, column: str) -> int:
    try:
        return read_whole(typed) if typed.strip() else 0
    except NumberError as error:
        raise Invalid(f"The {column} in row {seat + 1}: {error}.") from None


def _items_in(lines: str) -> list[str]:
    counted = counted_items(lines.splitlines(), MOST_ITEMS)
    if sum(count for _, count in counted) > MOST_ITEMS:
        raise Invalid(f"That is more than {MOST_ITEMS} items, which is the most that one deal takes.")
    return [item for item, count in counted for _ in range(count)]
