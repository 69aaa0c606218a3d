"""Puts pydantic's complaints in plain words. Its own name Python's types, so none of them is passed on."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from pydantic_core.core_schema import ErrorType

from engines.core.numbers import NumberError, read_whole
from engines.core.text import counted, too_long

Complaint = Mapping[str, Any]
"""An item of `ValidationError.errors()`."""

_WORDING = {
    "extra_forbidden": "there is no such field",
    "missing": "this is missing",
    "union_tag_invalid": "{discriminator} must be one of {expected_tags}",
    "union_tag_not_found": "{discriminator} is missing",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "value_error": "{error}",
    "assertion_error": "{error}",
    "string_type": "must be text",
    "string_unicode": "has a broken character",
    "string_pattern_mismatch": "must fit the pattern {pattern}",
    "json_invalid": "has a broken character, or is nested too deeply",
    "int_parsing_size": "has too many digits",
    "none_required": "must be left out",
    **dict.fromkeys(("int_type", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type", "dataclass_type"), "must be an object"),
    **dict.fromkeys(("url_type", "url_parsing", "url_syntax_violation"), "must be a web address"),
    "url_scheme": "must be an address that starts with {expected_schemes}",
}
_PYDANTICS_OWN = frozenset(get_args(ErrorType))
_TYPE_NAME = re.compile(r"(constrained-)?(int|float|str)|bool|[\w-]+\[.*\]")


def field_of(complaint: Complaint) -> str:
    """The dotted path to the value, without the names by which pydantic tells the members of a union apart."""
    steps = [str(step) for step in complaint["loc"]]
    if complaint["type"] == "extra_forbidden":
        return ".".join(steps)
    return ".".join(step for step in steps if not _TYPE_NAME.fullmatch(step))


def problem_of(complaint: Complaint) -> str:
    """What is wrong with the value, to follow its name."""
    kind, limits = complaint["type"], complaint.get("ctx", {})
    match kind:
        case "string_too_long":
            return too_long(len(complaint["input"]), limits["max_length"])
        case "string_too_short":
            least = limits["min_length"]
            return "cannot be blank" if least == 1 else f"needs at least {least} characters"
        case "too_short":
            least = limits["min_length"]
            return "cannot be empty" if least == 1 else f"needs at least {least} items"
        case "too_long":
            return f"can have at most {counted(limits['max_length'], 'item')}"
        case "int_parsing" | "float_parsing":
            return _why_no_number(complaint["input"])
    if kind not in _PYDANTICS_OWN:
        return str(complaint["msg"])
    return _WORDING.get(kind, "is not a value that can be used here").format_map(limits)


def problem_on_a_form(complaint: Complaint) -> str:
    """The same, for someone who has menus and boxes before them. A validator may give its own, as `for_a_form`."""
    limits = complaint.get("ctx", {})
    if "for_a_form" in limits:
        return str(limits["for_a_form"])
    if complaint["type"] == "missing" or complaint["input"] is None:
        return "cannot be blank"
    if complaint["type"] in ("literal_error", "enum", "bool_type", "bool_parsing"):
        return "must be one of the choices"
    return problem_of(complaint)


def _why_no_number(text: object) -> str:
    try:
        read_whole(str(text))
    except NumberError as error:
        return str(error)
    return "must be a number in plain digits"
