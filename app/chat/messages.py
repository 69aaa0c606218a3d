"""A message, and how it is checked, stored and loaded."""

import msgspec
from msgspec import Struct
from sqlalchemy import select

from app.refusals import Invalid
from app.storage.database import Database
from app.storage.journal import Step
from app.storage.models import MESSAGE
from engines.core.text import tidy

MESSAGE_LENGTH = 500


class Message(Struct, frozen=True, omit_defaults=True):
    """A stored format. Who could hear a private message is a fact, and is never worked out again."""

    author: str
    channel: str
    text: str
    seat: int | None = None
    readers: frozenset[str] | None = None
    to: str | None = None
    """The person whispered to."""
    side_room: int | None = None


def checked_text(typed: str) -> str:
    if len(text := tidy(typed)) > MESSAGE_LENGTH:
        raise Invalid(f"A message can have at most {MESSAGE_LENGTH} characters.")
    return text


def storing(key: str, seq: int, at: float, message: Message) -> Step:
    return MESSAGE, [(key, seq, at, message.author, msgspec.json.encode(message).decode())]


async def load(database: Database, key: str) -> dict[int, Message]:
    """A conversation's messages in order, by their numbers."""
    query = select(MESSAGE.c.seq, MESSAGE.c.body).where(MESSAGE.c.key == key).order_by(MESSAGE.c.seq)
    return {seq: msgspec.json.decode(body, type=Message) for seq, body in await database.read(query)}
