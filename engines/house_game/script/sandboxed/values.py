"""Players, and the checks on the values that a script gives to its calls."""

from typing import Any


class Player:
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def __repr__(self) -> str:
        return f"<@{self.seat}>"

    def __format__(self, spec: str) -> str:
        return repr(self)

    def __add__(self, words: str) -> str:
        return repr(self) + words

    def __radd__(self, words: str) -> str:
        return words + repr(self)

    def __copy__(self) -> "Player":
        return self

    def __deepcopy__(self, memo: Any) -> "Player":
        return self


class Drawing:
    """A panel or a piece, as JSON."""

    def __init__(self, **fields: Any) -> None:
        self.fields = fields


def seat_of(player: Any) -> int:
    if not isinstance(player, Player):
        raise TypeError(f"this needs a player, such as players[0], and not {repr(player)[:40]}")
    return player.seat


def seats_of(who: Any) -> list[int]:
    is_one = who is None or isinstance(who, (Player, str, int))
    return [seat_of(who)] if is_one else list(dict.fromkeys([seat_of(player) for player in who]))


def as_word(thing: Any) -> str:
    if not isinstance(thing, (str, int, float, Player)):
        raise TypeError(f"this needs a text, a number or a player, and not {repr(thing)[:40]}")
    return str(thing)


def as_list(things: Any) -> list[Any]:
    if things is None or isinstance(things, (str, int, Player, Drawing)):
        raise TypeError(f"this needs a list, in square brackets, and not {repr(things)[:40]}")
    return list(things)


def as_whole(number: Any) -> Any:
    """Dividing gives 3.0, which a spreadsheet does not tell from 3."""
    return int(number) if isinstance(number, (float, bool)) and number == int(number) else number


def is_function(value: Any) -> bool:
    return type(value).__name__ in ("function", "partial", "builtin_function_or_method")


def check_functions(**functions: Any) -> None:
    for keyword, function in functions.items():
        if function is not None and not is_function(function):
            raise TypeError(f"{keyword}= takes a function: give its name with no brackets, or a lambda")
