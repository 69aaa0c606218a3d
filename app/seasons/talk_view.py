"""A season's talk as one person may know it. Nothing in it changes with a conversation that they cannot read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from app.chat.chat import Chat, Posted
from app.chat.feed import Destination, Excerpt, Feed, Line, Lines
from app.chat.pins import Pins
from app.seasons import conversations
from app.seasons.conversations import CONFESSIONALS, LOUNGE
from app.seasons.lounge import ANY_VIEWER
from app.seasons.state import Group, SeasonState
from engines.core.text import isolated, listed

_ALWAYS_LISTED = (conversations.CAST, CONFESSIONALS, LOUNGE, conversations.ANNOUNCEMENTS)
Players = tuple[tuple[int, str], ...]
"""Places, each with its player's name."""


class OwnGroup(NamedTuple):
    id: str
    members: str
    """A sentence that names them."""
    may_add: Players
    may_remove: Players


class Details(NamedTuple):
    """What no message changes about a conversation."""

    names: tuple[str, ...]
    """Of those whom they can mention."""
    portrait: int | None
    """Of the one player whom it is with, or whose confessional it is."""
    may_pin: bool


class Conversation(NamedTuple):
    id: str
    destination: Destination
    details: Details
    last: Excerpt | None
    pinned: tuple[int, ...]
    unread: int = 0
    mentions: int = 0
    """How many of the unread messages mention them."""
    read_up_to: int = 0
    total: int | None = None
    """In the view that viewers share, how many messages it has had. Each browser works out what is unread."""


class TalkView(NamedTuple):
    started: tuple[Conversation, ...]
    """Those with a message that they can read, latest first, and then any of `_ALWAYS_LISTED` that has none."""
    unstarted: tuple[Conversation, ...]
    """Their own confessional, and then the rest by title."""
    groups: tuple[OwnGroup, ...]
    lines: Lines
    announcement: Line | None
    """The latest."""
    moderates: bool
    may_group_with: Players
    is_shared: bool
    """It is every invited viewer's, and so has no read marks."""

    @property
    def unread(self) -> int:
        return sum(each.unread for each in self.started)

    @property
    def totals(self) -> dict[str, int]:
        return {each.id: each.total for each in self.started if each.total} if self.is_shared else {}


