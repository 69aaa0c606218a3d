"""Secrets that we hand out. Only their hashes are stored, so a copy of the database signs nobody in."""

import hashlib
import secrets
from typing import ClassVar

from pydantic import BaseModel, PrivateAttr

SPENT_LINK = "That link has been used, or is no longer needed. Ask the host for a new one."


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    # A token is 192 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class MakesLink(BaseModel):
    """A command that makes a single-use link. Its sender alone is shown the token, and the log holds only the hash."""

    purpose: ClassVar[str]
    _token: str = PrivateAttr(default_factory=new_token)

    @property
    def token(self) -> str:
        return self._token

    def link(self, under: str) -> str:
        return f"{under}/{self.purpose}/{self._token}"
