"""A game file as a page shows it to read."""

from typing import NamedTuple

from markupsafe import Markup

from app.games.house_game.script_lines import listing
from app.games.house_game.studio.saved.files import GameFile, is_script


class RoundOutline(NamedTuple):
    title: str
    text: str
    questions: list[str]


class Reading(NamedTuple):
    """A script has only its `lines`."""

    lines: Markup | None
    credit: str = ""
    rules: str = ""
    rounds: tuple[RoundOutline, ...] = ()


def reading_of(file: GameFile) -> Reading:
    if is_script(file):
        return Reading(listing(_text(file, "script")))
    rounds = tuple(
        RoundOutline(
            _text(each, "title"), _text(each, "text"), [_text(asked, "label") for asked in each.get("questions", [])]
        )
        for each in file.get("rounds", [])
    )
    return Reading(None, _text(file, "credit"), _text(file, "rules"), rounds)


def _text(part: GameFile, key: str) -> str:
    """A draft may hold anything there."""
    value = part.get(key)
    return value if isinstance(value, str) else ""
