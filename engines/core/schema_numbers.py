"""Finds the numbers in a form or a file by its JSON schema, and has numbers.py read those that came as text.

Left to itself, pydantic would take "25.000" for 25. Going by the schema, a game's plain `int` is read like ours.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, TypeAdapter

from engines.core.errors import FieldError
from engines.core.numbers import NumberError, read_decimal, read_whole
from engines.core.text import tidy

Shape = TypeAdapter[Any] | type[BaseModel]
Schema = dict[str, Any]
Path = tuple[str | int, ...]


def with_numbers_read(shape: Shape, raw: object) -> Any:
    """Returns a copy of `raw` with a number wherever `shape` wants one and was given "5" or 5.0. Raises FieldError."""
    schema = _schema_of(shape)
    return _read(raw, [schema], schema.get("$defs", {}), ())


@lru_cache(256)
def _schema_of(shape: Shape) -> Schema:
    return shape.json_schema() if isinstance(shape, TypeAdapter) else shape.model_json_schema()


def _read(value: object, schemas: list[Schema], definitions: Schema, path: Path) -> object:
    """`value` is meant to fit any one of `schemas`."""
    if not schemas or not isinstance(value, dict | list | tuple | str | float):
        return value
    choices = [choice for schema in schemas for choice in _choices(value, schema, definitions)]
    if isinstance(value, dict):
        return {key: _read(item, _inner(choices, key), definitions, (*path, key)) for key, item in value.items()}
    if isinstance(value, list | tuple):
        # What is past a list's limit is left for validation to refuse, since reading it could take seconds.
        most = max((each.get("maxItems", len(value)) for each in choices if each.get("type") == "array"), default=0)
        items = enumerate(value[:most])
        return [
            *(_read(item, _inner(choices, place), definitions, (*path, place)) for place, item in items),
            *value[most:],
        ]
    return _read_number(value, {choice.get("type") for choice in choices}, path)


def _choices(value: object, schema: Schema, definitions: Schema) -> Iterator[Schema]:
    """Follows references and unions. Of a tagged union, only the member that `value` names is a choice."""
    if "$ref" in schema:
        members = [definitions[schema["$ref"].rpartition("/")[2]]]
    elif "discriminator" in schema and isinstance(value, dict):
        tag = str(value.get(schema["discriminator"]["propertyName"]))
        member = schema["discriminator"]["mapping"].get(tag, {})
        members = [{"$ref": member} if isinstance(member, str) else member]
    elif "anyOf" in schema or "oneOf" in schema:
        members = schema.get("anyOf") or schema["oneOf"]
    else:
        yield schema
        return
    for member in members:
        yield from _choices(value, member, definitions)


def _inner(choices: list[Schema], step: str | int) -> list[Schema]:
    """Returns the schemas for a field of an object, or for an item of a list."""
    found = []
    for choice in choices:
        if isinstance(step, str):
            found.append(choice.get("properties", {}).get(step, choice.get("additionalProperties")))
        else:
            by_place = choice.get("prefixItems", ())
            found.append(by_place[step] if step < len(by_place) else choice.get("items"))
    return [schema for schema in found if isinstance(schema, dict)]


def _read_number(value: str | float, types: set[object], path: Path) -> object:
    if not types & {"integer", "number"} or (isinstance(value, str) and "string" in types):
        return value
    # Blanks and words are for the field's own validator, which may know "90 minutes".
    if isinstance(value, str) and (not value.strip() or any(map(str.isalpha, value))):
        return value.strip()
    try:
        return float(read_decimal(value)) if "number" in types else read_whole(value)
    except NumberError as error:
        field = tidy(".".join(map(str, path)))[:80]
        raise FieldError(f"{field}: {error}" if field else str(error), path, str(error)) from None
