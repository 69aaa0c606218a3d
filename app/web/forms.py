"""Reads what forms and sockets send."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from fastapi import Form
from pydantic import BaseModel, ValidationError

from app.refusals import Invalid
from engines.core.complaints import field_of
from engines.core.errors import FieldError, RulesError
from engines.core.reading import explain, read_json
from engines.core.schema_numbers import with_numbers_read

_DEEPEST = 5
M = TypeVar("M", bound=BaseModel)
Text = Annotated[str, Form()]
Tick = Annotated[bool, Form()]


def read_message(data: str | bytes) -> dict[str, Any]:
    try:
        message = read_json(data)
    except RulesError as error:
        raise Invalid(f"That message cannot be read: {error}.") from None
    if not isinstance(message, dict):
        raise Invalid("A message must be a JSON object.")
    return message


def validated(shape: type[M], fields: object, preamble: str = "") -> M:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise Invalid(f"{preamble}{explain(error.errors())}.").about(field_of(error.errors()[0])) from None


def validated_form(shape: type[M], fields: Mapping[str, Any], preamble: str = "") -> M:
    """The same, for fields whose numbers are as someone typed them."""
    try:
        return validated(shape, with_numbers_read(shape, dict(fields)), preamble)
    except FieldError as error:
        raise Invalid(f"{preamble}{error.problem}.").about(".".join(map(str, error.path))) from None


def nested(fields: Mapping[str, Any]) -> dict[str, Any]:
    """`a.b` is a field of `a`, `a.0` is an item of it, and `a[]` is a list of ticked boxes.

    A nested field left blank is null. A list of boxes needs a blank hidden field, or it is absent with none ticked.
    """
    root: dict[str, Any] = {}
    for name, value in fields.items():
        *path, last = name.split(".", _DEEPEST)
        if last.endswith("[]"):
            last, value = last[:-2], [item for item in (value if isinstance(value, list) else [value]) if item != ""]
        elif path and value == "":
            value = None
        holder = root
        for step in path:
            holder = holder.setdefault(step, {})
            if not isinstance(holder, dict):
                raise Invalid("The form's fields do not fit together. Reload the page.")
        holder[last] = value
    return {name: _with_lists(value) for name, value in root.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    places = [str(place) for place in range(len(value))]
    if value and value.keys() == set(places):
        return [_with_lists(value[place]) for place in places]
    return {name: _with_lists(item) for name, item in value.items()}
