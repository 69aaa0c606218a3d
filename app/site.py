"""Everything that one running server holds."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.fighters.shelf import Shelf
from app.lab.runs import Lab
from app.limits import Limits
from app.live.broadcast import Broadcasts
from app.players.directory import Directory
from app.refusals import StartupError, Unavailable
from app.replays.library import Library
from app.rooms.listing import Lists
from app.rooms.registry import Rooms
from app.settings import Settings
from app.storage.backends import backend_for
from app.storage.database import Database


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
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""
        self.directory.on_sign_out = self.broadcasts.disconnect


@asynccontextmanager
async def open_site(settings: Settings) -> AsyncIterator[Site]:
    """Waits to own the database, migrates it, and sets the stored clocks going. Raises StartupError."""
    database = Database(backend_for(settings.database_url, settings.data_dir))
    try:
        await database.open()
        site = Site(settings, database)
        try:
            await site.rooms.start()
        except Unavailable:
            raise StartupError("The database went away while the server was starting.") from None
        try:
            yield site
        finally:
            await site.rooms.stop()
            await site.lab.stop()
    finally:
        await database.close()
