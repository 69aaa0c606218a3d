"""The types of the fields that rounds, questions, options and actions share."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from engines.core.pictures import PICTURE_ID
from engines.core.text import tidied

MOST_SEATS = 24
MOST_OPTIONS = 400
LARGEST_NUMBER = 10**15
"""A browser still counts exactly this far."""
_KEY_PATTERN = r"^[A-Za-z0-9_-]{1,40}$"


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("this cannot be blank")
    return text


def _plain_key(key: str) -> str:
    if not re.fullmatch(_KEY_PATTERN, key):
        raise ValueError("use 1 to 40 letters from A to Z, digits, - or _, with no spaces or accents")
    return key


def _all_different(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len({*values}) < len(values):
        raise ValueError("the same one is there twice")
    return values


Key = Annotated[str, Field(json_schema_extra={"pattern": _KEY_PATTERN}), AfterValidator(_plain_key)]
Title = Annotated[str, tidied(80), AfterValidator(_not_blank)]
Label = Annotated[str, tidied(200), AfterValidator(_not_blank)]
PanelTitle = Annotated[Title | None, Field(exclude_if=lambda title: title is None)]
"""The panel whose cards or spaces a question's options are."""
Passage = Annotated[str, tidied(4000, lines=True)]
Words = Annotated[Passage, AfterValidator(_not_blank)]
Whole = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Seats = Annotated[tuple[Seat, ...], Field(fail_fast=True), AfterValidator(_all_different)]


def _is_a_picture(id: str) -> str:
    if not PICTURE_ID.fullmatch(id):
        raise ValueError("this is not the id of a picture that was uploaded")
    return id


PictureId = Annotated[str, AfterValidator(_is_a_picture)]
PictureName = Annotated[str, tidied(40), Field(min_length=1)]
