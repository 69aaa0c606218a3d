"""Secrets that we hand out. Only their hashes are stored, so a copy of the database signs nobody in."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    # A token is 192 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
