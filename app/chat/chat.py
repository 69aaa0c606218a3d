"""All that has been said in one room or season, and how far each person has read. It has rows of its own."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, select, update

from app.chat.messages import Change, Deletion, DiscordPost, Message, ReadMark
from app.refusals import Forbidden, Invalid, NotFound
from app.storage.database import Database
from app.storage.journal import Step
from app.storage.models import MESSAGE, PICTURE_COPY, READ_MARK
from engines.core.pictures import UNDER, pictures_in

ROOM_TALK, SEASON_TALK = "room talk", "season talk"
"""The kinds of place that hold the pictures of messages."""
_REWRITE = update(MESSAGE).where(MESSAGE.c.key == bindparam("which"), MESSAGE.c.seq == bindparam("number"))
_UNMARK = delete(READ_MARK).where(READ_MARK.c.key == bindparam("which"), READ_MARK.c.id == bindparam("old"))
_DROP_PICTURE = delete(PICTURE_COPY).where(
    PICTURE_COPY.c.id == bindparam("picture"),
    PICTURE_COPY.c.key == bindparam("which"),
    PICTURE_COPY.c.kind == bindparam("talk"),
)


class Posted(NamedTuple):
    id: int
    """Its time in microseconds, which unlike `seq` counts no message that a reader cannot see."""
    seq: int
    message: Message


class Chat(Struct, frozen=True):
    posted: tuple[Posted, ...] = ()
    next_seq: int = 0
    deleted: tuple[Posted, ...] = ()
    """Those deleted since loading, in that order."""
    marks: Mapping[str, Mapping[str, int]] = {}
    """The id of the last message read, by person and then by channel."""

    def read_up_to(self, person: str, channel: str) -> int:
        return self.marks.get(person, {}).get(channel, 0)

    def place_of(self, id: int) -> int:
        """How many messages are older than `id`."""
        return bisect_left(self.posted, id, key=lambda posted: posted.id)

    def find(self, id: int, may_read: Callable[[Message], bool]) -> Message:
        """A message that they cannot read is, for them, one that does not exist."""
        message = self._get(id)
        if message is None or not may_read(message):
            raise NotFound("There is no such message.")
        return message

    def numbered(self, seq: int) -> Posted | None:
        """None if it has gone with its author."""
        place = bisect_left(self.posted, seq, key=lambda posted: posted.seq)
        return self.posted[place] if place < len(self.posted) and self.posted[place].seq == seq else None

    def quotable(self, id: int, may_read: Callable[[Message], bool]) -> Posted:
        """The message that a reply or a pin is of. Raises a Refusal."""
        if self.find(id, may_read).is_notice:
            raise Invalid("That is a notice, and not a message.")
        return self.posted[self.place_of(id)]

    def replies_to(self, posted: Posted) -> list[Posted]:
        return [each for each in self.posted[self.place_of(posted.id) :] if each.message.reply_to == posted.seq]

    def removal(self, id: int) -> list[Deletion]:
        """By an operator, whose right to it has been checked."""
        return [] if self.find(id, lambda message: True).deleted_by else [Deletion(id, "operator")]

    def deletion(self, id: int, person: str, moderates: bool, may_read: Callable[[Message], bool]) -> list[Deletion]:
        message = self.find(id, may_read)
        if message.is_notice or not (moderates or message.author == person):
            raise Forbidden("Only its author or a host can delete a message.")
        return [] if message.deleted_by else [Deletion(id, "author" if message.author == person else "host")]

    def marking(self, person: str, channel: str, up_to: int, may_read: Callable[[Message], bool]) -> list[ReadMark]:
        """A mark only moves forward, and only to a message that they can read."""
        message = self._get(up_to)
        is_real = message is not None and may_read(message)
        return [ReadMark(person, channel, up_to)] if is_real and up_to > self.read_up_to(person, channel) else []

    def after(self, key: str, changes: Iterable[Change], at: float) -> tuple["Chat", list[Step]]:
        """The chat after `changes`, with the steps that store them."""
        chat, steps = self, []
        for change in changes:
            chat, more = chat._after(key, change, at)
            steps += more
        return chat, steps

    def _get(self, id: int) -> Message | None:
        place = self.place_of(id)
        return self.posted[place].message if place < len(self.posted) and self.posted[place].id == id else None

    def _after(self, key: str, change: Change, at: float) -> tuple["Chat", list[Step]]:
        if isinstance(change, Message):
            posted = Posted(_next_id(self.posted[-1].id if self.posted else 0, at), self.next_seq, change)
            row = key, posted.seq, at, change.author, _encode(change)
            return replace(self, posted=(*self.posted, posted), next_seq=posted.seq + 1), [(MESSAGE, [row])]
        if isinstance(change, Deletion):
            place = self.place_of(change.message)
            chat, steps = self._rewritten(key, place, text="", mentions=(), reply_to=None, deleted_by=change.by)
            steps += chat._dropping_pictures(key, self.posted[place].message.text)
            return replace(chat, deleted=(*self.deleted, chat.posted[place])), steps
        if isinstance(change, DiscordPost):
            place = self.place_of(change.message)
            return self._rewritten(key, place, discord_posts=(*self.posted[place].message.discord_posts, change.post))
        # A new row takes the old one's place, since the journal knows a commit by the first row that it adds.
        own, prefix = self.marks.get(change.person, {}), f"{change.person} {change.channel}"
        steps = [
            (READ_MARK, [(key, f"{prefix} {change.up_to}", at)]),
            (_UNMARK, [{"which": key, "old": f"{prefix} {own.get(change.channel)}"}]),
        ]
        return replace(self, marks={**self.marks, change.person: {**own, change.channel: change.up_to}}), steps

    def _dropping_pictures(self, key: str, deleted_text: str) -> list[Step]:
        """Gives up the pictures of a deleted message that no other message has, so that they can be swept."""
        pictures = pictures_in(deleted_text)
        if pictures:
            pictures -= pictures_in([each.message.text for each in self.posted if UNDER in each.message.text])
        rows = [{"picture": id, "which": key, "talk": kind} for id in pictures for kind in (ROOM_TALK, SEASON_TALK)]
        return [(_DROP_PICTURE, rows)] if rows else []

    def _rewritten(self, key: str, place: int, **fields: object) -> tuple["Chat", list[Step]]:
        was = self.posted[place]
        now = was._replace(message=replace(was.message, **fields))
        row = {"which": key, "number": now.seq, "body": _encode(now.message)}
        return replace(self, posted=(*self.posted[:place], now, *self.posted[place + 1 :])), [(_REWRITE, [row])]


async def load(database: Database, key: str, authors: Container[str] | None = None) -> Chat:
    """With `authors`, it leaves out the messages of anyone else."""
    posted, id, seq = [], 0, -1
    query = select(MESSAGE.c.seq, MESSAGE.c.at, MESSAGE.c.body).where(MESSAGE.c.key == key).order_by(MESSAGE.c.seq)
    for seq, at, body in await database.read(query):
        id, message = _next_id(id, float(at)), msgspec.json.decode(body, type=Message)
        if authors is None or message.author in authors:
            posted.append(Posted(id, seq, message))
    rows = await database.read(select(READ_MARK.c.id).where(READ_MARK.c.key == key)) if posted else ()
    marks: dict[str, dict[str, int]] = {}
    # A mark that was left when all its messages had gone must give way to a later one.
    for person, channel, up_to in sorted(row.id.split() for row in rows):
        marks.setdefault(person, {})[channel] = int(up_to)
    return Chat(tuple(posted), seq + 1, marks=marks)


def _next_id(last: int, at: float) -> int:
    return max(last + 1, round(at * 1_000_000))


def _encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()
