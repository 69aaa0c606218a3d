"""Everything that one running server holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.fighters.shelf import Shelf
from app.lab.runs import Lab
from app.limits import Limits
from app.live.broadcast import Broadcasts
from app.operations.metrics import Metrics
from app.players.directory import Directory
from app.refusals import StartupError, Unavailable
from app.replays.library import Library
from app.rooms.listing import Lists
from app.rooms.registry import Rooms
from app.seasons.page import Pages
from app.seasons.registry import Seasons
from app.seasons.steward import Steward
from app.settings import Settings
from app.storage.backends import backend_for
from app.storage.database import Database
from app.tasks import Tasks
from app.webhooks.discord import Discord
from app.webhooks.heralds import Heralds


class Site:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.limits = Limits(settings.rate_limits)
        self.directory = Directory(database)
        self.rooms = Rooms(database, self.directory, settings.bot_pace)
        self.lists = Lists(database, self.directory)
        self.replays = Library(self.rooms.journal)
        self.shelf = Shelf(database)
        self.lab = Lab()
        self.broadcasts = Broadcasts()
        self.seasons = Seasons(database)
        self.season_pages = Pages()
        self.steward = Steward(self.seasons, self.rooms, self.directory)
        self.discord = Discord()
        self.metrics = Metrics(self.rooms.__len__, lambda: self.limits.sockets, self.can_take_moves)
        self._tasks = Tasks()
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""

        heralds = Heralds(self.discord, settings.public_url)
        self.rooms.on_load.append(heralds.follow)
        self.seasons.listeners += [self.season_pages.publish, heralds.season_changed]
        self.rooms.journal.on_commit = self.metrics.commit.observe
        self.seasons.on_doubt = self._season_in_doubt
        self.directory.on_sign_out = self._signed_out

    def can_take_moves(self) -> bool:
        return self.database.up.is_set() and self.database.clock.running

    async def start(self) -> None:
        self._tasks.start(self.metrics.watch_loop())
        await self.rooms.start()
        await self.steward.start()

    async def stop(self) -> None:
        await self.rooms.stop()
        await self.steward.stop()
        await self.seasons.stop()
        await asyncio.gather(self.lab.stop(), self.discord.stop(), self._tasks.stop())

    def _season_in_doubt(self, id: str) -> None:
        self.season_pages.reconnect(id)
        self.steward.attend(id)

    def _signed_out(self, person_id: str) -> None:
        self.broadcasts.disconnect(person_id)
        self.season_pages.disconnect(person_id)


@asynccontextmanager
async def open_site(settings: Settings) -> AsyncIterator[Site]:
    """Waits to own the database, migrates it, and sets the stored clocks going. Raises StartupError."""
    database = Database(backend_for(settings.database_url, settings.data_dir))
    try:
        await database.open()
        site = Site(settings, database)
        try:
            try:
                await site.start()
            except Unavailable:
                raise StartupError("The database went away while the server was starting.") from None
            yield site
        finally:
            await site.stop()
    finally:
        await database.close()
