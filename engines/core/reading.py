"""Turns JSON from outside into checked values, or into one sentence that names the fault."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from engines.core.complaints import field_of, problem_of, problem_on_a_form
from engines.core.errors import FieldError, RulesError
from engines.core.schema_numbers import with_numbers_read
from engines.core.text import tidy

T = TypeVar("T")
MAX_DEPTH = 16
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip or Office file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip file",
    b"{\\rtf": "rich text (RTF)",
}


class Input(BaseModel):
    """A value that comes from outside: immutable, and with no field that we do not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def read_json(data: bytes | str) -> Any:
    """Parses JSON as any editor saves it: UTF-8, -16 or -32, with or without a byte-order mark."""
    text = data if isinstance(data, str) else decode_text(data)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise RulesError("it is empty")
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise RulesError(f"it is not valid JSON at line {error.lineno}, column {error.colno}: {_hint(error)}") from None
    except RecursionError:
        raise RulesError("it is nested too deeply") from None
    except RulesError:
        raise
    except ValueError:
        raise RulesError("it holds a number that is too long") from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        _check_depth(value)
    return value


def check(shape: TypeAdapter[T], raw: object, *, typed: bool = True, context: object = None) -> T:
    """`raw` as `shape`. With `typed` off, as for a form, numbers and booleans may come as text. Raises FieldError."""
    if not typed:
        raw = with_numbers_read(shape, raw)
    try:
        return shape.validate_json(_as_json_text(raw), strict=typed, context=context)
    except ValidationError as error:
        first = error.errors()[0]
        raise FieldError(explain([first]), first["loc"], tidy(problem_on_a_form(first))) from None


def check_written(shape: TypeAdapter[T], raw: object, *, typed: bool = True, context: object = None) -> T:
    """Like `check`, for JSON that a person may have written, in which a number can always be "1" or 1.0."""
    return check(shape, with_numbers_read(shape, raw) if typed else raw, typed=typed, context=context)


def _as_json_text(raw: object) -> bytes | str:
    try:
        return to_json(raw)
    except PydanticSerializationError:
        # A lone surrogate, which this spells as an escape for validation to refuse.
        return json.dumps(raw)


def explain(errors: Iterable[Mapping[str, Any]]) -> str:
    """The first of pydantic's complaints, as "field: what is wrong"."""
    error = next(iter(errors))
    field, problem = field_of(error), problem_of(error)
    return tidy(f"{field[:80]}: {problem}" if field else problem)


def decode_text(data: bytes) -> str:
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise RulesError(f"it is {kind}, not plain text")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        # An older encoding does not say which alphabet it uses, so its names could only be guessed.
        raise RulesError(f"it is not Unicode text, at line {line}: save it again with the encoding UTF-8") from None


def _hint(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].lstrip()
    if not rest or error.msg.startswith("Unterminated"):
        return "it ends too soon, as if cut off"
    if rest[0] in "\u201c\u201d\u2018\u2019'":
        return 'JSON needs straight double quotes (")'
    if rest.startswith("```"):
        return "remove the ``` lines around the JSON"
    if rest.startswith(("//", "/*", "#")):
        return "JSON cannot hold comments"
    if "trailing comma" in error.msg or (rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return "remove the comma before the closing bracket"
    if error.msg == "Extra data":
        return "there is more text after the end"
    return error.msg[0].lower() + error.msg[1:]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RulesError(f'"{tidy(key)[:40]}" is given twice in one object')
    return fields


def _no_constant(word: str) -> None:
    raise RulesError(f"{word} is not a JSON number")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_no_constant)


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        holders = [item for item in level if isinstance(item, dict | list)]
        level = [inner for holder in holders for inner in (holder.values() if isinstance(holder, dict) else holder)]
        if not level:
            return
    raise RulesError("it is nested too deeply")
