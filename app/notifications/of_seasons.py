"""What a change to a season is worth telling its people. Its matches speak for themselves."""

from collections.abc import Container

from app.notifications.looking import talk_of
from app.notifications.notification import Changes, Due, Notification, Slot
from app.seasons.conversations import ANNOUNCEMENTS
from app.seasons.state import SeasonState
from engines.core.text import isolated


def changes(before: SeasonState, state: SeasonState, now: float, listening: Container[str]) -> Changes:
    found = _picks(before, state, now) | _messages(before, state, now)
    return {slot: due for slot, due in found.items() if slot.person in listening}


def _picks(before: SeasonState, state: SeasonState, now: float) -> Changes:
    text = f"{isolated(state.title)} · {state.season.due}"
    due = Due(Notification("Pick your opponent", text, f"/s/{state.id}", state.id), now)
    was, are = {*before.pickers}, {*state.pickers}
    return {Slot(state.id, person, "pick"): due if person in are else None for person in was ^ are}


def _messages(before: SeasonState, state: SeasonState, now: float) -> Changes:
    found: Changes = {}
    title, path, place = isolated(state.title), f"/s/{state.id}/talk", talk_of(state.id)
    for _, _, message in state.chat.posted[len(before.chat.posted) :]:
        if message.channel == ANNOUNCEMENTS:
            due = Due(Notification(f"Announcement in {title}", message.text, path, place), now)
            found |= {Slot(state.id, person, "announcement"): due for person in state.members - {message.author}}
        elif message.readers is not None and not message.is_notice:
            # Who talks to whom is a secret of the game, so it names neither the author nor the group.
            due = Due(Notification("You have a private message", title, path, place), now)
            hosts = message.hosts if message.channel.startswith("confessional") else frozenset()
            found |= {Slot(state.id, person, "message"): due for person in (message.readers | hosts) - {message.author}}
    return found
