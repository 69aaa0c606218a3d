"""Messages, and the groups that players make."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from pydantic import Field

from app.chat.commands import Deleting, Marking, Saying
from app.chat.messages import Change, Message, checked_text
from app.people.directory import UNNAMED
from app.refusals import Conflict, Forbidden, Invalid, NotFound
from app.runtime.commands import Sender
from app.seasons import conversations, events
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import SeasonState
from app.tokens import new_token, token_hash
from engines.core.text import Name
from engines.season.progress import MOST_PLAYERS

MOST_GROUP_CHANGES = 60
"""For each person, since a count for the whole season would tell how much is being said in private."""


class Say(Saying, Command, verb="say"):
    channel: str = Field(conversations.CAST, description="The `id` of one of the caller's conversations.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        person = _member_of(state, sender, self.channel)
        conversations.destination(state, person, self.channel, is_own=True).check(self.readers)
        text = checked_text(self.text)
        return (
            [_message(state, sender, self.channel, text, conversations.heard_by(state, self.channel))] if text else []
        )


class DeleteMessage(Deleting, Command, verb="delete-message"):
    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        person = sender.known()
        may_read = conversations.reading(state, person).may_read
        return state.chat.deletion(self.message, person, person in state.hosts, may_read)


class MarkRead(Marking, Command, verb="mark-read"):
    channel: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Change]:
        def is_there(message: Message) -> bool:
            return message.channel == self.channel and conversations.reading(state, person).may_read(message)

        person = sender.known()
        has_part = person in state.members or state.lounge.admits(person)
        return state.chat.marking(person, self.channel, self.up_to, is_there) if has_part else []


class MakeGroup(Command, verb="make-group"):
    """The answer adds its `channel`."""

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
        person, group = _member_of(state, sender, self.channel), state.groups.get(self.channel)
        if group is None:
            raise Invalid("That conversation is not a group.")
        if closed := conversations.destination(state, person, self.channel, is_own=True).closed:
            raise Forbidden(closed)
        if state.people.get(self.player) in group.members:
            return []
        people = _invited(state, sender, [self.player])
        readers = frozenset((*(conversations.heard_by(state, self.channel) or ()), *people))
        notice = _notice(state, sender, self.channel, "added", readers, about=people)
        return [events.GroupJoined(self.channel, people, person), notice]


class LeaveGroup(Command, verb="leave-group"):
    channel: str

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent | Change]:
        person = _member_of(state, sender, self.channel)
        if self.channel not in state.groups:
            raise Invalid("That conversation is not a group.")
        notice = _notice(state, sender, self.channel, "left.", conversations.heard_by(state, self.channel))
        return [events.GroupLeft(self.channel, person), notice]


def _member_of(state: SeasonState, sender: Sender, channel: str) -> str:
    """Someone else's conversation is refused exactly as one that does not exist."""
    if channel not in conversations.own_conversations(state, person := sender.known()):
        raise NotFound("You are in no such conversation.")
    return person


def _invited(state: SeasonState, sender: Sender, places: Sequence[int]) -> tuple[str, ...]:
    own, talking = state.place_of(person := sender.known()), conversations.talking_places(state)
    if own is None or own not in talking:
        raise Forbidden("Only a player can make a group.")
    others = sorted({*places} - {own})
    if not others:
        raise Invalid("Choose at least one other player for the group.")
    if any(place not in talking for place in others):
        raise Invalid("Choose other players, who have claimed their places and have not left the season.")
    if closed := conversations.why_private_talk_is_closed(state, own, (own, *others)):
        raise Forbidden(closed)
    if state.group_changes.get(person, 0) >= MOST_GROUP_CHANGES:
        raise Conflict(f"You have made or added to groups {MOST_GROUP_CHANGES} times, which is the most.")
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
