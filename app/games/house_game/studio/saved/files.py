"""A game file as it is saved, downloaded and loaded. It is a draft, so it may be broken."""

import codecs
import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from app.refusals import Invalid, TooLarge
from engines.core.errors import RulesError
from engines.core.reading import decode_text, read_json
from engines.core.scripts import SET_BY_A_SCRIPT
from engines.core.text import normalized, tidy
from engines.house_game import FIRST_VERSION
from engines.house_game.fields import MOST_SEATS
from engines.house_game.options import NOT_IN_A_FILE, HouseOptions

GameFile = dict[str, Any]
MOST_FILE_BYTES = 400 * 1024
UNTITLED = "Untitled game"
_LONGEST_TITLE = 80
_NOT_A_GAME_FILE = "That is not a game file, which is a JSON object with a script, or with a title, rules and rounds."
_KINDS = {"script": (str, "text"), "title": (str, "text"), "rules": (str, "text"), "rounds": (list, "a list")}
_DECIDED_BY_A_SCRIPT = (*SET_BY_A_SCRIPT, "script_sha256", "tokens")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
"""JSON can spell one, and no page or database can hold it."""
_CALL_OF_GAME = re.compile(r"^\ufeff?game\(", re.MULTILINE)
_QUOTED = r"""(["'])((?:\\.|(?!\1)[^\\\n]){1,300})\1"""
_FIRST_ARGUMENT = re.compile(rf"\s{{0,200}}{_QUOTED}")
_TITLE_KEYWORD = re.compile(rf"\btitle ?= ?{_QUOTED}")


class Download(NamedTuple):
    content: bytes
    filename: str
    media_type: str


def script_file(source: str) -> GameFile:
    return {"run_by": "script", "script": source}


def is_script(file: GameFile) -> bool:
    return file.get("run_by") == "script"


def as_stored(file: GameFile) -> bytes:
    """Returns its JSON. Raises TooLarge."""
    stored = _json(file, separators=(",", ":"))
    if len(stored) > MOST_FILE_BYTES:
        raise TooLarge(f"That game is too long to save: the most is {MOST_FILE_BYTES // 1024} KB.")
    return stored


def title_of(file: GameFile) -> str:
    """A script's title is read from its text, since a draft may not run."""
    title = _title_in(file.get("script", "")) if is_script(file) else file.get("title", "")
    return tidy(title[:1000])[:_LONGEST_TITLE] or UNTITLED


def read_draft(text: str) -> GameFile:
    """Checks only what every page that shows a draft relies on. Raises Invalid."""
    try:
        file = read_json(text)
    except RulesError as error:
        raise Invalid(f"That file cannot be read: {error}.") from None
    if isinstance(file, dict) and "format" in file:
        raise Invalid("That is a match record or a season's export, and not a game file.")
    if not isinstance(file, dict) or file.keys().isdisjoint(_KINDS):
        raise Invalid(_NOT_A_GAME_FILE)
    for key, (kind, in_words) in _KINDS.items():
        if key in file and not isinstance(file[key], kind):
            raise Invalid(f'In that game file, "{key}" must be {in_words}.')
    for number, round in enumerate(file.get("rounds", []), 1):
        questions = round.get("questions", []) if isinstance(round, dict) else None
        if not (isinstance(questions, list) and all(isinstance(each, dict) for each in questions)):
            raise Invalid(f"In that game file, round {number} must be an object, with a list of questions.")
    text = json.dumps({key: value for key, value in file.items() if key not in NOT_IN_A_FILE}, ensure_ascii=False)
    draft: GameFile = json.loads(_HALF_A_CHARACTER.sub("\ufffd", text))
    return draft


def read_upload(data: bytes, filename: str = "") -> GameFile:
    """Reads a script or a game file. Raises Invalid."""
    try:
        text = _HALF_A_CHARACTER.sub("\ufffd", decode_text(data))
    except RulesError as error:
        raise Invalid(f"That file cannot be read: {error}.") from None
    if not text.strip():
        raise Invalid("That file is empty.")
    if text.lstrip().startswith("{") or filename.lower().endswith(".json"):
        return as_draft(read_draft(text))
    # A UTF-8 file is kept byte for byte, so that its SHA-256 is the one that other tools give.
    return script_file(f"\ufeff{text}" if data.startswith(codecs.BOM_UTF8) else text)


def as_draft(file: GameFile) -> GameFile:
    """Returns a script without what its own text sets or is usual, and a plan with every field, if it can be read."""
    if is_script(file) or (file.get("script") and "run_by" not in file):
        usual = {name: field.default for name, field in HouseOptions.model_fields.items() if name != "turn_seconds"}
        chosen = {key: value for key, value in file.items() if key not in usual or value != usual[key]}
        chosen = {key: value for key, value in chosen.items() if key not in _DECIDED_BY_A_SCRIPT}
        return chosen | script_file(file.get("script", ""))
    # The first version's rules let through a round that nobody could score, so that it can be mended here.
    with suppress(RulesError):
        return FIRST_VERSION.read_options(file, most_seats(file)).game_file()
    return file


def most_seats(file: GameFile) -> int:
    """The largest table that a plan takes."""
    most = file.get("max_players")
    return most if type(most) is int and 2 <= most <= MOST_SEATS else MOST_SEATS


def download_of(file: GameFile) -> Download:
    """Returns a plain script as a .py file, unless that would not load as the same game.

    A plan's numbers, which its form keeps as they were typed, become numbers.
    """
    letters = normalized("NFKC", title_of(file)).lower()
    name = "-".join(re.findall("[a-z0-9]+", letters)) or "game"
    with suppress(Invalid):
        source = file.get("script", "").encode()
        if is_script(file) and read_upload(source) == as_draft(file):
            return Download(source, f"{name}.py", "text/plain; charset=utf-8")
    return Download(
        _json(file if is_script(file) else as_draft(file), indent=2) + b"\n", f"{name}.json", "application/json"
    )


def _json(file: GameFile, **layout: Any) -> bytes:
    return json.dumps(file, ensure_ascii=False, **layout).encode()


def _title_in(source: str) -> str:
    call = _CALL_OF_GAME.search(source)
    found = call and (_FIRST_ARGUMENT.match(source, call.end()) or _TITLE_KEYWORD.search(source, call.end()))
    return re.sub(r"""\\(["'\\])""", r"\1", found[2]) if found else ""
