"""How a picture is named in a text or a panel. Its id holds its size, so it can be laid out without being read."""

import re
from collections.abc import Mapping
from typing import Any

PICTURE_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{24}-[1-9][0-9]{0,3}x[1-9][0-9]{0,3}(?![0-9])")
"""A random part, and then the width and the height in pixels."""
UNDER = "/pictures/"
"""A picture's address is this and its id."""
PICTURE_MARKUP = re.compile(rf"!\[([^\[\]\n]{{0,200}})\]\({UNDER}({PICTURE_ID.pattern})\)")
"""Its groups are the words that describe the picture, and its id."""


def size_of(id: str) -> tuple[int, int]:
    width, _, height = id.partition("-")[2].partition("x")
    return int(width), int(height)


def pictures_as_words(text: str) -> str:
    """Returns `text` for somewhere that cannot show its pictures, such as a notification."""
    return PICTURE_MARKUP.sub("(picture)", text)


def pictures_in(value: object) -> set[str]:
    """Returns the ids in a text, or in all the texts of a JSON value."""
    found, unread = set(), [value]
    while unread:
        item = unread.pop()
        if isinstance(item, str):
            found.update(PICTURE_ID.findall(item))
        elif isinstance(item, Mapping):
            unread.extend(item.values())
        elif isinstance(item, list | tuple):
            unread.extend(item)
    return found


def with_other_pictures(value: Any, new_ids: Mapping[str, str]) -> Any:
    """Returns a text or a JSON value in which each id among the keys of `new_ids` has been replaced."""
    if isinstance(value, str):
        return PICTURE_ID.sub(lambda found: new_ids.get(found[0], found[0]), value)
    if isinstance(value, Mapping):
        return {key: with_other_pictures(item, new_ids) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [with_other_pictures(item, new_ids) for item in value]
    return value
