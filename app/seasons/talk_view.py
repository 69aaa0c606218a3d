"""A season's talk as one person may know it. Nothing in it changes with a conversation that they cannot read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from app.chat.feed import Destination, Feed, Line, Lines
from app.seasons import conversations
from app.seasons.state import SeasonState
from engines.core.text import isolated


class Conversation(NamedTuple):
    destination: Destination
    is_started: bool
    """It has a message that they can read, or is always listed."""
    unread: int
    read_up_to: int
    may_add: tuple[int, ...] | None
    """For a group that they are in: the places that are not."""


class TalkView(NamedTuple):
    conversations: tuple[Conversation, ...]
    lines: Lines
    announcement: Line | None
    """The latest."""
    moderates: bool
    names: tuple[str, ...]
    may_group_with: tuple[int, ...]

    @property
    def unread(self) -> int:
        return sum(each.unread for each in self.conversations)


class TalkViews:
    """One person's views in turn, while their part in the season stays the same."""

    def __init__(self, state: SeasonState, person: str | None) -> None:
        self._person = person
        self._feed = Feed(state.chat)
        self._posted = 0
        self._deleted = len(state.chat.deleted)
        self._latest: dict[str, int] = {}
        self._heard: defaultdict[str, list[int]] = defaultdict(list)
        """By conversation, the ids of other people's messages that have not been deleted."""

    def of(self, state: SeasonState) -> TalkView:
        person, chat = self._person, state.chat
        reading = conversations.reading(state, person)
        for number, _, message in (each for each in chat.posted[self._posted :] if reading.may_read(each.message)):
            self._latest[message.channel] = number
            if message.author != person and not message.deleted_by:
                self._heard[message.channel].append(number)
        for number, _, message in chat.deleted[self._deleted :]:
            if number in self._heard[message.channel]:
                self._heard[message.channel].remove(number)
        self._posted, self._deleted = len(chat.posted), len(chat.deleted)
        last, reachable = self._latest.get(conversations.ANNOUNCEMENTS), _reachable(state, state.place_of(person))
        return TalkView(
            tuple(self._conversations(state, reachable)),
            self._feed.of(chat, reading),
            None if last is None else reading.line(chat.posted[chat.place_of(last)]),
            person in state.hosts,
            tuple(map(isolated, state.season.names)),
            reachable,
        )

    def _conversations(self, state: SeasonState, reachable: tuple[int, ...]) -> Iterator[Conversation]:
        """Those that are always listed, and then the rest by their latest message."""
        person, own = self._person, conversations.own_conversations(state, self._person)
        always = (conversations.ANNOUNCEMENTS, conversations.CAST, f"confessional-{state.place_of(person)}")
        rest = sorted({*own, *self._latest} - {*always}, key=lambda id: (-self._latest.get(id, 0), id))
        for id in (*(id for id in always if id in own), *rest):
            heard, mark = self._heard[id], state.chat.marks.get((person or "", id), 0)
            members = conversations.members_of(state, id) if id in own and id in state.groups else None
            yield Conversation(
                conversations.destination(state, person, id, id in own),
                id in always or id in self._latest,
                len(heard) - bisect_right(heard, mark) if person else 0,
                mark,
                None if members is None else tuple(other for other in reachable if other not in members),
            )


def _reachable(state: SeasonState, place: int | None) -> tuple[int, ...]:
    """The other places that a player could start a group with now."""
    places, is_closed = conversations.talking_places(state), conversations.why_private_talk_is_closed
    if place is None or place not in places:
        return ()
    return tuple(other for other in places if other != place and not is_closed(state, place, (place, other)))
