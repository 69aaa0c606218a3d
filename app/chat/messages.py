"""A message, and the other things that can happen in a conversation."""

from typing import Literal

from msgspec import Struct

from app.refusals import Invalid
from engines.core.text import tidy_lines

MESSAGE_LENGTH = 4000
Deleter = Literal["author", "host", "operator"]


class Mention(Struct, frozen=True, array_like=True):
    """A stored format."""

    at: int
    """The position of its @ in the text, which does not hold the name."""
    person: str


class Message(Struct, frozen=True, omit_defaults=True):
    """A stored format. Who could hear a private message is a fact, and is never worked out again."""

    author: str
    channel: str
    text: str
    seat: int | None = None
    """The author's seat in a room, or their place in a season."""
    readers: frozenset[str] | None = None
    to: str | None = None
    """The person whispered to."""
    side_room: int | None = None
    dealt_room: str = ""
    """The name of the side room, if a dealer or a script made it."""
    name: str = ""
    """In a season, what the author was called."""
    is_notice: bool = False
    """It tells of something that the author did, such as leaving a group."""
    about: tuple[str, ...] = ()
    """The people with whose names a notice ends, as in "added Ada." They are not in its `text`."""
    deleted_by: Deleter | None = None
    """Its text is then gone."""
    hosts: frozenset[str] = frozenset()
    """In a season, who hosted when a private message was sent."""
    discord_posts: tuple[str, ...] = ()
    """Discord's ids of the posts that show an announcement."""
    reply_to: int | None = None
    """The `seq` of the message that it answers, pins or unpins."""
    mentions: tuple[Mention, ...] = ()
    pins: bool | None = None
    """True for a notice that pins a message, and False for one that unpins it."""

    def mentions_person(self, person: str | None) -> bool:
        return any(mention.person == person for mention in self.mentions)


class Deletion(Struct, frozen=True):
    message: int
    by: Deleter


class DiscordPost(Struct, frozen=True):
    message: int
    post: str


class ReadMark(Struct, frozen=True):
    person: str
    channel: str
    up_to: int


Change = Message | Deletion | DiscordPost | ReadMark


def checked_text(typed: str) -> str:
    text = tidy_lines(typed)
    if len(text) > MESSAGE_LENGTH:
        raise Invalid(f"That message has {len(text):,} characters, and the most is {MESSAGE_LENGTH:,}.")
    return text
