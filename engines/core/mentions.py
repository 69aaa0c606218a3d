"""How a text names a seat, as `<@3>`, so that no name is stored."""

import re
from collections.abc import Sequence

MENTION = re.compile(r"<@(0|[1-9][0-9]?)>")


def mention(seat: int) -> str:
    return f"<@{seat}>"


def with_names(text: str, names: Sequence[str]) -> str:
    """Returns `text` with a name in place of each mention of a seat."""
    return MENTION.sub(lambda found: names[int(found[1])] if int(found[1]) < len(names) else found[0], text)
