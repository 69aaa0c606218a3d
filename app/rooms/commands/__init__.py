"""What people, bots and timers may ask of a room. A command checks who is asking, and decides what to log."""

from app.rooms.commands import base, dealing, hosting, lobby, opening, options, picks, play, schedule, substitutes, talk  # noqa: F401
from app.runtime.commands import by_verb

COMMANDS: dict[str, type[base.Command]] = by_verb(base.Command)
