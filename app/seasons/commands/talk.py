"""Messages, and the groups that players and hosts make."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from pydantic import Field

from app.chat.commands import Deleting, Marking, Saying
from app.chat.feed import Destination
from app.chat.mentions import without_names
from app.chat.messages import Change, Message, checked_text
from app.chat.pins import MOST_PINS, pinned_in
from app.people.directory import UNNAMED
from app.refusals import Conflict, Forbidden, Invalid, NotFound
from app.rooms.access import KEPT_UNTIL_A_CHAMPION
from app.runtime.commands import Sender
from app.seasons import conversations, events
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import Group, SeasonState
from app.tokens import new_token, token_hash
from engines.core.text import Name
from engines.season.progress import MOST_PLAYERS

MOST_GROUP_CHANGES = 60
"""For each person, since a count for the whole season would tell how much is being said in private."""
MOST_HOSTS_GROUP_CHANGES = 240
"""For a host who does not play, and may make new teams' rooms for every match."""


class Say(Saying, Command, verb="say"):
    channel: str = Field(conversations.CAST, description="The `id` of one of the caller's conversations.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        person = _member_of(state, sender, self.channel)
        conversations.destination(state, person, self.channel, is_own=True).check(self.readers)
        text = checked_text(self.text)
        text, mentions = without_names(text, conversations.mentionable(state, self.channel) if "@" in text else {})
        message = _message(state, sender, self.channel, text, conversations.heard_by(state, self.channel))
        return [replace(message, mentions=mentions, reply_to=self._answered(state, person))] if text else []

    def _answered(self, state: SeasonState, person: str) -> int | None:
        if self.reply_to is None:
            return None
        quoted = state.chat.quotable(self.reply_to, conversations.reading(state, person).may_read)
        if quoted.message.channel != self.channel:
            raise Invalid("A reply goes to the conversation of the message that it answers.")
        return quoted.seq


class PinMessage(Command, verb="pin-message"):
    """Whoever can write in its conversation may, but in `cast` and `lounge` only a host."""

    message: int = Field(description="Its `id`.")
    pinned: bool = True

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        reading = conversations.reading(state, person := sender.known())
        posted = state.chat.quotable(self.message, reading.may_read)
        channel = posted.message.channel
        if not conversations.may_pin(state, person, _open_to(state, sender, channel)):
            raise Forbidden("Only a host can pin or unpin a message here.")
        pinned = pinned_in(state.chat, channel, reading)
        if (posted in pinned) == self.pinned:
            return []
        if posted.message.deleted_by:
            raise Conflict("That message has been deleted.")
        if self.pinned and len(pinned) >= MOST_PINS:
            raise Conflict(f"This conversation has {MOST_PINS} pinned messages, which is the most. Unpin one first.")
        text = "pinned a message." if self.pinned else "unpinned a message."
        notice = _notice(state, sender, channel, text, conversations.heard_by(state, channel))
        # Someone who came later must not learn that there is a message above.
        if notice.readers is not None and posted.message.readers is not None:
            readers, hosts = notice.readers & posted.message.readers, notice.hosts & posted.message.hosts
            notice = replace(notice, readers=readers, hosts=hosts)
        return [replace(notice, reply_to=posted.seq, pins=self.pinned)]


class DeleteMessage(Deleting, Command, verb="delete-message"):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        person = sender.known()
        may_read = conversations.reading(state, person).may_read
        deletion = state.chat.deletion(self.message, person, person in state.hosts, may_read)
        if deletion and state.access(person).is_silenced:
            # Which message goes could tell its readers anything.
            channel = state.chat.find(self.message, may_read).channel
            is_own = channel in conversations.own_conversations(state, person)
            if not is_own or conversations.destination(state, person, channel, is_own).closed:
                raise Forbidden(KEPT_UNTIL_A_CHAMPION)
        return deletion


class MarkRead(Marking, Command, verb="mark-read"):
    channel: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        def is_there(message: Message) -> bool:
            may_read = conversations.reading(state, person).may_read
            return conversations.is_in(message.channel, self.channel) and may_read(message)

        person = sender.known()
        has_part = person in state.members or state.lounge.admits(person)
        return state.chat.marking(person, self.channel, self.up_to, is_there) if has_part else []


class MakeGroup(Command, verb="make-group"):
    """A player or a host may, and is then in it. The answer adds its `channel`."""

    name: Name
    players: list[int] = Field(max_length=MOST_PLAYERS, description="The places of the others. It needs at least one.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        id, person = f"group-{token_hash(new_token())[:12]}", sender.known()
        people = _invited(state, sender, self.players)
        notice = _notice(state, sender, id, "made this group with", frozenset((person, *people)), about=people)
        return [events.GroupMade(id, self.name, person), events.GroupJoined(id, people, person), notice]

    def answer(self, state: SeasonState, logged: Sequence[SeasonEvent], sender: Sender) -> dict[str, Any]:
        return {"channel": next(event.id for event in logged if isinstance(event, events.GroupMade))}


class AddToGroup(Command, verb="add-to-group"):
    """The newcomer reads only what is said from then on."""

    channel: str
    player: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        person, group = sender.known(), _open_group(state, sender, self.channel)
        if state.people.get(self.player) in group.members:
            return []
        people = _invited(state, sender, [self.player])
        readers = frozenset((*(conversations.heard_by(state, self.channel) or ()), *people))
        notice = _notice(state, sender, self.channel, "added", readers, about=people)
        return [events.GroupJoined(self.channel, people, person), notice]


class RemoveFromGroup(Command, verb="remove-from-group"):
    """Only whoever made the group may. The player keeps what was said while they were in it."""

    channel: str
    player: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        group, member = _open_group(state, sender, self.channel), state.people.get(self.player)
        if group.maker != sender.person:
            raise Forbidden("Only whoever made a group can remove someone from it.")
        if member == sender.person:
            raise Invalid("Leave the group instead.")
        if member is None or member not in group.members:
            return []
        readers = conversations.heard_by(state, self.channel)
        notice = _notice(state, sender, self.channel, "removed", readers, about=(member,))
        return [events.GroupLeft(self.channel, member), notice]


class LeaveGroup(Command, verb="leave-group"):
    channel: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        person = _member_of(state, sender, self.channel)
        if self.channel not in state.groups:
            raise Invalid("That conversation is not a group.")
        if state.access(person).is_silenced:
            # Its members would be told, which is a signal.
            _open_to(state, sender, self.channel)
        notice = _notice(state, sender, self.channel, "left.", conversations.heard_by(state, self.channel))
        return [events.GroupLeft(self.channel, person), notice]


def _member_of(state: SeasonState, sender: Sender, channel: str) -> str:
    """Someone else's conversation is refused exactly as one that does not exist."""
    if channel not in conversations.own_conversations(state, person := sender.known()):
        raise NotFound("You are in no such conversation.")
    return person


def _open_to(state: SeasonState, sender: Sender, channel: str) -> Destination:
    """Raises a Refusal unless they can write there now."""
    to = conversations.destination(state, _member_of(state, sender, channel), channel, is_own=True)
    to.check(None)
    return to


def _open_group(state: SeasonState, sender: Sender, channel: str) -> Group:
    _open_to(state, sender, channel)
    if channel not in state.groups:
        raise Invalid("That conversation is not a group.")
    return state.groups[channel]


def _invited(state: SeasonState, sender: Sender, places: Sequence[int]) -> tuple[str, ...]:
    own, talking = state.place_of(person := sender.known()), conversations.talking_places(state)
    only_hosts = own is None and person in state.hosts
    if own not in talking and not only_hosts:
        raise Forbidden("Only a player or a host can make a group.")
    others = sorted({*places} - {own})
    if not others:
        raise Invalid("Choose at least one other player for the group.")
    if any(place not in talking for place in others):
        raise Invalid("Choose other players, who have claimed their places and have not left the season.")
    if closed := conversations.why_private_talk_is_closed(state, own, others if own is None else (own, *others)):
        raise Forbidden(closed)
    most = MOST_HOSTS_GROUP_CHANGES if only_hosts else MOST_GROUP_CHANGES
    if state.group_changes.get(person, 0) >= most:
        raise Conflict(f"You have made or added to groups {most} times, which is the most.")
    return tuple(state.people[place] for place in others)


def _notice(
    state: SeasonState,
    sender: Sender,
    channel: str,
    text: str,
    readers: frozenset[str] | None,
    about: tuple[str, ...] = (),
) -> Message:
    return replace(_message(state, sender, channel, text, readers), is_notice=True, about=about)


def _message(state: SeasonState, sender: Sender, channel: str, text: str, readers: frozenset[str] | None) -> Message:
    place = state.place_of(person := sender.known())
    # A host could otherwise take the name of a player.
    own_name = f"{sender.name or UNNAMED} (host)" if person in state.hosts else sender.name or UNNAMED
    name = own_name if place is None else state.season.names[place]
    hosts = frozenset() if readers is None else conversations.hosts_hearing(state, (*readers, person))
    return Message(person, channel, text, place, readers, name=name, hosts=hosts)
