"""A notification, and the steps that store one in the commit of whatever caused it."""

from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, delete

from app.nodes.single import shard_of
from app.storage.journal import Step
from app.storage.models import NOTIFICATION

Kind = Literal["turn", "round", "deadline", "pick", "message", "mention", "announcement", "test"]
LASTS = 3 * 24 * 3600
"""Seconds for which one with no deadline is worth delivering."""
_WITHDRAW = delete(NOTIFICATION).where(
    NOTIFICATION.c.key == bindparam("which"),
    NOTIFICATION.c.person == bindparam("whose"),
    NOTIFICATION.c.kind == bindparam("what"),
)


class Notification(Struct, frozen=True, omit_defaults=True):
    """A stored format. It may show on a locked screen, so its words hold only what is public."""

    title: str
    text: str
    path: str
    place: str
    """Someone who is looking at this is not sent it."""
    deadline: float | None = None
    """A reading of the server's `Clock`."""
    other_place: str | None = None
    """A second page that shows it."""
    unless: Kind | None = None
    """Another kind that tells of the same thing. Someone who wants that one is not sent this too."""


class Slot(NamedTuple):
    """A room or a season keeps at most one notification of each kind for a person. A newer one takes its place."""

    key: str
    person: str
    kind: Kind


class Due(NamedTuple):
    notification: Notification
    clock: float


Changes = dict[Slot, Due | None]
"""None withdraws what is in a slot."""


def storing(changes: Changes) -> list[Step]:
    withdrawn = [{"which": key, "whose": person, "what": kind} for key, person, kind in changes]
    rows = [
        (*slot, due.clock, due.clock, msgspec.json.encode(due.notification).decode(), shard_of(slot.key))
        for slot, due in changes.items()
        if due
    ]
    return [(_WITHDRAW, withdrawn), (NOTIFICATION, rows)]
