"""What a new game can start from: a short template, or a game of the catalogue."""

from functools import cache
from typing import NamedTuple

from app.games.house_game.studio.saved.files import GameFile, as_draft, read_upload, script_file
from app.paths import EXAMPLES
from app.refusals import NotFound
from engines.house_game import library


class Template(NamedTuple):
    title: str
    blurb: str
    filename: str


TEMPLATES = {
    "sealed": Template("A sealed round", "Everyone answers at once, in secret.", "sealed.py"),
    "turns": Template("Taking turns", "One player moves at a time.", "turns.py"),
    "board": Template("A board", "Two players tap squares.", "board.py"),
    "rounds": Template("Planned rounds", "Fill in a form, with no code.", "rounds.json"),
}
FIRST_TEMPLATE = "sealed"
_AS_SCRIPTS = {"oxing-ring": "oxing_ring.py"}
"""The built-in games that have also been written as scripts."""


def template(key: str) -> GameFile:
    """Raises NotFound."""
    if key not in TEMPLATES:
        raise NotFound("There is no such template.")
    return read_upload(_example(f"templates/{TEMPLATES[key].filename}"))


def copy_of(key: str) -> GameFile:
    """Returns the game of the catalogue that has this key. Raises NotFound."""
    if key in _AS_SCRIPTS:
        return read_upload(_example(_AS_SCRIPTS[key]))
    for preset in library.ready_made():
        if preset.key == key:
            options = dict(preset.options)
            return script_file(options["script"]) if preset in library.scripts() else as_draft(options)
    raise NotFound("There is no such game to copy.")


@cache
def _example(name: str) -> bytes:
    return (EXAMPLES / name).read_bytes()
