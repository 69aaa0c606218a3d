"""How each person can be reached, and what they chose to hear of."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from app.notifications.push import Subscription
from app.refusals import Conflict, Invalid
from app.storage.database import Database
from app.storage.models import CHOICE, SUBSCRIPTION, TOKEN

MOST_SUBSCRIPTIONS = 10
KINDS = {
    "turn": "My turn",
    "round": "A match or a round opens",
    "deadline": "My time is running out",
    "pick": "My pick is due",
    "message": "A private message",
    "announcement": "An announcement",
}
_SUBSCRIBED = SUBSCRIPTION.join(TOKEN)
_FIELDS = [SUBSCRIPTION.c[name] for name in Subscription._fields]


class Choices(NamedTuple):
    unwanted: frozenset[str] = frozenset()
    discord_id: str | None = None
    """With one, Discord posts mention them."""


def discord_user(typed: str) -> str | None:
    """None for a blank. A mention as Discord spells it will do. Raises Invalid."""
    if found := re.fullmatch(r"(?:<@!?)?([0-9]{17,20})>?|", typed.strip()):
        return found[1]
    raise Invalid("A Discord user ID is a number of 17 to 20 digits, and not a username.")


class Recipients:
    """A subscription belongs to a session, so signing a device out ends it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.listening: set[str] = set()
        """Everyone who has a subscription, and some who had. Play reads this, so it waits for no query."""
        self.mentions: dict[str, str] = {}

    async def start(self) -> None:
        rows = await self._database.read(select(TOKEN.c.player_id).select_from(_SUBSCRIBED).distinct())
        self.listening = {row.player_id for row in rows}
        rows = await self._database.read(select(CHOICE).where(CHOICE.c.discord_id.is_not(None)))
        self.mentions = {row.player_id: row.discord_id for row in rows}

    async def subscriptions(self, person: str) -> Mapping[str, Subscription]:
        """By the hash of each one's session."""
        query = select(TOKEN.c.hash, *_FIELDS).select_from(_SUBSCRIBED).where(TOKEN.c.player_id == person)
        return {session: Subscription(*fields) for session, *fields in await self._database.read(query)}

    async def subscribe(self, person: str, session: str, subscription: Subscription) -> None:
        """A browser has one subscription, which passes to whoever is signed in there."""
        known = await self.subscriptions(person)
        if known.get(session) == subscription:
            return
        if len(known.keys() - {session}) >= MOST_SUBSCRIPTIONS:
            raise Conflict(
                f"Notifications are on for {MOST_SUBSCRIPTIONS} of your devices. Sign one of them out first."
            )
        self.listening.add(person)
        replaced = (SUBSCRIPTION.c.token_hash == session) | (SUBSCRIPTION.c.endpoint == subscription.endpoint)
        async with self._database.writing() as connection:
            await connection.execute(delete(SUBSCRIPTION).where(replaced))
            await connection.execute(insert(SUBSCRIPTION).values(token_hash=session, **subscription._asdict()))

    async def unsubscribe(self, session: str) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(SUBSCRIPTION).where(SUBSCRIPTION.c.token_hash == session))

    async def drop(self, expired: Subscription) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(SUBSCRIPTION).where(SUBSCRIPTION.c.endpoint == expired.endpoint))

    async def choices(self, person: str) -> Choices:
        rows = await self._database.read(select(CHOICE).where(CHOICE.c.player_id == person))
        return Choices(frozenset(rows[0].unwanted.split()), rows[0].discord_id) if rows else Choices()

    async def choose(self, person: str, wanted: Collection[str], discord_id: str | None) -> None:
        # What is stored is what they turned off, so a kind that is added later starts on.
        unwanted = " ".join(kind for kind in KINDS if kind not in wanted)
        async with self._database.writing() as connection:
            await connection.execute(delete(CHOICE).where(CHOICE.c.player_id == person))
            await connection.execute(insert(CHOICE).values(player_id=person, unwanted=unwanted, discord_id=discord_id))
        self.mentions.pop(person, None)
        if discord_id:
            self.mentions[person] = discord_id
