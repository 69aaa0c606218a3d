"""What a change to a season is worth telling its people. Its matches speak for themselves."""

from collections.abc import Container, Iterator

from app.chat.messages import Message
from app.notifications.notification import Changes, Due, Kind, Notification, Slot
from app.notifications.visibility import talk_of
from app.seasons.conversations import is_announcement, reading, text_of
from app.seasons.state import SeasonState
from engines.core.pictures import pictures_as_words
from engines.core.text import isolated
from engines.season.items import SPENT

_CHOICES = {"token": "Pass on your spare Token", "pick": "Pick your opponent"}


def changes(before: SeasonState, state: SeasonState, now: float, listening: Container[str]) -> Changes:
    found = _choices(before, state, now)
    found |= _calls(state, "turn", "The next match is yours to open", {*before.openers}, {*state.openers}, now)
    found |= _calls(state, "round", "The season waits for someone to go on", before.resumers, state.resumers, now)
    found |= _items_spent(before, state, now)
    found |= _messages(before, state, now)
    return {slot: due for slot, due in found.items() if slot.person in listening}


def _choices(before: SeasonState, state: SeasonState, now: float) -> Changes:
    stage, was, are = state.season.stage, {*before.choosers}, {*state.choosers}
    if stage != before.season.stage:
        # A Candidate who has just picked may be called again at once, to ban.
        was -= are
    return _calls(state, "pick", _CHOICES.get(stage, "Ban games from your duel"), was, are, now)


def _calls(state: SeasonState, kind: Kind, title: str, was: set[str], are: set[str], now: float) -> Changes:
    text = f"{isolated(state.title)} · {state.season.due}"
    wait = state.running.wait
    deadline = wait.reading if wait and kind == "pick" and wait.what in ("token", "pick", "bans") else None
    due = Due(Notification(title, text, f"/s/{state.id}", state.id, deadline), now)
    return {Slot(state.id, person, kind): due if person in are else None for person in was ^ are}


def _items_spent(before: SeasonState, state: SeasonState, now: float) -> Changes:
    """Tells the hosts who may know of it. The words name neither the player nor the item."""
    found: Changes = {}
    for line in state.season.ledger[len(before.season.ledger) :]:
        if line.item and line.reason == SPENT:
            due = Due(
                Notification("There is news for the hosts", isolated(state.title), f"/s/{state.id}", state.id), now
            )
            others = (host for host in state.hosts if state.place_of(host) != line.player)
            told = (host for host in others if not (line.item.secret and state.access(host).is_competing))
            found |= {Slot(state.id, host, "message"): due for host in told}
    return found


def _messages(before: SeasonState, state: SeasonState, now: float) -> Changes:
    found: Changes = {}
    for posted in state.chat.deleted[len(before.chat.deleted) :]:
        # Only the latest can still be on its way, and its text must not outlast it.
        announced = (each for each in reversed(state.chat.posted) if is_announcement(each.message))
        if is_announcement(posted.message) and posted.id == next(announced).id:
            found |= {Slot(state.id, person, "announcement"): None for person in state.members}
    for _, _, message in state.chat.posted[len(before.chat.posted) :]:
        for person, kind, notification in () if message.is_notice else _news_of(state, message):
            if person != message.author:
                found[Slot(state.id, person, kind)] = Due(notification, now)
    return found


def _news_of(state: SeasonState, message: Message) -> Iterator[tuple[str, Kind, Notification]]:
    """Who talks to whom is a secret of the game, so only an announcement shows more than the season's title."""
    title, path, place = isolated(state.title), f"/s/{state.id}#talk/{message.channel}", talk_of(state.id)
    is_announced = is_announcement(message)
    mention = Notification("You were mentioned", title, path, place, unless="announcement" if is_announced else None)
    for person in {each.person for each in message.mentions}:
        if reading(state, person).may_read(message):
            yield person, "mention", mention
    if is_announced:
        text = pictures_as_words(text_of(state, message))
        for person in state.members:
            access = state.access(person)
            if access.hosts or access.is_in_cast:
                yield person, "announcement", Notification(f"Announcement in {title}", text, path, place)
    elif message.readers is not None:
        hosts = message.hosts if message.channel.startswith("confessional") else frozenset()
        for person in message.readers | hosts:
            unless: Kind | None = "mention" if message.mentions_person(person) else None
            yield person, "message", Notification("You have a private message", title, path, place, unless=unless)
