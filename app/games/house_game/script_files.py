"""Reads a script as a host pastes or uploads it."""

import codecs

from app.refusals import Invalid
from engines.core.errors import RulesError
from engines.core.reading import decode_text, read_json
from engines.core.scripts import as_python_reads
from engines.house_game.options import checked_script


def pasted_script(typed: str, prefilled: str = "") -> str:
    """Returns what a box holds. A browser changes its line ends, so one that was left alone gives `prefilled` back."""
    text = as_python_reads(typed)
    return prefilled if text == as_python_reads(prefilled) else text


def uploaded_script(data: bytes) -> str:
    """Returns the script in a script's file, or in the game file of a scripted game. Raises Invalid."""
    try:
        text = decode_text(data)
        file = read_json(text) if text.lstrip().startswith("{") else None
    except RulesError as error:
        raise Invalid(f"That file cannot be read: {error}.") from None
    if not text.strip():
        raise Invalid("That file is empty.")
    if file is None:
        # A UTF-8 file is kept byte for byte, so that its SHA-256 is the one that other tools give.
        return f"\ufeff{text}" if data.startswith(codecs.BOM_UTF8) else text
    if not has_script(file):
        raise Invalid("That is a JSON file with no script in it.")
    return str(file["script"])


def has_script(file: object) -> bool:
    """Whether this is the game file of a scripted game."""
    return isinstance(file, dict) and isinstance(file.get("script"), str) and file["script"] != ""


def check_script(source: str) -> None:
    """Raises Invalid for one that is not worth sending to the sandbox."""
    if not as_python_reads(source).strip():
        raise Invalid("There is no script here. Paste one, or choose a file.")
    try:
        checked_script(source)
    except ValueError as error:
        raise Invalid(f"That cannot be used: {error}.") from None
