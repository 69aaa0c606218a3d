"""What one audience reads of a chat, and where it can write."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from operator import eq
from typing import NamedTuple

from app.chat.chat import Chat, Posted
from app.chat.messages import Deleter, Message
from app.refusals import Conflict, Forbidden
from app.runtime.commands import digest
from engines.core.pictures import pictures_as_words

PAGE = 50
"""How many messages a page gets at first, and each time that it scrolls back."""
PAGE_CHARACTERS = 25_000
"""It gets fewer if they are long, so that they take little time to draw and to arrive."""
EXCERPT_LENGTH = 80
_MARKUP = re.compile(r"\*\*|`|^#+ ", re.MULTILINE)


class Mentioned(NamedTuple):
    """A mention in a line's text, with its @."""

    start: int
    end: int
    who: str
    """Their `signature`."""


class Excerpt(NamedTuple):
    """The start of a line, as a reply quotes it and an inbox lists it."""

    id: int
    author: str
    text: str
    is_notice: bool
    is_deleted: bool


class Line(NamedTuple):
    id: int
    by: str
    """The author's `signature`."""
    author: str
    seat: int | None
    channel: str
    where: str
    """The side room's name, or that of the person whispered to."""
    text: str
    person: str | None = None
    """The author's id, told to a room's host alone."""
    reply: str | None = None
    """The destination that answers it."""
    is_notice: bool = False
    deleted_by: Deleter | None = None
    mentions: tuple[Mentioned, ...] = ()
    quote: Excerpt | None = None
    """Of the message that it answers, pins or unpins, if they can read that too."""
    portrait: int | None = None
    """In a season, the number of a player's. It stands in place of a seat's mark."""

    def excerpt(self) -> Excerpt:
        words = " ".join(_MARKUP.sub("", pictures_as_words(self.text)).split())
        if len(words) > EXCERPT_LENGTH:
            words = f"{words[: EXCERPT_LENGTH - 1]}…"
        return Excerpt(self.id, self.author, words, self.is_notice, self.deleted_by is not None)


class Destination(NamedTuple):
    """Somewhere to write. Its `id` is what `say` takes as its `channel`."""

    id: str
    title: str
    readers: str
    """A sentence that says who will read it."""
    closed: str = ""
    """Why they cannot write there now."""
    readers_id: str = ""
    """Changes whenever other people would read it, whatever they are called. It is empty if they never change."""
    company: str = ""
    """Of a side room that a dealer or a script has put them in: its name, and who else is there."""

    def check(self, readers_id: str | None) -> None:
        """Raises a Refusal if it is closed, or if its readers are not those whose id the page sent."""
        if self.closed:
            raise Forbidden(self.closed)
        if readers_id and readers_id != self.readers_id:
            raise Conflict("That was not sent, because who would read it has just changed.")


class Lines(NamedTuple):
    latest: tuple[Line, ...] = ()
    amended: tuple[Line, ...] = ()
    """Those deleted while the audience was watching, however old, and those that quote them."""


class Reading(NamedTuple):
    may_read: Callable[[Message], bool]
    line: Callable[[Posted], Line]
    is_in: Callable[[str, str], bool] = eq
    """Whether a message with the first channel is shown in the second."""

    def before(self, chat: Chat, id: int | None, most: int, channel: str | None = None) -> tuple[Line, ...]:
        """Oldest first."""
        older = chat.posted if id is None else chat.posted[: chat.place_of(id)]
        wanted = (each for each in reversed(older) if channel is None or self.is_in(each.message.channel, channel))
        return self.last(chat, wanted, most)

    def last(self, chat: Chat, newest_first: Iterable[Posted], most: int) -> tuple[Line, ...]:
        readable = islice((each for each in newest_first if self.may_read(each.message)), most)
        return tuple(self.with_quote(chat, each) for each in readable)[::-1]

    def with_quote(self, chat: Chat, posted: Posted) -> Line:
        """To someone who cannot read what it answers, a reply looks like any other line."""
        line, seq = self.line(posted), posted.message.reply_to
        quoted = None if seq is None else chat.numbered(seq)
        if quoted is None or not self.may_read(quoted.message):
            return line
        return line._replace(quote=self.line(quoted).excerpt())

    def authors_of(self, chat: Chat, picture: str) -> set[str]:
        """Who wrote the messages that they can read with this picture in them."""
        holding = (each.message for each in chat.posted if picture in each.message.text)
        return {message.author for message in holding if self.may_read(message)}


class Feed:
    """Follows a chat for an audience whose rights do not change, looking only at what is new."""

    def __init__(self, chat: Chat) -> None:
        self._lines, self._posted, self._deleted = Lines(), 0, len(chat.deleted)

    def of(self, chat: Chat, reading: Reading) -> Lines:
        said = reading.last(chat, reversed(chat.posted[self._posted :]), PAGE)
        amended = _amended(chat, chat.deleted[self._deleted :], reading)
        # A page that is already open must get every new line, however long.
        owed = len(said) if self._posted else 0
        self._posted, self._deleted = len(chat.posted), len(chat.deleted)
        if said or amended:
            lines = [amended.get(line.id, line) for line in (*self._lines.latest, *said)]
            earlier = (line for line in self._lines.amended if line.id not in amended)
            self._lines = Lines(last_page(lines, at_least=owed), (*earlier, *amended.values()))
        return self._lines

    def reword(self, chat: Chat, reading: Reading) -> None:
        """Makes its latest lines again, as when someone in them has a new name."""
        latest = (reading.with_quote(chat, chat.posted[chat.place_of(line.id)]) for line in self._lines.latest)
        self._lines = self._lines._replace(latest=tuple(latest))


def _amended(chat: Chat, deleted: Sequence[Posted], reading: Reading) -> dict[int, Line]:
    """By id, the lines that look different to this reader now that these messages have been deleted."""
    changed = []
    for posted in deleted:
        if reading.may_read(posted.message):
            changed += [posted, *chat.replies_to(posted)]
    return {each.id: reading.with_quote(chat, each) for each in changed if reading.may_read(each.message)}


def last_page(lines: Sequence[Line], at_least: int = 0) -> tuple[Line, ...]:
    """Returns the last of `lines`, as many as a page gets at once."""
    page = lines[-PAGE:]
    characters = sum(len(line.text) for line in page)
    first = 0
    while characters > PAGE_CHARACTERS and len(page) - first > at_least:
        characters -= len(page[first].text)
        first += 1
    return tuple(page[first:])


def signature(key: str, person: str) -> str:
    """It lets a page know its own messages, and tells nobody whose the others are."""
    return digest(key, person)[:8]
