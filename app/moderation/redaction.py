"""Keeps the links and codes that people have written out of what operators are shown."""

import re

_PRIVATE_LINK = re.compile(r"/(?:r/\w+|s/\w+/(?:join|claim|co-host|viewer)/|sign-in/)[\w/-]*", re.ASCII)


def redacted(text: str, room_code: str | None = None) -> str:
    text = _PRIVATE_LINK.sub("/[private link]", text)
    return re.sub(r"[\W_]?".join(room_code), "[room code]", text, flags=re.IGNORECASE) if room_code else text
