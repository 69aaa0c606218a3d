"""The ready-made games in `ready_made/`. Each is a plan, as `<key>.json`, or a script, as `<key>.py`.

A script there is what a host could paste. Its docstring is its blurb, and its `game(...)` has only keywords with plain
values, so it can be listed without being run.
"""

import ast
import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from engines.core.presets import Preset
from engines.core.scripts import script_digest
from engines.house_game.script.header import Header

_PLANS = {
    "low-tide": "Go as low as you dare. Only a number that nobody else picked can win.",
    "fork-in-the-road": "Everyone picks a path. The one less travelled scores.",
    "weathervane": "Guess two thirds of the average guess, while everyone else does too.",
    "stone-soup": "Whatever goes in the pot is doubled and shared. Whatever you hide is yours.",
}
_FOLDER = files(__package__) / "ready_made"
PLAYTESTS_FILE = "playtests.json"


class TablePlaytest(Struct, frozen=True):
    """Matches among `casual` bots at one size of table."""

    seats: int
    matches: int
    wins: tuple[int, ...]
    """By seat. A match may have several winners."""
    draws: int
    mean_turns: float


class BotPlaytest(Struct, frozen=True):
    """Matches of one `casual` bot, which takes each seat in turn, against `random` ones."""

    seats: int
    matches: int
    wins: int
    all_wins: int
    """Of every seat together, so its fair share is this divided by `seats`."""


class Playtests(Struct, frozen=True):
    """What `python -m bench.library` found."""

    code: str
    """The `code_digest` of the script that was played."""
    tables: tuple[TablePlaytest, ...]
    bot: tuple[BotPlaytest, ...]


@cache
def ready_made() -> tuple[Preset, ...]:
    keys = sorted(file.name.removesuffix(".py") for file in _FOLDER.iterdir() if file.name.endswith(".py"))
    return (*(_plan(key, blurb) for key, blurb in _PLANS.items()), *map(_script, keys))


def scripts() -> list[Preset]:
    """The ready-made games that a script deals."""
    return [preset for preset in ready_made() if "script" in preset.options]


def script_with(sha256: str) -> Preset | None:
    """Returns the ready-made game whose script has this SHA-256, if there is one."""
    return _scripts_by_digest().get(sha256)


def header_of(sha256: str) -> Header | None:
    """Returns what the `game(...)` says of the ready-made script with this SHA-256, if there is one."""
    preset = script_with(sha256)
    return _opening_of(preset.key)[1] if preset else None


@cache
def playtests(key: str) -> Playtests | None:
    """Returns None unless the game is a script that has been playtested as it now stands."""
    found = msgspec.json.decode((_FOLDER / PLAYTESTS_FILE).read_bytes(), type=dict[str, Playtests]).get(key)
    return found if found and found.code == code_digest(_source(key)) else None


def code_digest(source: str) -> str:
    """It leaves out the blurb, the `game(...)`, comments and blank lines, which do not change how a match goes."""
    lines = source.split("\n")[ast.parse(source).body[1].end_lineno :]
    code = (line.partition("  # ")[0] for line in lines if line.strip() and not line.lstrip().startswith("#"))
    return hashlib.sha256("\n".join(code).encode()).hexdigest()[:16]


@cache
def _scripts_by_digest() -> dict[str, Preset]:
    return {script_digest(each.options["script"]): each for each in scripts()}


def _source(key: str) -> str:
    return (_FOLDER / f"{key}.py").read_text("utf-8")


def _plan(key: str, blurb: str) -> Preset:
    options: dict[str, Any] = json.loads((_FOLDER / f"{key}.json").read_bytes())
    return Preset(key, options["title"], blurb, options, options["min_players"])


def _script(key: str) -> Preset:
    source = _source(key)
    blurb, header = _opening_of(key)
    options = {"script": source, "turn_seconds": header.seconds, **header.options()}
    return Preset(key, header.title, blurb, options, *header.seats, header.minutes)


@cache
def _opening_of(key: str) -> tuple[str, Header]:
    """Returns a script's blurb, and what its `game(...)` says."""
    match ast.parse(_source(key)).body:
        case [ast.Expr(ast.Constant(str(blurb))), ast.Expr(ast.Call(ast.Name("game"), [], keywords)), *_]:
            given = {keyword.arg: ast.literal_eval(keyword.value) for keyword in keywords}
        case _:
            raise ValueError(f"{key}.py must start with a docstring, and then game(...) with keywords")
    seats = list(given["seats"]) if isinstance(given["seats"], tuple) else [given["seats"]]
    return blurb, Header.model_validate({**given, "seats": seats})
