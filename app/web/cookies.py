"""A browser's two cookies: the session that says who it is, and the random one that it holds until it is someone."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.tokens import TOKEN_LENGTH, derived_token, token_hash

SESSION = "ringside"
NEWCOMER = "ringside-newcomer"
SESSION_SECONDS = 400 * 86400
"""The most that browsers allow. Each visit to the home page starts it again."""


class Cookies(NamedTuple):
    session: str = ""
    newcomer: str = ""

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Cookies":
        newcomer = connection.cookies.get(NEWCOMER, "")
        return cls(connection.cookies.get(SESSION, ""), newcomer if len(newcomer) == TOKEN_LENGTH else "")

    def next_session(self, page: str, path: str) -> str | None:
        """The token that a form signs this browser in with, each time it is sent. None if it could be guessed.

        It takes the page's id as well as the cookies, so someone who planted those cannot work it out.
        """
        if len(page) < TOKEN_LENGTH:
            return None
        return derived_token(token_hash(page), f"session {path} {self.session} {self.newcomer}")
