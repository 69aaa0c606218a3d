"""What a lobby tells its host, and which buttons it gives them."""

from collections.abc import Mapping
from typing import NamedTuple

from app.rooms.commands.lobby import fewer_seats, lacks_dealer, why_not_start
from app.rooms.presence import Presence
from app.rooms.state import RoomState
from engines.core.text import counted, listed_briefly


class Button(NamedTuple):
    """It sends the command `verb`, with `fields`."""

    label: str
    verb: str
    fields: Mapping[str, object] = {}
    is_enabled: bool = True
    is_primary: bool = True


class HostPrompt(NamedTuple):
    text: str
    buttons: tuple[Button, ...]
    leaves_seats_out: bool = False
    """Its button starts the match without the free seats."""


def host_prompt(room: RoomState, presence: Presence) -> HostPrompt:
    setup, obstacle = room.setup, why_not_start(room)
    if setup.starts_at and not setup.waits:
        is_full = all(seat.filled for seat in room.seats)
        text = obstacle if obstacle and not is_full else "Waiting for the scheduled start."
        return HostPrompt(text, (Button("Start it now", "start", is_enabled=not obstacle),))
    own = room.seat_of(room.host)
    if obstacle and own is not None and own >= setup.reserved and lacks_dealer(room):
        return HostPrompt(obstacle, (Button("Give up my seat", "stand"),))
    if setup.starts_itself and own is not None and not lacks_dealer(room):
        return _as_player(room, own, obstacle)
    if setup.waits:
        step_in = Button("Start without waiting", "start", is_enabled=not obstacle, is_primary=False)
        return HostPrompt(obstacle or "It starts when everyone is ready.", (step_in,))
    fewer = None if setup.starts_itself else fewer_seats(room)
    if fewer:
        obstacle = why_not_start(room, leaving_seats_out=True)
        free = f"Start now, or wait for up to {counted(len(room.free_seats), 'more player')}."
        button = Button(f"Start with these {fewer.seats}", "start", {"seats": fewer.seats}, is_enabled=not obstacle)
        return HostPrompt(obstacle or f"{_readiness(room, presence)} {free}", (button,), leaves_seats_out=True)
    button = Button("Start the match", "start", is_enabled=not obstacle)
    return HostPrompt(obstacle or _readiness(room, presence), (button,))


def _as_player(room: RoomState, own: int, obstacle: str | None) -> HostPrompt:
    """A match that starts itself takes its host's ready mark like any other, and waits for whoever has gone."""
    is_ready, unready = room.seats[own].ready, _unready(room)
    buttons = [Button("Not ready" if is_ready else "I am ready", "ready", {"ready": not is_ready}, True, not is_ready)]
    if room.setup.waits:
        text = "It starts when everyone is ready." if is_ready else "You have a seat. Ready when you are."
        return HostPrompt(obstacle or text, tuple(buttons))
    if unready and not obstacle:
        buttons.append(Button("Start without waiting", "start", is_primary=False))
    return HostPrompt(obstacle or unready or "The match waits for you.", tuple(buttons))


def _readiness(room: RoomState, presence: Presence) -> str:
    if unready := _unready(room):
        return unready
    others = [seat.person for seat in room.seats if seat.person and seat.person != room.host]
    away = [room.spoken(person) for person in others if not presence.is_here(person)]
    if away and room.starts_quickly:
        return f"Everyone is ready, but {listed_briefly(away)} {'is' if len(away) == 1 else 'are'} away."
    return "Everyone is ready."


def _unready(room: RoomState) -> str | None:
    people = [seat.person for seat in room.seats if seat.person and not seat.ready and seat.person != room.host]
    return f"Not ready yet: {listed_briefly([room.spoken(person) for person in people])}." if people else None
