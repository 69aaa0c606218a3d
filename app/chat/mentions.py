"""Mentions, such as "@Ada". A message stores whom each is of and no name, so that it follows a rename or an erasure."""

import re
from collections.abc import Callable, Mapping

from app.chat.messages import Mention, Message
from app.refusals import Invalid

MOST_MENTIONS = 50
# Not the @ of an email address or of a link.
_SIGN = r"""(?<![^\s(\[*"'“‘,;])@"""  # noqa: RUF001


def without_names(typed: str, names: Mapping[str, str]) -> tuple[str, tuple[Mention, ...]]:
    """Returns the text to store, in which only the @ of each mention is left. `names` are by id.

    Capitals do not matter, and the longest name wins, as "Ada Lee" does over "Ada". Raises Invalid.
    """
    if "@" not in typed or not names:
        return typed, ()
    people = sorted(names, key=lambda person: -len(names[person]))
    any_name = "|".join(f"({re.escape(names[person])})" for person in people)
    text, mentions, end = "", [], 0
    for found in re.finditer(rf"{_SIGN}(?:{any_name})(?!\w)", typed, re.IGNORECASE):
        assert found.lastindex
        text += typed[end : found.start()] + "@"
        mentions.append(Mention(len(text) - 1, people[found.lastindex - 1]))
        end = found.end()
        if len(mentions) > MOST_MENTIONS:
            raise Invalid(f"A message can have {MOST_MENTIONS} mentions, and that one has more.")
    return text + typed[end:], tuple(mentions)


def with_names(message: Message, name_of: Callable[[str], str]) -> tuple[str, list[tuple[int, int]]]:
    """Returns a message's text with a name after the @ of each mention, and where each mention starts and ends."""
    text, spans, end = "", [], 0
    for mention in message.mentions:
        text += message.text[end : mention.at]
        start = len(text)
        text += f"@{name_of(mention.person)}"
        spans.append((start, len(text)))
        end = mention.at + 1
    return text + message.text[end:], spans