class TalkViews:
    """One person's views in turn, while their part in the season stays the same.

    A player may be in hundreds of conversations, so each view looks again only at those that have changed.
    """

    def __init__(self, state: SeasonState, person: str | None) -> None:
        self._person = person
        self._is_shared = person == ANY_VIEWER
        self._has_all_confessionals = state.lounge.admits(person) and person not in state.hosts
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
        self._mentioning: defaultdict[str, list[int]] = defaultdict(list)
        """Those of them that mention this person."""
        self._pins: defaultdict[str, Pins] = defaultdict(Pins)
        self._announced: int | None = None
        self._names: object = None

    def of(self, state: SeasonState) -> TalkView:
        marked = self._follow_marks(state.chat)
        changed = self._follow_season(state) | self._follow_chat(state.chat)
        for id in changed:
            self._list(state, id)
        for id in changed | marked:
            self._count(state.chat, id)
        if changed or marked:
            self._view = self._assemble(state)
        return self._view

    def _assemble(self, state: SeasonState) -> TalkView:
        started = [self._listed[id] for id in reversed(self._latest)]
        started += [self._listed[id] for id in _ALWAYS_LISTED if id in self._own and id not in self._latest]
        if self._has_all_confessionals:
            started.sort(key=lambda each: (each.id != CONFESSIONALS, each.id != LOUNGE))
        unstarted = [self._listed[id] for id in self._own.difference(_ALWAYS_LISTED, self._latest)]
        unstarted.sort(key=lambda each: (each.id != self._confessional, each.destination.title.lower(), each.id))
        last = self._announced
        return TalkView(
            started=tuple(started),
            unstarted=tuple(unstarted),
            groups=self._own_groups,
            lines=self._feed.of(state.chat, self._reading),
            announcement=self._reading.line(state.chat.posted[state.chat.place_of(last)]) if last else None,
            moderates=self._person in state.hosts,
            may_group_with=self._reachable,
            is_shared=self._is_shared,
        )

    def _follow_season(self, state: SeasonState) -> set[str]:
        """Drops the conversations whose titles, readers or tools may have changed. Returns those to list afresh."""
        setting = _without_activity(state)
        if setting != self._setting:
            place = state.place_of(self._person)
            self._setting, self._listed, self._own_groups = setting, {}, ()
            self._reading = conversations.reading(state, self._person)
            self._reachable = _reachable(state, self._person)
            self._confessional = f"confessional-{place}"
            # The lines that are on their page must follow a new name.
            if (names := (state.cast_names, state.renamed, state.co_hosts, state.host)) != self._names:
                self._feed.reword(state.chat, self._reading)
                self._names = names
        elif state.groups is self._groups:
            return set()
        self._own = set(conversations.own_conversations(state, self._person))
        self._listed = {id: each for id, each in self._listed.items() if state.groups.get(id) is self._groups.get(id)}
        self._groups = state.groups
        kept = {group.id: group for group in self._own_groups if group.id in self._listed}
        own_groups = sorted(self._own.intersection(state.groups))
        self._own_groups = tuple(kept.get(id) or self._own_group(state, id) for id in own_groups)
        return (self._own | self._latest.keys()) - self._listed.keys()

    def _follow_marks(self, chat: Chat) -> set[str]:
        """Returns the conversations in which they have a new read mark."""
        marks, before = chat.marks.get(self._person or "", {}), self._chat.marks.get(self._person or "", {})
        if marks is before:
            return set()
        # A mark outlasts messages that they can no longer read.
        return {id for id, mark in marks.items() if mark != before.get(id) and id in self._latest}

    def _follow_chat(self, chat: Chat) -> set[str]:
        """Returns the conversations in which they have had a new message or a deletion."""
        before, self._chat, changed = self._chat, chat, set()
        for posted in chat.posted[len(before.posted) :]:
            if self._reading.may_read(posted.message):
                changed.add(posted.message.channel)
                changed.add(self._counted_in(posted.message.channel))
                self._note(posted)
        for number, _, message in chat.deleted[len(before.deleted) :]:
            id = self._counted_in(message.channel)
            if self._reading.may_read(message):
                changed |= {message.channel, id}
            for counted in (self._heard[id], self._mentioning[id]):
                # A total must never fall, or a later message would not count as new.
                if number in counted and not self._is_shared:
                    counted.remove(number)
        return changed

    def _counted_in(self, channel: str) -> str:
        """The conversation whose unread count a message adds to."""
        is_gathered = self._has_all_confessionals and conversations.is_in(channel, CONFESSIONALS)
        return CONFESSIONALS if is_gathered and channel != self._confessional else channel

    def _note(self, posted: Posted) -> None:
        number, _, message = posted
        self._latest.pop(message.channel, None)
        id = self._counted_in(message.channel)
        self._latest[message.channel] = self._latest[id] = number
        if message.pins is not None:
            self._pins[message.channel].follow(posted)
        elif message.channel == conversations.ANNOUNCEMENTS:
            self._announced = number
        if self._is_shared or (self._person and message.author != self._person and not message.deleted_by):
            self._heard[id].append(number)
            if message.mentions and message.mentions_person(self._person):
                self._mentioning[id].append(number)

    def _list(self, state: SeasonState, id: str) -> None:
        chat, known = state.chat, self._listed.get(id)
        to = known.destination if known else conversations.destination(state, self._person, id, id in self._own)
        details = known.details if known else self._details(state, to)
        last = self._reading.line(chat.posted[chat.place_of(self._latest[id])]) if id in self._latest else None
        pinned = self._pins[id].shown(chat, self._reading) if id in self._pins else []
        self._listed[id] = Conversation(id, to, details, last.excerpt() if last else None, tuple(p.id for p in pinned))

    def _count(self, chat: Chat, id: str) -> None:
        if self._is_shared:
            self._listed[id] = self._listed[id]._replace(total=len(self._heard[id]))
            return
        mark = chat.read_up_to(self._person or "", id)
        unread, mentions = (len(ids) - bisect_right(ids, mark) for ids in (self._heard[id], self._mentioning[id]))
        self._listed[id] = self._listed[id]._replace(unread=unread, mentions=mentions, read_up_to=mark)

    def _details(self, state: SeasonState, to: Destination) -> Details:
        names = {} if to.closed else conversations.mentionable(state, to.id)
        # Where everyone talks, all are offered the same names, so that its row is drawn once for them all.
        if to.id not in _ALWAYS_LISTED:
            names.pop(self._person or "", None)
        portrait = None
        if to.id.startswith(("private-", "confessional-")):
            places, own = conversations.members_of(state, to.id), state.place_of(self._person)
            portrait = state.gallery.of_places[next((place for place in places if place != own), places[0])]
        may_pin = conversations.may_pin(state, self._person, to)
        return Details(tuple(sorted(names.values(), key=str.lower)), portrait, may_pin)

    def _own_group(self, state: SeasonState, id: str) -> OwnGroup:
        places, own = conversations.members_of(state, id), state.place_of(self._person)
        others = tuple((place, isolated(state.season.cast[place].name)) for place in places if place != own)
        host = conversations.host_in(state, id)
        names = ["You", *(name for _, name in others), *(["a host"] if host not in (None, self._person) else [])]
        members = f"{listed(names)} are in this group."
        if conversations.why_private_talk_is_closed(state, own, places):
            return OwnGroup(id, members, (), ())
        may_add = tuple((place, name) for place, name in self._reachable if place not in places)
        return OwnGroup(id, members, may_add, others if state.groups[id].maker == self._person else ())


def _without_activity(state: SeasonState) -> SeasonState:
    """Returns the season without what messages, gifts and changes of groups alter."""
    season = replace(state.season, ledger=(), balances=())
    return replace(state, season=season, story=(), chat=Chat(), groups={}, group_changes={})


def _reachable(state: SeasonState, person: str | None) -> Players:
    """The players with whom they could start a group now."""
    places, is_closed = conversations.talking_places(state), conversations.why_private_talk_is_closed
    place = state.place_of(person)
    if place is None and person in state.hosts:
        return tuple((other, isolated(state.season.cast[other].name)) for other in places)
    if place is None or place not in places:
        return ()
    others = (other for other in places if other != place and not is_closed(state, place, (place, other)))
    return tuple((other, isolated(state.season.cast[other].name)) for other in others)
