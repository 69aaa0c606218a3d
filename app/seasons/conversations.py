"""A season's conversations: which there are, who reads each, and who may write in it.

An id is `announcements`, `cast`, `lounge`, `confessional-3`, `private-2-5` or `group-` and a token. Its numbers are
places. What is private is kept by person, so someone who takes over a place inherits none of it. The lounge's messages
have no `readers` of their own: whoever is in the lounge now reads all of them, and every confessional.
"""

from collections.abc import Iterable
from functools import partial

from app.chat.chat import Posted
from app.chat.feed import Destination, Line, Mentioned, Reading, signature
from app.chat.mentions import with_names
from app.chat.messages import Message
from app.people.directory import FORMER_PLAYER
from app.runtime.commands import digest
from app.seasons.state import SeasonState
from engines.core.text import isolated, listed

ANNOUNCEMENTS, CAST, LOUNGE = "announcements", "cast", "lounge"
CONFESSIONALS = "confessionals"
"""All of them as one conversation, for a viewer who does not host. No message has it as its channel."""
_NO_LONGER = "You can no longer write here."
_AS_A_VIEWER = "You read this as a viewer."


def own_conversations(state: SeasonState, person: str | None) -> list[str]:
    """Those that they are part of now, whether or not anything has been said."""
    places = talking_places(state)
    own = state.place_of(person) if state.access(person).is_in_cast else None
    found = [ANNOUNCEMENTS, CAST] if own is not None or person in state.hosts else [ANNOUNCEMENTS]
    if state.lounge.admits(person):
        found += [LOUNGE] if person in state.hosts else [LOUNGE, CONFESSIONALS]
    found += [f"confessional-{place}" for place in places if place == own or state.oversees(person)]
    if own is not None:
        found += [id for id, group in state.groups.items() if person in group.members]
        found += [f"private-{min(own, other)}-{max(own, other)}" for other in places if other != own]
    elif person in state.hosts:
        found += [id for id, group in state.groups.items() if group.maker == person and host_in(state, id)]
    return found


def is_in(channel: str, id: str) -> bool:
    """Whether the messages of `channel` are shown in the conversation `id`."""
    return channel == id or (id == CONFESSIONALS and channel.startswith("confessional-"))


def talking_places(state: SeasonState) -> list[int]:
    """The places whose players take part in the season's talk."""
    return [place for place in sorted(state.people) if _is_talking(state, place)]


def members_of(state: SeasonState, id: str) -> tuple[int, ...]:
    """The places that a private message, group or confessional is between."""
    if group := state.groups.get(id):
        places = sorted(place for place, person in state.people.items() if person in group.members)
        return tuple(place for place in places if _is_talking(state, place))
    return tuple(int(number) for number in id.split("-")[1:])


def host_in(state: SeasonState, id: str) -> str | None:
    """The host who made a group and is still in it, if they have no place. One who plays is in it as a player."""
    group = state.groups.get(id)
    if group is None or not group.is_hosted or group.maker not in group.members:
        return None
    return group.maker if group.maker in state.hosts and state.place_of(group.maker) is None else None


def heard_by(state: SeasonState, id: str) -> frozenset[str] | None:
    if id in (ANNOUNCEMENTS, CAST):
        return None
    players = frozenset(state.people[place] for place in members_of(state, id) if place in state.people)
    host = host_in(state, id)
    return players | {host} if host else players


def mentionable(state: SeasonState, id: str) -> dict[str, str]:
    """By id, the names of the players and hosts who would read a message that was sent there now."""
    people = [*(state.people[place] for place in talking_places(state)), *state.hosts]
    readers = heard_by(state, id)
    if id == LOUNGE:
        readers = frozenset(filter(state.lounge.admits, people))
    elif readers is not None and (state.hosts_read_private or id.startswith("confessional")):
        readers |= hosts_hearing(state, readers)
    return {person: name_of(state, person) for person in people if readers is None or person in readers}


def name_of(state: SeasonState, person: str) -> str:
    """What someone is called when they are mentioned. A season does not store the name of its founder."""
    if person in state.cast_names:
        return state.cast_names[person]
    if person in state.erased:
        return FORMER_PLAYER
    if name := state.co_hosts.get(person):
        return f"{name} (host)"
    if person not in state.hosts:
        return "A former host"
    return "Host" if person == state.host else "Co-host"


