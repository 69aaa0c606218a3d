"""What people, bots and timers may ask of a room. A command checks who is asking, and decides what to log."""

from app.rooms.commands import (  # noqa: F401
    base,
    dealing,
    deleting,
    hosting,
    lobby,
    opening,
    options,
    picks,
    play,
    schedule,
    scripts,
    substitutes,
    talk,
)
from app.runtime.commands import by_verb

COMMANDS: dict[str, type[base.Command]] = by_verb(base.Command)
