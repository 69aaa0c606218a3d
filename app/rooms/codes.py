"""The two codes of a room: its own, which invites, and the watch code, which grants no seat."""

import re

from app.tokens import new_token, token_hash
from engines.core.text import normalized

# No 0, 1, I, L or O, which are mistaken for each other when a code is read out.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8
WATCH_CODE_LENGTH = 12
_LINK = re.compile(r"/[rw]/([0-9a-z]+)", re.IGNORECASE)
_CODE = re.compile(f"[{ALPHABET}]{{{CODE_LENGTH}}}|[{ALPHABET}]{{{WATCH_CODE_LENGTH}}}")


def new_code(length: int, token: str | None = None) -> str:
    """A random code, or the one that `token` always gives."""
    number, base = int(token_hash(token or new_token()), 16), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: in any case, with stray spaces or dashes, or inside a link."""
    typed = normalized("NFKC", typed)
    if link := _LINK.search(typed):
        typed = link[1]
    code = re.sub(r"[\W_]", "", typed).upper()
    return code if _CODE.fullmatch(code) else None


def is_watch_code(code: str) -> bool:
    return len(code) == WATCH_CODE_LENGTH
