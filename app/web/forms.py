"""Flat form fields as nested values."""

from collections.abc import Mapping
from typing import Any

from app.refusals import Invalid

_DEEPEST = 5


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
