"""A host's own games in a season. Their commands name them by key, and the season is given a copy of each."""

import asyncio
from typing import Any

from app.pictures.places import Place
from app.pictures.store import Pictures
from app.refusals import Invalid, NotFound
from app.rooms.commands.opening import plan
from app.rooms.own_games import OwnGames, ShelvedGame
from app.rooms.pictures import PLANNED, options_placed, with_pictures_placed
from app.rooms.scripts import RoomScripts
from app.runtime.commands import Command, Sender
from app.runtime.registry import Registry
from app.seasons import queries
from app.seasons.commands.format import FormatChanges, SetFormat
from app.seasons.commands.matches import OpenMatch
from app.seasons.commands.people import Found
from app.seasons.commands.portraits import SetPortrait
from app.seasons.events import OwnGameListed
from app.seasons.portraits.uploads import PortraitPictures
from engines.core.catalogue import find_game
from engines.core.contests import DuelGame, MainMatchGame
from engines.core.dealing import needs_dealer
from engines.core.errors import RulesError
from engines.core.presets import is_own
from engines.core.text import isolated
from engines.season.progress import FEWEST_PLAYERS

MOST_LISTED = 20


class Preparer:
    """Completes a season's commands, before they wait for their turn."""

    def __init__(self, games: OwnGames, scripts: RoomScripts, pictures: Pictures, portraits: PortraitPictures) -> None:
        self._games, self._scripts, self._pictures, self._portraits = games, scripts, pictures, portraits

    async def prepared(self, registry: Registry[Any], key: str, sender: Sender, command: Command) -> Command:
        """Raises a Refusal."""
        if isinstance(command, SetPortrait):
            return await self._portraits.prepared(key, sender, command)
        place = Place(PLANNED, key)
        if isinstance(command, OpenMatch) and is_own(command.game):
            await registry.view(key, sender, queries.hosted)
            game = await self._ready(sender, command.game, place)
            await game.keep_version()
            command = command.with_own_game(game.game, game.options)
        elif isinstance(command, SetFormat) and command.own_keys():
            await registry.view(key, sender, queries.hosted)
            command = command.with_own_games(await self._copies(sender, command, place))
        elif isinstance(command, Found) and command.format.own_keys():
            format = command.format.with_own_games(await self._copies(sender, command.format, place))
            command = command.model_copy(update={"format": format})
        command = await self._scripts.prepared(registry, key, sender, command)
        return await with_pictures_placed(command, self._pictures, registry, place, sender)

    async def _ready(self, sender: Sender, key: str, place: Place) -> ShelvedGame:
        game = await self._games.ready(sender, key)
        return game._replace(options=await options_placed(game.options, self._pictures, place, sender))

    async def _copies(self, sender: Sender, format: FormatChanges, place: Place) -> list[OwnGameListed]:
        """A key that is not among the sender's games may be one of which the season has a copy already."""
        keys = format.own_keys()
        if len(keys) > MOST_LISTED:
            raise Invalid(f"A season's lists can have {MOST_LISTED} of its hosts' own games.")
        titles = {game.key: game.title for game in await self._games.titles(sender.known())}
        copies, games = [], []
        for key in filter(titles.__contains__, keys):
            try:
                game = await self._ready(sender, key, place)
                copies.append(await asyncio.to_thread(_copy, key, sender.known(), game))
            except (Invalid, NotFound, RulesError) as refusal:
                raise Invalid(f"{isolated(titles[key])}: {refusal}") from None
            games.append(game)
        for game in games:
            await game.keep_version()
        return copies


def _copy(key: str, owner: str, found: ShelvedGame) -> OwnGameListed:
    """Tries every table now, since a season that runs itself has nobody to tell when it cannot plan a room."""
    game, fault = find_game(found.game), None
    fitting: list[int] = []
    for seats in game.seat_counts:
        fixed: dict[str, object] = {}
        if seats < FEWEST_PLAYERS and isinstance(game, DuelGame):
            fixed = game.duel_options()
        elif isinstance(game, MainMatchGame):
            fixed = game.main_match_options([0] * seats, 0, False)
        try:
            room = plan(game.key, owner, found.options | fixed, seats)
        except RulesError as error:
            fault = error
            if fitting:
                break
            continue
        if not fitting and needs_dealer(game, game.read_options(room.options, seats)):
            raise Invalid("It needs a host to deal, so a season cannot play it by itself.")
        fitting.append(seats)
    if not fitting:
        raise Invalid(str(fault))
    return OwnGameListed(key, owner, game.key, found.options, fitting[0], fitting[-1])
