"""Which saves become versions of their own, and which versions make way for later ones."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Mark = Literal["hosted", "shared", "conflict"]
"""Why a version stays until its author deletes it. Each side of a conflict is marked."""
VERSION_SECONDS = 300
"""Saves that follow the start of a version within this long go into it."""
MOST_UNMARKED = 30
_LATEST_KEPT = 10


class Version(NamedTuple):
    number: int
    edit: str
    """The id that a browser gave to the save that last wrote it. A later save names it as what it was based on."""
    began_at: float
    saved_at: float
    marks: tuple[str, ...]
    size: int


def takes_in(version: Version, size: int, now: float) -> bool:
    """Whether a save of `size` bytes may be written over the version that it was based on.

    The first version stays as it is, and so does one that is about to lose a fifth of its text.
    """
    is_recent = now - version.began_at < VERSION_SECONDS
    return is_recent and version.number > 1 and size >= 0.8 * version.size


def surplus(versions: Sequence[Version], now: float) -> list[Version]:
    """Returns the unmarked versions to drop. The first and the latest stay, and the rest thin out with age."""
    kept = sorted((each for each in versions if not each.marks), key=lambda each: each.number)

    def gap_left_by(place: int) -> float:
        gap = kept[place + 1].saved_at - kept[place - 1].saved_at
        return gap / max(1.0, now - kept[place].saved_at)

    dropped = []
    while len(kept) > MOST_UNMARKED:
        dropped.append(kept.pop(min(range(1, len(kept) - _LATEST_KEPT), key=gap_left_by)))
    return dropped