def may_pin(state: SeasonState, person: str | None, to: Destination) -> bool:
    """Whoever can write there may, but where everyone talks only a host may."""
    return not to.closed and (person in state.hosts or to.id not in (CAST, LOUNGE))


def hosts_hearing(state: SeasonState, readers: Iterable[str]) -> frozenset[str]:
    """The hosts who may read what `readers` say among themselves now, in a conversation that hosts read.

    A host who is still competing hears nothing from players who are all out.
    """
    if any(state.access(reader).is_competing for reader in readers):
        return frozenset(filter(state.oversees, state.hosts))
    return frozenset(host for host in state.hosts if not state.access(host).is_competing)


def newcomer_notices(state: SeasonState, place: int, person: str, name: str) -> list[Message]:
    """A line for each conversation that a place's earlier holder had, which `person` is about to take over.

    It goes only to those who could read the last message there, so the newcomer learns nothing from it.
    """
    latest = {posted.message.channel: posted.message for posted in state.chat.posted}
    text = "took over this place, and cannot read what is above."
    notices = []
    for id, last in latest.items():
        is_the_places = id.startswith(("private-", "confessional-")) and place in members_of(state, id)
        if is_the_places and last.readers is not None and person not in last.readers:
            notices.append(Message(person, id, text, place, last.readers, name=name, is_notice=True, hosts=last.hosts))
    return notices


def reading(state: SeasonState, person: str | None) -> Reading:
    """Returns which messages `person` may read, and how each is shown."""
    access, has_place = state.access(person), state.place_of(person) is not None
    is_viewer = state.lounge.admits(person)

    def may_read(message: Message) -> bool:
        if message.author in state.erased:
            return False
        if message.channel == LOUNGE:
            return is_viewer
        if is_viewer and message.channel.startswith("confessional"):
            return True
        if message.readers is None:
            return message.channel == ANNOUNCEMENTS or access.hosts or access.is_in_cast
        # A player who becomes a host gets nothing that a rival wrote before the box named them.
        if access.hosts and (person in message.hosts or not has_place):
            return person in message.readers or state.hosts_read_private or message.channel.startswith("confessional")
        return person in message.readers

    return Reading(may_read, partial(_viewers_line if is_viewer else _line, state), is_in)


def is_announcement(message: Message) -> bool:
    return message.channel == ANNOUNCEMENTS and not message.is_notice


def text_of(state: SeasonState, message: Message) -> str:
    """Returns a message's words, with the names of any people whom it is about or mentions."""
    if message.about:
        return f"{message.text} {listed([isolated(state.cast_names[person]) for person in message.about])}."
    return with_names(message, partial(name_of, state))[0] if message.mentions else message.text


def destination(state: SeasonState, person: str | None, id: str, is_own: bool) -> Destination:
    """Without `is_own`, it is one that they have left, or that they read as a host."""
    own, hosts, kind = state.place_of(person), person in state.hosts, id.partition("-")[0]
    if kind == ANNOUNCEMENTS:
        closed = "" if hosts else "Only the hosts write here."
        return Destination(id, "Announcements", "Everyone who follows the season reads this.", closed)
    if kind == CAST:
        closed = "" if hosts else _why_closed(state, own, state.season.living)
        return Destination(id, "The cast", "The whole cast and the hosts read this.", closed)
    if kind == CONFESSIONALS:
        readers = "Each is read by its player, the hosts and the lounge\u2019s viewers."
        return Destination(id, "All confessionals", readers, _AS_A_VIEWER)
    if kind == LOUNGE:
        return Destination(
            id, "The lounge", "Only the lounge\u2019s viewers read this. Nobody who is still playing does."
        )
    members = members_of(state, id)
    others = _names(state, (place for place in members if place != own))
    the_hosts = _hosts_named(state, id, own)
    if kind == "confessional":
        title = f"Confessional: {others}" if others else "Confessional"
        readers = f"Only {others or 'you'} and {the_hosts} read this."
        if state.lounge.exists:
            readers = f"Only {others or 'you'}, the lounge\u2019s viewers and {the_hosts} read this."
        closed = _AS_A_VIEWER if state.lounge.admits(person) else _NO_LONGER
        return Destination(id, title, readers, "" if is_own else closed, _readers_id(state, id))
    title = isolated(state.groups[id].name) if kind == "group" else others
    if not is_own and not (hosts and state.hosts_read_private):
        return Destination(id, title, "You keep what was said while you were in it.", _NO_LONGER)
    if state.hosts_read_private:
        readers = (
            f"{others or 'Nobody else'} and {the_hosts} read this. In this season the hosts read all private talk."
        )
    elif host := host_in(state, id):
        names = [isolated(state.season.cast[place].name) for place in members if place != own]
        names += [] if host == person else ["the host" if host == state.host else isolated(name_of(state, host))]
        readers = f"Only {listed(names)} can read this." if names else "Nobody else is in this group."
    else:
        readers = f"Only {others} can read this, and not the hosts." if others else "Nobody else is in this group."
    if not is_own:
        return Destination(id, title, readers, "You read this as a host.")
    return Destination(id, title, readers, why_private_talk_is_closed(state, own, members), _readers_id(state, id))


