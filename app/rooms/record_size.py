"""Keeps a scripted match's record within what `/replay` takes back. No person's allowance pays for a script's steps."""

import msgspec

from app.rooms.events import RoomEvent
from engines.core.sizes import VALUE_BYTES, count_values

SCRIPTED_RECORD_BYTES = 16 * 1024 * 1024
"""For all of its moves and steps. Past this, the script has failed."""
TOO_LONG = f"The match's moves and the script's replies come to more than {SCRIPTED_RECORD_BYTES // 1024**2} MB."
_TIME_BYTES = len(',"at":"2026-01-01T00:00:00.000Z",\n')
_encode = msgspec.json.Encoder().encode


def size_in_record(event: RoomEvent) -> int:
    """Returns what its entry counts as in an upload, which is limited both in its bytes and in its values."""
    encoded = _encode(event)
    return max(len(encoded) + _TIME_BYTES, VALUE_BYTES * (count_values(encoded) + 1))
