"""A season's talk as one person may know it. Nothing in it changes with a conversation that they cannot read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from app.chat.chat import Chat
from app.chat.feed import Destination, Feed, Line, Lines
from app.seasons import conversations
from app.seasons.state import Group, SeasonState
from engines.core.text import isolated

Players = tuple[tuple[int, str], ...]
"""Places, each with its player's name."""


class OwnGroup(NamedTuple):
    id: str
    may_add: Players


class Conversation(NamedTuple):
    id: str
    destination: Destination
    unread: int
    read_up_to: int


class TalkView(NamedTuple):
    started: tuple[Conversation, ...]
    """Those that are always listed, and then those with a message that they can read, by the latest."""
    unstarted: tuple[Conversation, ...]
    groups: tuple[OwnGroup, ...]
    lines: Lines
    announcement: Line | None
    """The latest."""
    moderates: bool
    may_group_with: Players

    @property
    def unread(self) -> int:
        return sum(each.unread for each in self.started)


class TalkViews:
    """One person's views in turn, while their part in the season stays the same.

    A player may be in hundreds of conversations, so each view looks again only at those that have changed.
    """

    def __init__(self, state: SeasonState, person: str | None) -> None:
        self._person = person
        self._feed = Feed(state.chat)
        self._chat = Chat(deleted=state.chat.deleted)
        """As it was at the last view."""
        self._setting: SeasonState | None = None
        self._groups: Mapping[str, Group] = {}
        self._own_groups: tuple[OwnGroup, ...] = ()
        self._listed: dict[str, Conversation] = {}
        self._latest: dict[str, int] = {}
        """By conversation, the id of the latest message that they can read. The most recent comes last."""
        self._heard: defaultdict[str, list[int]] = defaultdict(list)
        """By conversation, the ids of other people's messages that have not been deleted."""

    def of(self, state: SeasonState) -> TalkView:
        changed = self._follow_season(state) | self._follow_chat(state.chat)
        if changed:
            for id in changed:
                self._list(state, id)
            self._view = self._assemble(state)
        return self._view

    def _assemble(self, state: SeasonState) -> TalkView:
        always = [self._listed[id] for id in self._always if id in self._own]
        rest = [self._listed[id] for id in reversed(self._latest) if id not in self._always]
        unstarted = [self._listed[id] for id in self._own.difference(self._always, self._latest)]
        last = self._latest.get(conversations.ANNOUNCEMENTS)
        return TalkView(
            started=(*always, *rest),
            unstarted=tuple(sorted(unstarted)),
            groups=self._own_groups,
            lines=self._feed.of(state.chat, self._reading),
            announcement=self._reading.line(state.chat.posted[state.chat.place_of(last)]) if last else None,
            moderates=self._person in state.hosts,
            may_group_with=self._reachable,
        )

    def _follow_season(self, state: SeasonState) -> set[str]:
        """Drops the conversations whose titles, readers or tools may have changed. Returns those to list afresh."""
        setting = _without_activity(state)
        if setting != self._setting:
            place = state.place_of(self._person)
            self._setting, self._listed, self._own_groups = setting, {}, ()
            self._reading = conversations.reading(state, self._person)
            self._reachable = _reachable(state, place)
            self._always = (
                conversations.ANNOUNCEMENTS,
                conversations.CAST,
                conversations.LOUNGE,
                f"confessional-{place}",
            )
        elif state.groups is self._groups:
            return set()
        self._own = set(conversations.own_conversations(state, self._person))
        self._listed = {id: each for id, each in self._listed.items() if state.groups.get(id) is self._groups.get(id)}
        self._groups = state.groups
        kept = {group.id: group for group in self._own_groups if group.id in self._listed}
        own_groups = sorted(self._own.intersection(state.groups))
        self._own_groups = tuple(kept.get(id) or self._own_group(state, id) for id in own_groups)
        return (self._own | self._latest.keys()) - self._listed.keys()

    def _follow_chat(self, chat: Chat) -> set[str]:
        """Returns the conversations in which they have had a new message, a deletion or a new read mark."""
        person, before, self._chat = self._person or "", self._chat, chat
        marks, old_marks = chat.marks.get(person, {}), before.marks.get(person, {})
        changed = set() if marks is old_marks else {id for id, mark in marks.items() if mark != old_marks.get(id)}
        for number, _, message in chat.posted[len(before.posted) :]:
            if self._reading.may_read(message):
                changed.add(message.channel)
                self._latest.pop(message.channel, None)
                self._latest[message.channel] = number
                if person and message.author != person and not message.deleted_by:
                    self._heard[message.channel].append(number)
        for number, _, message in chat.deleted[len(before.deleted) :]:
            if self._reading.may_read(message):
                changed.add(message.channel)
            if number in self._heard[message.channel]:
                self._heard[message.channel].remove(number)
        # A mark outlasts messages that they can no longer read.
        return changed & self._latest.keys()

    def _list(self, state: SeasonState, id: str) -> None:
        known = self._listed.get(id)
        to = known.destination if known else conversations.destination(state, self._person, id, id in self._own)
        heard, mark = self._heard[id], state.chat.read_up_to(self._person or "", id)
        self._listed[id] = Conversation(id, to, len(heard) - bisect_right(heard, mark), mark)

    def _own_group(self, state: SeasonState, id: str) -> OwnGroup:
        members = conversations.members_of(state, id)
        if conversations.why_private_talk_is_closed(state, state.place_of(self._person), members):
            return OwnGroup(id, ())
        return OwnGroup(id, tuple((place, name) for place, name in self._reachable if place not in members))


def _without_activity(state: SeasonState) -> SeasonState:
    """Returns the season without what messages, gifts and changes of groups alter."""
    season = replace(state.season, ledger=(), balances=())
    return replace(state, season=season, story=(), chat=Chat(), groups={}, group_changes={})


def _reachable(state: SeasonState, place: int | None) -> Players:
    """The others with whom a player could start a group now."""
    places, is_closed = conversations.talking_places(state), conversations.why_private_talk_is_closed
    if place is None or place not in places:
        return ()
    others = (other for other in places if other != place and not is_closed(state, place, (place, other)))
    return tuple((other, isolated(state.season.cast[other].name)) for other in others)
