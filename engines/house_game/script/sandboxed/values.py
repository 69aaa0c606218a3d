"""Players, and the checks on the values that a script gives to its calls."""

from typing import Any

from engines.house_game.script.sandboxed.linking import only_for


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

    def __str__(self) -> str:
        return _as_markup(self.fields)


@only_for("table", "cards", "piece", "grid", "hexes", "board", "picture")
def _as_markup(fields: Any) -> str:
    """A piece in a text is its label, and a table is one in the markup."""
    if "kind" not in fields:
        return fields["label"] or "?"
    if "items" in fields:
        return ", ".join([item["label"] or "?" for item in fields["items"]])
    if fields["kind"] != "table":
        raise TypeError(f"a {'board' if 'pieces' in fields else 'picture'} cannot go in a text, so pin it up with show")
    rows = [fields["head"] or [], *fields["rows"]]
    width = max([len(row) for row in rows])
    rows.insert(1, ["-"] * width)
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    # A backslash at a cell's end would hide the bar that follows it.
    cells = [[cell + " " if cell.endswith("\\") else cell for cell in row] for row in cells]
    return "\n\n" + "".join([f"|{'|'.join(row)}|\n" for row in cells]) + "\n"


def seat_of(player: Any) -> int:
    if not isinstance(player, Player):
        raise TypeError(f"this needs a player, such as players[0], and not {repr(player)[:40]}")
    return player.seat


def seats_of(who: Any) -> list[int]:
    return [seat_of(who)] if is_single(who) else list(dict.fromkeys([seat_of(player) for player in who]))


def as_word(thing: Any) -> str:
    if isinstance(thing, (str, int, float, Player)) or (isinstance(thing, Drawing) and "kind" not in thing.fields):
        return str(thing)
    raise TypeError(f"this needs a text, a number or a player, and not {repr(thing)[:40]}")


def is_single(thing: Any) -> bool:
    """Anything else, such as a tuple, a set or a range, serves as a list."""
    return thing is None or isinstance(thing, (str, int, float, Player, Drawing))


def as_list(things: Any) -> list[Any]:
    if is_single(things):
        raise TypeError(f"this needs a list, in square brackets, and not {repr(things)[:40]}")
    return list(things)


def pairs_of(things: Any, example: str) -> Any:
    if not isinstance(things, dict):
        raise TypeError(f"this needs a dict, such as {example}, and not {repr(things)[:40]}")
    return things.items()


def as_whole(number: Any) -> Any:
    """Dividing gives 3.0, which a spreadsheet does not tell from 3."""
    return int(number) if isinstance(number, (float, bool)) and number % 1 == 0 else number


def is_function(value: Any) -> bool:
    return type(value).__name__ in ("function", "partial", "builtin_function_or_method")


def check_functions(**functions: Any) -> None:
    for keyword, function in functions.items():
        if function is not None and not is_function(function):
            raise TypeError(f"{keyword}= takes a function: give its name with no brackets, or a lambda")