def why_private_talk_is_closed(state: SeasonState, own: int | None, members: Iterable[int]) -> str:
    """`own` is None for a host who has no place, to whom it is never closed."""
    if own is None:
        return ""
    members = tuple(members)
    hushed = {place for match, room in state.rooms.items() if room.code in state.hushed for place in match.players}
    if hushed & {*members} & {*state.season.living}:
        return "The host has closed private talk until the match is over."
    return _why_closed(state, own, members)


def _why_closed(state: SeasonState, own: int | None, readers: Iterable[int]) -> str:
    season = state.season
    if season.champion is None and own not in season.living and not {*readers}.isdisjoint(season.living):
        return "You are out, so you cannot write to those still playing until there is a champion."
    # A correction may yet bring back an eliminated player who has not been in the lounge.
    is_silenced = own is not None and state.access(state.people.get(own)).is_silenced
    if is_silenced and not all(state.access(state.people.get(place)).has_seen_lounge for place in readers):
        return "You have been in the lounge, so you cannot write to those who have not until there is a champion."
    return ""


def _readers_id(state: SeasonState, id: str) -> str:
    """Stands for the people in a private conversation, and for those hosts who hear it and also play."""
    people = heard_by(state, id) or frozenset()
    hosts = hosts_hearing(state, people) if state.hosts_read_private or id.startswith("confessional") else ()
    return digest(state.id, sorted(people.union(host for host in hosts if state.place_of(host) is not None)))


def _hosts_named(state: SeasonState, id: str, own: int | None) -> str:
    """The hosts who hear a conversation, as the subject of a sentence that names any who also play."""
    if hosts_hearing(state, heard_by(state, id) or ()) != frozenset(state.hosts):
        return "any host who is not still playing"
    playing = _names(state, (place for place in map(state.place_of, state.hosts) if place not in (None, own)))
    return f"the hosts, who include {playing}," if playing else "the hosts"


def _is_talking(state: SeasonState, place: int) -> bool:
    return _is_cast(state, place) and state.access(state.people[place]).is_in_cast


def _is_cast(state: SeasonState, place: int) -> bool:
    return not state.season.cast[place].withdrawn


def _names(state: SeasonState, places: Iterable[int | None]) -> str:
    return listed([isolated(state.season.cast[place].name) for place in places if place is not None])


def _mentioned(state: SeasonState, message: Message) -> tuple[Mentioned, ...]:
    _, spans = with_names(message, partial(name_of, state))
    people = (signature(state.id, mention.person) for mention in message.mentions)
    return tuple(Mentioned(start, end, who) for (start, end), who in zip(spans, people, strict=True))


def _viewers_line(state: SeasonState, posted: Posted) -> Line:
    """Among all the confessionals, a host's line must say whose it is in."""
    line, said = _line(state, posted), posted.message
    if is_in(said.channel, CONFESSIONALS) and (places := members_of(state, said.channel)) != (said.seat,):
        return line._replace(where=f"{_names(state, places)}\u2019s confessional")
    return line


def _line(state: SeasonState, posted: Posted) -> Line:
    said = posted.message
    seat = None if said.seat is None else sum(_is_cast(state, place) for place in range(said.seat))
    portrait = None if said.seat is None else state.gallery.of_people.get(said.author)
    by, name = signature(state.id, said.author), said.name
    if given := state.renamed.get(said.author):
        name = f"{given} (host)" if said.seat is None and said.name.endswith(" (host)") else given
    return Line(
        posted.id,
        by,
        name,
        seat,
        said.channel,
        "",
        text_of(state, said),
        is_notice=said.is_notice,
        deleted_by=said.deleted_by,
        mentions=_mentioned(state, said) if said.mentions else (),
        portrait=portrait,
    )
