"""Secrets that we hand out. Only their hashes are stored, so a copy of the database signs nobody in."""

import base64
import hashlib
import hmac
import secrets

TOKEN_LENGTH = 32
SPENT_LINK = "That link has been used, or is no longer needed. Ask the host for a new one."


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    # A token is 192 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def derived_token(secret: str, purpose: str) -> str:
    """A token that only a holder of `secret` can work out, and that is the same each time."""
    return base64.urlsafe_b64encode(hmac.digest(secret.encode(), purpose.encode(), "sha256")[:24]).decode()
