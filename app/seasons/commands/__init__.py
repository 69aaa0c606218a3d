"""What hosts and players may ask of a season. A command checks who is asking, and decides what to log."""

from app.runtime.commands import by_verb
from app.seasons.commands import (  # noqa: F401
    base,
    deleting,
    duels,
    format,
    garnets,
    items,
    lounge,
    matches,
    people,
    portraits,
    recaps,
    results,
    running,
    talk,
)

COMMANDS: dict[str, type[base.Command]] = by_verb(base.Command)
