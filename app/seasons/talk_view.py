"""A season's talk as one person may know it. Nothing in it changes with a conversation that they cannot read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from app.chat.chat import Chat
from app.chat.feed import Destination, Feed, Line, Lines
from app.seasons import conversations
from app.seasons.state import Group, SeasonState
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
        self._setting: SeasonState | None = None
        self._described: dict[tuple[str, bool, Group | None], tuple[Destination, tuple[int, ...] | None]] = {}
        """A player may be in hundreds of groups, which are too many to describe again for each message or gift."""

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
        person, own = self._person, set(conversations.own_conversations(state, self._person))
        always = (conversations.ANNOUNCEMENTS, conversations.CAST, f"confessional-{state.place_of(person)}")
        rest = sorted({*own, *self._latest} - {*always}, key=lambda id: (-self._latest.get(id, 0), id))
        if (setting := _without_activity(state)) != self._setting:
            self._setting, self._described = setting, {}
        for id in (*(id for id in always if id in own), *rest):
            heard, mark = self._heard[id], state.chat.marks.get((person or "", id), 0)
            destination, may_add = self._describe(state, id, id in own, reachable)
            yield Conversation(
                destination,
                id in always or id in self._latest,
                len(heard) - bisect_right(heard, mark) if person else 0,
                mark,
                may_add,
            )

    def _describe(
        self, state: SeasonState, id: str, is_own: bool, reachable: tuple[int, ...]
    ) -> tuple[Destination, tuple[int, ...] | None]:
        """Returns a conversation's destination, and for a group that they are in, whom they may add."""
        group = state.groups.get(id)
        if (key := (id, is_own, group)) not in self._described:
            may_add = None
            if is_own and group:
                members = conversations.members_of(state, id)
                may_add = tuple(other for other in reachable if other not in members)
            self._described[key] = conversations.destination(state, self._person, id, is_own), may_add
        return self._described[key]


def _without_activity(state: SeasonState) -> SeasonState:
    """Returns the season without what messages, gifts and changes of groups alter."""
    season = replace(state.season, ledger=(), balances=())
    return replace(state, season=season, story=(), chat=Chat(), groups={}, group_changes={})


def _reachable(state: SeasonState, place: int | None) -> tuple[int, ...]:
    """The other places that a player could start a group with now."""
    places, is_closed = conversations.talking_places(state), conversations.why_private_talk_is_closed
    if place is None or place not in places:
        return ()
    return tuple(other for other in places if other != place and not is_closed(state, place, (place, other)))
